"""A custom kind that a function makes, so that its class cannot be imported by name."""

from rubric_static.extend import Check, failed, kind


def register(name):
    @kind(name)
    class Made(Check, frozen=True):
        word: str

        def run(self, workspace):
            return failed(f"{name} looked for {self.word}")

        def describe(self):
            return name


register("made")

from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import CodeSearch
from rubric_static.checks.options import AT_LEAST_ONE, NameGlob, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.code import Attribute, Call, Import, Name, TypeRef
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace

_IMPORTS_AT_RUN_TIME = frozenset({"__import__", "import_module", "exec"})


@kind("import")
class Imported(Check, frozen=True):
    """A module or a name is imported, in Kotlin or Python. `a.b` also matches `a.b.c`."""

    name: Annotated[tuple[NameGlob, ...], doc("What is imported; any one will do.")]
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()

    shorthand = "name"
    examples = (
        passes("httpx", {"api.py": "from httpx import Client as C"}),
        passes("io.ktor.client", {"Api.kt": "import io.ktor.client.HttpClient"}),
        fails("requests", {"api.py": "import httpx  # not requests"}),
        abstains("requests", {"answer.md": "```python\nrequests.get(url)\n```"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files)
        tested = ((node.span, self._test(node)) for node in search.nodes(Import))
        candidates = [(span, outcome) for span, outcome in tested if outcome]
        doubt = search.doubt((glob.word for glob in self.name), hidden_in=(type(None),))
        doubt = doubt or self._unseen_import(workspace, search)
        return search.counted(candidates, AT_LEAST_ONE, f"import of {listing(self.name)}", doubt)

    def _matches(self, qualified: str) -> bool:
        parts = qualified.split(".")
        prefixes = [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
        return any(
            # A lone lower-case word is a top-level package, which `api.requests` is not.
            parts[0] == str(glob)
            if str(glob).isidentifier() and str(glob).islower()
            else any(map(glob.matches, prefixes))
            for glob in self.name
        )

    def _test(self, node: Import) -> Outcome | None:
        evidence = [node.span.cite(node.span.excerpt())]
        holder = node.qualified.removesuffix(".*")
        if node.level:
            package = node.span.source.name.split("/")[: -node.level] or ["."]
            holder = ".".join([*package, holder])
        if self._matches(holder):
            return passed(f"{holder} is imported", evidence)
        for glob in self.name:
            may_hold_it = str(glob).startswith(f"{holder}.") or node.name == "*"
            if glob.matches(holder) or (may_hold_it and glob.word in node.span.source.text):
                return undecided(f"importing {node.qualified} may bring in {glob}", evidence)
        return None

    def _unseen_import(self, workspace: Workspace, search: CodeSearch) -> str | None:
        for call in search.nodes(Call):
            if call.name in _IMPORTS_AT_RUN_TIME:
                return f"{call.name} at {call.span} can import anything"
        words = {glob.word for glob in self.name}
        used: list[Name | Attribute | TypeRef] = [
            *search.nodes(Name),
            *search.nodes(Attribute),
            *search.nodes(TypeRef),
        ]
        for node in used:
            if node.name in words and not symbols(workspace).visible(node.name, node):
                return f"{node.name} is used at {node.span} with no import shown"
        if not search.nodes(Import) and any(node.span.source.fenced for node in used):
            return "the snippets leave out their imports"
        return None

    def describe(self) -> str:
        return f"the code imports {listing(self.name)}"

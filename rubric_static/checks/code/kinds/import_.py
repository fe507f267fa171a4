from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import NameGlob, PathGlob, doc, listing
from rubric_static.checks.outcome import Outcome, passed, undecided
from rubric_static.checks.registry import kind
from rubric_static.facts.code import Attribute, Call, Constant, Import, Name, TypeRef
from rubric_static.graphs.symbols import symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace


@kind("import")
class Imported(Check, frozen=True):
    """A module or a name is imported. `a.b` also matches `a.b.c`.

    It abstains on wildcard and computed imports, and on snippets that leave their imports out.
    """

    name: Annotated[tuple[NameGlob, ...], doc("What is imported; any one will do.")]
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()

    capability = "declarations"
    shorthand = "name"
    examples = (
        passes("httpx", {"api.py": "from httpx import Client as C"}),
        passes("io.ktor.client", {"Api.kt": "import io.ktor.client.HttpClient"}),
        fails("requests", {"api.py": "import httpx  # not requests"}),
        abstains("requests", {"answer.md": "```python\nrequests.get(url)\n```"}),
        passes("org.junit.Assert", {"T.java": "import static org.junit.Assert.assertTrue;"}),
        fails("javax.inject", {"Job.java": "import jakarta.inject.Inject;"}),
        abstains("java.util.List", {"Job.java": "import java.util.*;\nclass Job { List all; }"}),
        passes("fs", {"out.cjs": "const { open } = require('node:fs/promises');"}),
        fails("axios", {"api.ts": "import ky from 'ky'; // not axios"}),
        abstains("axios", {"api.ts": "const client = await import(name);"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files, capability=self.capability)
        tested = ((node.span, self._test(workspace, node)) for node in search.nodes(Import))
        candidates = [(span, outcome) for span, outcome in tested if outcome]
        gaps = chain(
            search.gaps((glob.word for glob in self.name), hidden_in=(type(None),)),
            self._unseen_imports(workspace, search),
        )
        return search.quantify(f"an import of {listing(self.name)}", candidates, gaps)

    def _matches(self, names: list[str], node: Import) -> bool:
        hyphen = "_" if language_of(node).namespaces.importer_names_modules else "-"
        return any(
            # A lone lower-case word is a top-level package, which `api.requests` is not.
            str(glob) in names
            if str(glob).replace("-", hyphen).isidentifier() and str(glob).islower()
            else any(map(glob.matches, names))
            for glob in self.name
        )

    def _test(self, workspace: Workspace, node: Import) -> Outcome | None:
        names = symbols(workspace).imported_names(node) or [node.qualified]
        holder = names[-1]
        if self._matches(names, node):
            return passed(Finding(f"`{holder}`", "is imported", place=node.span))
        for glob in self.name:
            may_hold_it = str(glob).startswith(f"{holder}.") or node.name == "*"
            if glob.matches(holder) or (may_hold_it and glob.word in node.span.source.text):
                subject = f"importing {node.qualified}"
                return undecided(Finding(subject, f"may bring in {glob}", place=node.span))
        return None

    def _unseen_imports(self, workspace: Workspace, search: CodeSearch) -> Iterator[str]:
        for call in search.nodes(Call):
            if call.name in language_of(call).reflection.imports and not _is_reported(call):
                yield f"{call.name} at {call.span} can import anything"
        words = {glob.word for glob in self.name}
        used: list[Name | Attribute | TypeRef] = [
            *search.nodes(Name),
            *search.nodes(Attribute),
            *search.nodes(TypeRef),
        ]
        for node in used:
            if node.name in words and not symbols(workspace).visible(node.name, node):
                yield f"{node.name} is used at {node.span} with no import shown"
        if not search.nodes(Import) and any(node.span.source.fenced for node in used):
            yield "the snippets leave out their imports"

    def describe(self) -> str:
        return f"the code imports {listing(self.name)}"


def _is_reported(call: Call) -> bool:
    """Whether the front end has made an import of it, as of `require("fs")`."""
    rules = language_of(call).reflection
    given = call.arguments[0].value if call.arguments else None
    return call.name in rules.literal_imports and isinstance(given, Constant)

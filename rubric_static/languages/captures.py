"""The one vocabulary of the queries in `queries/<language>/`, and what they find in a tree.

A pattern captures one node as a construct, and any nodes inside it as that construct's parts.
Several patterns may add parts to one node, and the first of them says which construct it is.
A capture that starts with `_` is ignored.
"""

from functools import cache
from pathlib import Path

from msgspec import Struct, field
from tree_sitter import Node, Query, QueryCursor

from rubric_static.languages.parsing import Unparsable, grammar

_CLASS = "name kind modifiers annotation supertype basis parameters body field"
_FUNCTION = "name modifiers annotation owner self receiver type_parameters parameters type body"
_VARIABLE = "name modifiers keyword annotation receiver type value iterable delegate getter"
VOCABULARY = {
    "definition.package": "name",
    "definition.import": "module name alias wildcard",
    "definition.class": _CLASS,
    "definition.interface": _CLASS,
    "definition.enum": _CLASS,
    "definition.object": _CLASS,
    "definition.entry": "name annotation arguments body",
    "definition.alias": "name type",
    "definition.function": _FUNCTION,
    "definition.parameter": "name annotation type value variadic",
    "definition.variable": _VARIABLE,
    "definition.annotation": "name arguments",
    "statement.sequence": "",
    "statement.assignment": "target operator value",
    "statement.exit": "",
    "statement.skipped": "",
    "expression.call": "callee arguments argument",
    "expression.argument": "name value",
    "expression.spread": "value",
    "expression.lambda": "parameters body",
    "expression.member": "target name",
    "expression.name": "",
    "expression.group": "",
    "expression.string": "",
    "expression.number": "",
    "expression.constant": "",
    "reference.type": "name",
    "reference.field": "",
    "text.comment": "",
}
"""Each construct, with its parts. `docs/languages.md` says what they mean."""
_MOST_OPEN_MATCHES = 2000


class Captured(Struct):
    construct: str
    pattern: int
    node: Node
    parts: dict[str, list[Node]] = field(default_factory=dict)
    settings: dict[str, str | None] = field(default_factory=dict)
    """What its patterns give with `#set!`."""

    def one(self, part: str) -> Node | None:
        found = self.parts.get(part)
        return found[0] if found else None

    def all(self, part: str) -> list[Node]:
        """In the order in which they are written."""
        return sorted(set(self.parts.get(part, ())), key=lambda node: node.start_byte)


@cache
def bundled_query(language: str, folders: tuple[str, ...]) -> Query:
    """All the folders' queries as one, because each compilation costs milliseconds."""
    package = Path(__file__).parent.parent
    # The wheel has the queries inside the package, and a checkout has them beside it.
    root = package / "queries" if (package / "queries").is_dir() else package.parent / "queries"
    files = [file for folder in folders for file in sorted((root / folder).glob("*.scm"))]
    if not files:
        raise FileNotFoundError(f"{root} has no queries for {language}. Reinstall rubric-static")
    return Query(grammar(language), "\n".join(file.read_text("utf-8") for file in files))


def captures(query: Query, root: Node) -> dict[int, Captured]:
    """The constructs in a tree, by the id of their node. Raises `Unparsable`."""
    # Each match that waits for a later part slows every step, so a long chain takes square time.
    cursor = QueryCursor(query, match_limit=_MOST_OPEN_MATCHES)
    settings = _settings(query)
    found: dict[int, Captured] = {}
    for pattern, parts in cursor.matches(root):
        construct = next(name for name in parts if "." in name)
        node = parts.pop(construct)[0]
        if (captured := found.get(node.id)) is None:
            captured = found[node.id] = Captured(construct, pattern, node, parts)
        else:
            if pattern < captured.pattern:
                captured.construct, captured.pattern = construct, pattern
            for name, nodes in parts.items():
                captured.parts.setdefault(name, []).extend(nodes)
        if settings[pattern]:
            captured.settings |= settings[pattern]
    if cursor.did_exceed_match_limit:
        raise Unparsable(f"it nests more than {_MOST_OPEN_MATCHES} expressions in one another")
    return found


@cache
def _settings(query: Query) -> list[dict[str, str | None]]:
    return [query.pattern_settings(pattern) for pattern in range(query.pattern_count)]

"""What a tool's body does, with the submission's functions that it calls."""

from msgspec import Struct, field

from rubric_static.analysis.tracing.writes import is_writing
from rubric_static.checks.koog.access_words import AccessVocabulary, words_of
from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr, Function
from rubric_static.graphs.calls import Calls
from rubric_static.graphs.scopes import Definition

_MOST_HELPERS = 12
_DEEPEST = 20
_LOOKUPS = frozenset({"find", "first", "firstOrNull", "get", "getOrDefault", "getValue"})
_WITHOUT_EFFECT = _LOOKUPS.union(
    {"createQuery", "createStatement", "filter"}
    | {"ifEmpty", "joinToString", "let", "map", "orEmpty", "removePrefix", "removeSuffix"}
    | {"sortedBy", "sumOf", "take", "takeLast", "toString"}
)


class ToolBody(Struct):
    calls: set[str] = field(default_factory=set)
    """The names of those that may have an effect."""
    strings: set[str] = field(default_factory=set)
    changes_state: bool = False
    assigns: bool = False
    """It assigns to something that may not be its own."""
    looks_up: bool = False
    """It indexes, or calls something on, a property or a top-level variable."""

    @property
    def state(self) -> str | None:
        if self.changes_state:
            return "changes"
        return "keeps" if self.looks_up and not (self.calls or self.assigns) else None


def body_of(index: Calls, tool: Function, vocabulary: AccessVocabulary) -> ToolBody:
    body = ToolBody()
    functions = [tool]

    def is_bookkeeping(expr: Expr) -> bool:
        written = code.dotted(expr.target if isinstance(expr, code.Index) else expr) or ""
        return bool(vocabulary.showing("bookkeeping", words_of(written.rpartition(".")[2])))

    def is_state(place: Expr, function: Function) -> bool:
        return _is_outside(index, place, function) and not is_bookkeeping(place)

    for function in functions:
        for node in code.walk(*function.body):
            if isinstance(node, Call):
                if is_bookkeeping(node.receiver or node.callee):
                    continue
                if node.name not in _WITHOUT_EFFECT:
                    body.calls.add(node.name)
                if node.receiver and _is_outside(index, node.receiver, function):
                    body.changes_state |= is_writing(node)
                    body.looks_up = True
                for callee in index.callees(node) if len(functions) < _MOST_HELPERS else ():
                    if isinstance(callee, Function) and callee not in functions:
                        functions.append(callee)
            elif isinstance(node, code.Constant) and isinstance(node.value, str):
                body.strings.add(node.value)
            elif isinstance(node, code.Assign) and not node.declares:
                body.changes_state |= is_state(node.targets[0], function)
                body.assigns |= not is_bookkeeping(node.targets[0])
            elif isinstance(node, code.Index):
                body.looks_up |= _is_outside(index, node, function)
    return body


def _is_outside(index: Calls, target: Expr, function: Function) -> bool:
    """Whether a place belongs to a property or a top-level variable, also under a local name."""
    is_part = False
    for _ in range(_DEEPEST):
        match target:
            case code.Attribute(target=owner) | code.Index(target=owner):
                target, is_part = owner, True
            case code.Operation(operator="?:" | "!!", operands=[first, *_]):
                target = first
            case Call(receiver=owner) if owner and target.name in _LOOKUPS:
                target = owner
            case _:
                found = [
                    one for one in index.symbols.resolve(target) if isinstance(one, Definition)
                ]
                if any(not function.span.contains(one.node.span) for one in found):
                    return True
                if not is_part or len(found) != 1 or found[0].value is None:
                    return False
                target = found[0].value
    return False

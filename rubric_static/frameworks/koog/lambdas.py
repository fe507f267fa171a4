"""What the lambda of an edge or a plain node makes of its one parameter."""

from collections.abc import Iterator

from rubric_static.facts import code
from rubric_static.facts.code import Call, Expr
from rubric_static.graphs.workflow import SAME, UNKNOWN_TRANSFORM, Condition

NOT_UNDERSTOOD = Condition(None)
_NEVER = (Condition("true"), Condition("true", False))
_DEFAULTED = ".orEmpty()"
_KEEPS_THE_VALUE = frozenset(
    {"also", "apply", "ifBlank", "ifEmpty", "takeIf", "takeUnless", "trim", "trimIndent"}
    | {"trimMargin"}
)
_DEEPEST = 20


def transform_of(function: Expr | None) -> str:
    """What it returns, such as `it.input`. `?: ""` reads as `.orEmpty()`."""
    if not isinstance(function, code.Lambda):
        return UNKNOWN_TRANSFORM
    reader = _LambdaReader(function)
    found = {reader.passed_on(result) for result in reader.results}
    return (found.pop() if len(found) == 1 else None) or UNKNOWN_TRANSFORM


def conditions_of(function: Expr | None) -> list[Condition]:
    """All that must hold for it to return true."""
    reader = _LambdaReader(function) if isinstance(function, code.Lambda) else None
    if reader is None or len(reader.results) != 1:
        return [NOT_UNDERSTOOD]
    return list(reader.conditions(reader.results[0]))


class _LambdaReader:
    def __init__(self, function: code.Lambda) -> None:
        self._parameter = function.parameters[0].name if function.parameters else "it"
        self._locals: dict[str, Expr | None] = {}
        self.results = list(_last_values(function.body))
        for node in code.walk(*function.body):
            if isinstance(node, code.Return):
                self.results.append(node.value)
            elif isinstance(node, code.Assign):
                for name in (n.name for n in code.walk(*node.targets) if isinstance(n, code.Name)):
                    is_plain = node.declares and code.dotted(node.targets[0]) == name
                    is_only = is_plain and name not in self._locals
                    self._locals[name] = node.value if is_only else None

    def passed_on(self, expr: Expr | None, depth: int = _DEEPEST) -> str | None:
        if not depth:
            return None
        match expr:
            case code.Name(name=name) if name in self._locals:
                return self.passed_on(self._locals[name], depth - 1)
            case code.Name(name=name):
                return SAME if name == self._parameter else None
            case code.Attribute(target=owner, name=name):
                inner = self.passed_on(owner, depth - 1)
                return inner and f"{inner}.{name}"
            case Call() if expr.name in _KEEPS_THE_VALUE:
                return self.passed_on(expr.receiver, depth - 1)
            case (
                Call(callee=code.Attribute(target=value, name="orEmpty"))
                | code.Operation(operator="?:", operands=[value, *_])
            ):
                inner = self.passed_on(value, depth - 1)
                return inner and inner.removesuffix(_DEFAULTED) + _DEFAULTED
            case code.Template(parts=parts) | code.Operation(operator="+", operands=parts):
                # Text around a property with a default still passes that on.
                inside = (self.passed_on(part, depth // 2) or "" for part in parts)
                return next((one for one in inside if one.endswith(_DEFAULTED)), None)
        return None

    def conditions(
        self, test: Expr | None, holds: bool = True, depth: int = _DEEPEST
    ) -> Iterator[Condition]:
        match test if depth else None:
            case code.Name(name=name) if name in self._locals:
                yield from self.conditions(self._locals[name], holds, depth // 2)
            case (
                code.Operation(operator="not", operands=[inner])
                | Call(callee=code.Attribute(target=inner, name="not"), arguments=[])
            ):
                yield from self.conditions(inner, not holds, depth - 1)
            case code.Operation(
                operator="==" | "!=" as sign, operands=[inner, code.Constant(value=bool(flag))]
            ):
                yield from self.conditions(inner, holds == (flag == (sign == "==")), depth - 1)
            case code.Operation(operator="and" | "or" as joint, operands=operands):
                sides = [list(self.conditions(one, holds, depth // 2)) for one in operands]
                if (joint == "and") == holds:
                    yield from (condition for side in sides for condition in side)
                elif all(sides):
                    enough = (side[0] for side in sides if len(side) == 1 and side[0].subject)
                    yield Condition(None, implied_by=tuple(enough))
            case Call(callee=code.Attribute(target=inner, name="also")):
                yield from self.conditions(inner, holds, depth - 1)
            case code.Attribute(target=owner, name=name) if self.passed_on(owner) == SAME:
                yield Condition(name, holds)
            case code.Constant(value=bool(flag)):
                yield from () if flag == holds else _NEVER
            case _:
                yield NOT_UNDERSTOOD


def _last_values(body: code.Body) -> Iterator[Expr | None]:
    """What each way through the statements ends with. None where that is not an expression."""
    pending = [body]
    for statements in pending:
        match statements[-1] if statements else None:
            case code.Return() | code.Raise():
                pass
            case code.Evaluate(value=Call(callee=code.Name(name="error"))):
                pass
            case code.Evaluate(value=code.Block(body=inner)):
                pending.append(inner)
            case code.Evaluate(value=value):
                yield value
            case code.If(branches=branches, otherwise=otherwise):
                pending += [*(branch.body for branch in branches), otherwise or ()]
            case code.Match(cases=cases):
                pending += [case.body for case in cases]
            case _:
                yield None

"""The object that a scope function, such as `apply` or `let`, hands to its lambda."""

from rubric_static.facts.code import Argument, Call, Expr, Lambda, Name
from rubric_static.graphs.scopes import Scopes
from rubric_static.languages import language_of


def given_as_this(index: Scopes, block: Lambda) -> Expr | None:
    rules = language_of(block).lambdas
    if (call := _taker(index, block)) is None:
        return None
    if call.name in rules.argument_as_this and not call.receiver and len(call.arguments) == 2:
        return call.arguments[0].value
    return call.receiver if call.name in rules.receiver_as_this else None


def given_as_parameter(index: Scopes, name: Name) -> Expr | None:
    """What a name means that is the parameter, written or implied, of the lambda around it."""
    scope = index.around.get(name)
    if scope is None or not isinstance(block := scope.node, Lambda):
        return None
    rules = scope.language.lambdas
    declared = [parameter.name for parameter in block.parameters]
    if (declared or [rules.parameter]) != [name.name]:
        return None
    call = _taker(index, block)
    is_shadowed = len(scope.definitions.get(name.name, ())) > len(declared)
    if call is None or is_shadowed or call.name not in rules.receiver_as_parameter:
        return None
    return call.receiver


def _taker(index: Scopes, block: Lambda) -> Call | None:
    argument = index.parent.get(block)
    call = index.parent.get(argument) if isinstance(argument, Argument) else None
    return call if isinstance(call, Call) else None

"""Which argument goes to which parameter, and which overload a call fits."""

from collections.abc import Sequence

from rubric_static.facts import code
from rubric_static.facts.code import Argument, Call, Class, Expr, Function, Parameter
from rubric_static.languages import language_of


def constructors_of(cls: Class) -> list[Function]:
    return [one for one in cls.methods if one.name == language_of(cls).classes.constructor]


def fills_only_the_primary(cls: Class, arguments: int) -> bool:
    """Whether so many arguments fit the class's own parameters, and no written constructor."""
    written = (len(one.parameters) for one in constructors_of(cls))
    return arguments == len(cls.parameters) and arguments not in written


def bind_arguments(
    arguments: Sequence[Argument], parameters: Sequence[Parameter]
) -> dict[str, list[Expr]] | None:
    """The expressions passed for each parameter. None if they do not fit, or a spread hides it."""
    bound: dict[str, list[Expr]] = {}
    positional = [p for p in parameters if p.kind in ("plain", "variadic")]
    rest = next((p.name for p in parameters if p.kind == "keywords"), None)
    for index, argument in enumerate(arguments):
        if argument.trailing and parameters:
            name = parameters[-1].name
        elif argument.name is not None:
            is_known = any(parameter.name == argument.name for parameter in parameters)
            if not is_known and rest is None:
                return None
            name = argument.name if is_known or rest is None else rest
        else:
            variadic = next((p for p in positional[: index + 1] if p.kind == "variadic"), None)
            is_hidden = isinstance(argument.value, code.Spread | code.Elided)
            if variadic is None and (index >= len(positional) or is_hidden):
                return None
            name = (variadic or positional[index]).name
        bound.setdefault(name, []).append(argument.value)
    return bound


def fits(call: Call, parameters: Sequence[Parameter]) -> bool:
    """By the number of arguments, and by the kinds of those that are literals."""
    if (bound := bind_arguments(call.arguments, parameters)) is None:
        return False
    for parameter in parameters:
        passed = bound.get(parameter.name, [])
        if not passed and parameter.kind == "plain" and parameter.default is None:
            return False
        if not all(takes(parameter, one.value) for one in passed if type(one) is code.Constant):
            return False
    return True


def takes(parameter: Parameter, literal: code.Scalar) -> bool:
    name = parameter.type.name if parameter.type else ""
    kinds = language_of(parameter).classes.literal_types.get(name)
    return kinds is None or literal is None or type(literal) in kinds

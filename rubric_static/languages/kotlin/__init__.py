"""Kotlin's record."""

from rubric_static.languages import jvm
from rubric_static.languages.record import (
    CAPABILITIES,
    Classes,
    ImplicitCalls,
    Lambdas,
    Language,
    Scoping,
)

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}
_OPERATORS = {
    **{sign: (method,) for sign, method in _ARITHMETIC.items()},
    **{f"{sign}=": (f"{method}Assign", method) for sign, method in _ARITHMETIC.items()},
    **dict.fromkeys(("<", ">", "<=", ">="), ("compareTo",)),
    **dict.fromkeys(("==", "!="), ("equals",)),
    **dict.fromkeys(("in", "not in"), ("contains",)),
    "+=": ("plusAssign", "plus", "inc"),
    "-=": ("minusAssign", "minus", "dec"),
    "..": ("rangeTo",),
    "..<": ("rangeUntil",),
    "()": ("invoke",),
    "[]": ("get",),
    "[]=": ("set",),
    "for": ("iterator",),
    "unary +": ("unaryPlus",),
    "unary -": ("unaryMinus",),
    "unary not": ("not",),
}

KOTLIN = Language(
    name="kotlin",
    title="Kotlin",
    package=__name__,
    capabilities=CAPABILITIES,
    namespaces=jvm.Packages,
    scoping=Scoping(locals="rest_of_block", implicit_receiver=True, self_names=frozenset({"this"})),
    classes=Classes(
        constructor="constructor",
        inherits_constructors=False,
        structural_interfaces=False,
        capital_calls_construct=True,
        companion="Companion",
    ),
    reflection=jvm.REFLECTION,
    implicit_calls=ImplicitCalls(operators=_OPERATORS, accessors=True),
    lambdas=Lambdas(
        parameter="it",
        receiver_as_parameter=frozenset({"also", "let", "takeIf", "takeUnless", "use"}),
        receiver_as_this=frozenset({"apply", "run"}),
        argument_as_this=frozenset({"with"}),
    ),
)

"""What Java's values and operators mean."""

from rubric_static.languages.java.effects import ANCESTORS, EFFECTS
from rubric_static.languages.semantics import Semantics

SEMANTICS = Semantics(
    effects=EFFECTS,
    constants={
        "Boolean.FALSE": False,
        "Boolean.TRUE": True,
        "Integer.MAX_VALUE": 2**31 - 1,
        "Integer.MIN_VALUE": -(2**31),
        "Long.MAX_VALUE": 2**63 - 1,
        "Long.MIN_VALUE": -(2**63),
    },
    errors={
        "index": "ArrayIndexOutOfBoundsException",
        "null": "NullPointerException",
        "zero": "ArithmeticException",
    },
    special_methods={
        "==": "equals",
        "initialiser": "<initialiser>",
        "iter": "iterator",
        "static_initialiser": "<static initialiser>",
        "str": "toString",
    },
    class_names={"text": "String", "boolean": "Boolean", "exception": "Exception"},
    ancestors=ANCESTORS,
    traits={"anonymous": "opaque", "record": "record frozen"},
    arrays_spread=True,
    division="by_type",
)

"""Java's record."""

from rubric_static.languages import jvm
from rubric_static.languages.record import CAPABILITIES, Classes, ImplicitCalls, Language, Scoping

# Marker interfaces, and those whose methods a class has to write out.
_BARE_SUPERTYPES = "AutoCloseable Callable Cloneable Closeable Comparable Runnable Serializable"

JAVA = Language(
    name="java",
    title="Java",
    package=__name__,
    capabilities=CAPABILITIES,
    namespaces=jvm.Packages,
    scoping=Scoping(
        locals="rest_of_block",
        implicit_receiver=True,
        self_names=frozenset({"this"}),
        functions_apart=True,
        implicit_imports=("java.lang",),
    ),
    classes=Classes(
        constructor="constructor",
        inherits_constructors=False,
        structural_interfaces=False,
        capital_calls_construct=True,
        library_supertypes={name: (parent,) for name, parent in jvm.EXCEPTIONS.items()},
        bare_supertypes=frozenset(_BARE_SUPERTYPES.split()),
        literal_types={
            **dict.fromkeys(("Integer", "Long", "byte", "int", "long", "short"), (int,)),
            **dict.fromkeys(("Double", "Float", "double", "float"), (int, float)),
            **dict.fromkeys(("Boolean", "boolean"), (bool,)),
            **dict.fromkeys(("List", "Map", "Set", "Exception", "Throwable"), ()),
            "String": (str,),
        },
    ),
    reflection=jvm.REFLECTION,
    implicit_calls=ImplicitCalls(operators={"for": ("iterator",), "with": ("close",)}),
)

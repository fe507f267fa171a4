"""Go's record. Its front end is the queries in `queries/go`."""

from rubric_static.languages.go.packages import GoPackages
from rubric_static.languages.record import Classes, Language, Reflection, Scoping

_PACKAGES = "bufio context errors exec filepath fmt http io ioutil json os rand regexp strconv"

GO = Language(
    name="go",
    title="Go",
    package="rubric_static.languages.queried",
    capabilities=frozenset({"declarations", "calls"}),
    namespaces=GoPackages,
    scoping=Scoping(locals="rest_of_block", implicit_receiver=False, self_names=frozenset()),
    classes=Classes(
        constructor="",
        inherits_constructors=False,
        structural_interfaces=True,
        capital_calls_construct=False,
        fields_are_parameters=True,
        names_interfaces=False,
        form_is_inherited=True,
    ),
    reflection=Reflection(
        calls={"Method": None, "MethodByName": 0},
        imports=frozenset(),
        writes=frozenset({"FieldByName"}),
    ),
    builtins=frozenset({"panic", "print", "println", "recover"}),
    library_modules=frozenset(_PACKAGES.split()),
)

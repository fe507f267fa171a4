"""JavaScript's record. Its front end also reads JSX and TypeScript."""

from rubric_static.languages.javascript.modules import ScriptModules
from rubric_static.languages.record import CAPABILITIES, Classes, Language, Reflection, Scoping

_BUILTINS = "alert confirm eval fetch prompt require setInterval setTimeout"
# Modules whose name is also a usual one for a variable, such as `path`, are left out.
_LIBRARY_MODULES = """
    JSON Math Reflect axios child_process console crypto fs localStorage os process sessionStorage
"""
_STATIC_FUNCTIONS = """
    Array.from Array.isArray Date.now Date.parse Object.assign Object.entries Object.freeze
    Object.keys Object.values Promise.all Promise.allSettled Promise.any Promise.race Promise.reject
    Promise.resolve
"""
_ERRORS = "AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError"

JAVASCRIPT = Language(
    name="javascript",
    title="JavaScript",
    package=__name__,
    capabilities=CAPABILITIES,
    namespaces=ScriptModules,
    scoping=Scoping(locals="block", implicit_receiver=False, self_names=frozenset({"this"})),
    classes=Classes(
        constructor="constructor",
        inherits_constructors=True,
        structural_interfaces=True,
        capital_calls_construct=True,
        library_supertypes=dict.fromkeys(_ERRORS.split(), ("Error",)),
        erased=frozenset({"interface", "type"}),
        promise="Promise",
    ),
    reflection=Reflection(
        calls={"eval": None, "Function": None},
        imports=frozenset({"createRequire", "eval", "import", "importScripts", "require"}),
        writes=frozenset({"defineProperties", "defineProperty", "eval"}),
        literal_imports=frozenset({"import", "require"}),
        subscripts=True,
    ),
    option_objects=True,
    builtins=frozenset(_BUILTINS.split()),
    library_modules=frozenset(_LIBRARY_MODULES.split()),
    static_functions=frozenset(_STATIC_FUNCTIONS.split()),
)

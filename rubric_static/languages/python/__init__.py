"""Python's record."""

from rubric_static.languages.python.modules import PythonModules
from rubric_static.languages.record import (
    CAPABILITIES,
    Classes,
    ImplicitCalls,
    Language,
    Reflection,
    Runner,
    Scoping,
)

_ARITHMETIC = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "//": "floordiv",
    "%": "mod",
    "**": "pow",
    "@": "matmul",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "lshift",
    ">>": "rshift",
}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_OPERATORS = {
    **{sign: (f"__{word}__",) for sign, word in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"{sign}=": (f"__i{word}__", f"__{word}__") for sign, word in _ARITHMETIC.items()},
    **dict.fromkeys(("in", "not in"), ("__contains__",)),
    "()": ("__call__",),
    "[]": ("__getitem__",),
    "[]=": ("__setitem__",),
    "for": ("__iter__", "__aiter__"),
    "with": ("__enter__", "__exit__", "__aenter__", "__aexit__"),
    "unary -": ("__neg__",),
    "unary ~": ("__invert__",),
}
_RUNNERS = {
    "asyncio.to_thread": Runner(0, "func"),
    "atexit.register": Runner(0, "func"),
    "concurrent.futures.ProcessPoolExecutor.submit": Runner(0, "fn"),
    "concurrent.futures.ThreadPoolExecutor.submit": Runner(0, "fn"),
    "multiprocessing.Process": Runner(1, "target", "start"),
    "threading.Thread": Runner(1, "target", "start"),
    "threading.Timer": Runner(1, "function", "start"),
}
_LIBRARY_SUPERTYPES = {
    "enum.Flag": ("enum.Enum",),
    "enum.IntEnum": ("int", "enum.Enum"),
    "enum.IntFlag": ("int", "enum.Flag"),
    "enum.StrEnum": ("str", "enum.Enum"),
}
# Modules whose name is also a usual one for a variable, such as `queue`, are left out.
_LIBRARY_MODULES = """
    aiohttp argparse ast asyncio base64 boto3 csv dill functools hashlib hmac httpx importlib
    itertools json logging marshal math multiprocessing numpy os pandas pathlib pickle pytest random
    re requests shlex shutil sqlite3 subprocess sys tempfile threading time toml tomllib torch
    urllib urllib3 uuid yaml
"""

PYTHON = Language(
    name="python",
    title="Python",
    package=__name__,
    capabilities=CAPABILITIES,
    namespaces=PythonModules,
    scoping=Scoping(
        locals="function", implicit_receiver=False, self_names=frozenset({"self", "cls"})
    ),
    classes=Classes(
        constructor="__init__",
        inherits_constructors=True,
        structural_interfaces=True,
        capital_calls_construct=True,
        fields_are_parameters=True,
        form_is_inherited=True,
        library_supertypes=_LIBRARY_SUPERTYPES,
        bare_supertypes=frozenset(
            {"ABC", "BaseModel", "Enum", "Generic", "IntEnum", "NamedTuple", "Protocol", "StrEnum"}
            | {"TypedDict", "object", "str", "int"}
        ),
    ),
    reflection=Reflection(
        calls={"eval": None, "exec": None, "getattr": 1, "globals": None, "methodcaller": 0},
        imports=frozenset({"__import__", "exec", "import_module"}),
        writes=frozenset({"setattr"}),
    ),
    implicit_calls=ImplicitCalls(operators=_OPERATORS, runners=_RUNNERS),
    scripts=True,
    builtins=frozenset({"compile", "eval", "exec", "input", "open", "print"}),
    library_modules=frozenset(_LIBRARY_MODULES.split()),
)

"""What Python's values and operators mean."""

import builtins
import errno
import string
import sys
from functools import cache

from rubric_static.languages.python.effects import EFFECTS
from rubric_static.languages.semantics import Semantics

_CLASSES = {name: cls for name, cls in vars(builtins).items() if isinstance(cls, type)}
_CLASSES["NoneType"] = type(None)
_ANCESTORS = {name: [base.__name__ for base in cls.__mro__] for name, cls in _CLASSES.items()}
for _module in ("collections.abc", "typing"):
    _ANCESTORS[f"{_module}.Mapping"] = _ANCESTORS["dict"]
for _name in ("socket.timeout", "asyncio.TimeoutError", "concurrent.futures.TimeoutError"):
    _ANCESTORS[_name] = _ANCESTORS["TimeoutError"]
for _name in ("json.JSONDecodeError", "json.decoder.JSONDecodeError"):
    _ANCESTORS[_name] = ["json.JSONDecodeError", *_ANCESTORS["ValueError"]]
_LEVELS = {"DEBUG": 10, "INFO": 20, "WARNING": 30, "ERROR": 40, "CRITICAL": 50}
_OPERATORS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "+": "add", "-": "sub"}
_PROTOCOLS = """bool call contains enter exit get getattr getattribute getitem init_subclass iter
    len new post_init repr setattr setitem str"""


@cache
def _members(name: str) -> frozenset[str] | None:
    return frozenset(dir(_CLASSES[name])) if name in _CLASSES else None


SEMANTICS = Semantics(
    effects=EFFECTS,
    constants={
        "typing.TYPE_CHECKING": False,
        "string.punctuation": string.punctuation,
        "math.inf": float("inf"),
        **{f"logging.{name}": level for name, level in _LEVELS.items()},
        **{f"errno.{name}": number for number, name in errno.errorcode.items()},
    },
    errors={
        "assertion": "AssertionError",
        "import": "ImportError",
        "index": "IndexError",
        "key": "KeyError",
        "member": "AttributeError",
        "name": "NameError",
        "null": "AttributeError",
        "type": "TypeError",
        "value": "ValueError",
        "zero": "ZeroDivisionError",
    },
    special_methods={
        **{symbol: f"__{name}__" for symbol, name in _OPERATORS.items()},
        **{name: f"__{name}__" for name in _PROTOCOLS.split()},
        "cause": "__cause__",
        "context": "__context__",
        "missing": "_missing_",
        "after_init": "model_post_init",
        "entry_value": "_value_",
        "file": "__file__",
        "module": "__name__",
        "package": "__package__",
        "arguments": "sys.argv",
    },
    class_names={
        "text": "str",
        "integer": "int",
        "real": "float",
        "boolean": "bool",
        "null": "NoneType",
        "list": "list",
        "tuple": "tuple",
        "set": "set",
        "table": "dict",
        "exception": "Exception",
    },
    ancestors=_ANCESTORS,
    interfaces=("collections.abc.", "typing.", "numbers.", "os.PathLike"),
    members=_members,
    traits={
        **dict.fromkeys(("ABC", "ABCMeta", "Generic", "Protocol", "object"), ""),
        **dict.fromkeys(("dataclass", "define", "frozen", "s", "Struct"), "record"),
        **dict.fromkeys(("NamedTuple", "namedtuple"), "record tuple frozen"),
        **dict.fromkeys(("str", "int"), "scalar"),
        **dict.fromkeys(("dict", "list", "set", "defaultdict", "UserDict", "UserList"), "opaque"),
        "make_dataclass": "record",
        "BaseModel": "record coercing open",
        "Enum": "enum qualified",
        "IntEnum": "enum scalar",
        "StrEnum": "enum scalar lowercase",
        "TypedDict": "mapping",
    },
    builtins=frozenset(vars(builtins)) | {"exit", "quit", "__spec__"},
    standard_modules=sys.stdlib_module_names,
    false_when_empty=("text", "number", "collection"),
    literals=("True", "False", "None"),
    division="floored",
    plus_converts=False,
    negative_indexes=True,
    changes_give_null=True,
    coroutines_wait=True,
    runs_top_level=True,
    runs_class_bodies=True,
    patterns_bind=True,
)

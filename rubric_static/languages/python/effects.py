"""What Python's built-in functions and its standard library do."""

import builtins
import math
import posixpath
import re
import textwrap
import unicodedata

from rubric_static.languages.semantics import ANY_ERROR, Effect, effects

_INERT = Effect()
_MAY_FAIL = Effect(raises=(ANY_ERROR,))
_IO = Effect(raises=("OSError",))
_VIEW = Effect(of_input="view")
_PARSER = Effect(of_input="parsed", raises=("ValueError",))
_WRITER = Effect(writes=True, raises=(ANY_ERROR,))
_SAME = Effect("same")
_DECORATOR = Effect("decorator")
_RESHAPING = """capitalize casefold center expandtabs ljust lower lstrip partition removeprefix
    removesuffix replace rjust rpartition rsplit rstrip split splitlines strip title upper zfill"""
_PROPERTIES = "isalnum isalpha isascii isdecimal isdigit islower isnumeric isspace isupper"
_SEARCHES = ("search", "match", "fullmatch", "findall", "finditer")
_SET_OPERATORS = {"intersection": "&", "union": "|", "difference": "-", "issubset": "<="}
_LOGGING = "debug info warning warn error exception critical log"


def _attribute(model: str, **options: object) -> Effect:
    return Effect(model, options=options, is_property=True)


_TEXT = {
    **{f"text.{n}": Effect(host=getattr(str, n), of_input="view") for n in _RESHAPING.split()},
    **{f"text.{n}": Effect(host=getattr(str, n), of_input="part") for n in _PROPERTIES.split()},
    **{
        f"text.{name}": Effect("position", options={"host": getattr(str, name)}, raises=raises)
        for names, raises in (("find rfind count", ()), ("index rindex", ("ValueError",)))
        for name in names.split()
    },
    **{
        f"hashlib.{name}": Effect("digest", options={"algorithm": name})
        for name in ("md5", "sha1", "sha256", "sha512", "blake2b")
    },
    **effects("", "text.decode bytes.* digest.*", _VIEW),
    "text.encode": Effect("encode", of_input="view", raises=("UnicodeEncodeError",)),
    **effects("textwrap", "*", _VIEW),
    **effects("traceback", "*", _VIEW),
    "text.startswith": Effect("has", options={"where": "start"}),
    "text.endswith": Effect("has", options={"where": "end"}),
    "text.format": Effect("format", raises=("LookupError",)),
    "text.join": Effect("join", "separator items"),
    "text.translate": Effect(host=str.translate, of_input="view"),
    "str.maketrans": Effect(host=str.maketrans),
    "textwrap.dedent": Effect(host=textwrap.dedent, of_input="view"),
    "unicodedata.normalize": Effect(host=unicodedata.normalize, of_input="view"),
    "str": Effect("text"),
    "repr": Effect("representation"),
    "re.compile": Effect("regex"),
    "re.escape": Effect(host=re.escape),
    **{
        f"re.{how}": Effect("search", "pattern string:text flags", {"how": how})
        for how in _SEARCHES
    },
    **{f"regex.{how}": Effect("search", "pattern text", {"how": how}) for how in _SEARCHES},
    **effects("", "re.sub regex.sub", Effect("substitute", of_input="view")),
    **effects("", "re.split regex.split", Effect("split", of_input="view")),
    **effects("fnmatch", "fnmatch fnmatchcase", Effect("glob")),
    **effects("match", "group __getitem__", Effect("group")),
    "match.groups": Effect("groups"),
    "match.groupdict": Effect("groups", options={"named": True}),
    "match.*": _INERT,
}
_COLLECTIONS = {
    **{kind: Effect("collect", options={"kind": kind}) for kind in ("list", "tuple", "set")},
    "frozenset": Effect("collect", options={"kind": "set"}),
    "iter": Effect("collect", is_lazy=True),
    "all": Effect("all"),
    "any": Effect("any"),
    "enumerate": Effect("enumerate", is_lazy=True),
    "filter": Effect("filter", "step items", is_lazy=True),
    "len": Effect("length"),
    "map": Effect("map", "step items", is_lazy=True),
    "max": Effect("extreme", options={"order": ">"}, raises=("ValueError",)),
    "min": Effect("extreme", options={"order": "<"}, raises=("ValueError",)),
    "next": Effect("first", "items default", raises=("StopIteration",), writes=True),
    "range": Effect("range"),
    "reversed": Effect("reversed", is_lazy=True),
    "sorted": Effect("sorted"),
    "sum": Effect("sum"),
    "zip": Effect("zip", is_lazy=True),
    "functools.reduce": Effect("reduce", "step items start", raises=("TypeError",)),
    "itertools.chain": Effect("chain", is_lazy=True),
    "itertools.chain.from_iterable": Effect("flatten"),
    **effects("bisect", "bisect bisect_right", Effect("bisect", options={"order": ">="})),
    "bisect.bisect_left": Effect("bisect", options={"order": ">"}),
    "bisect.insort": Effect("sort", writes=True),
    **effects("", "items.copy table.copy copy.copy", Effect("copy")),
    "copy.deepcopy": Effect("copy", options={"deep": True}),
    "items.count": Effect("count"),
    "items.index": Effect("index", raises=("ValueError",)),
    **effects("items", "append add", Effect("append", writes=True)),
    **effects("items", "extend update", Effect("extend", writes=True)),
    **{
        f"items.{name}": Effect("edit", options={"host": getattr(list, name)}, writes=True)
        for name in ("clear", "insert", "reverse")
    },
    "items.pop": Effect("edit", options={"host": list.pop}, raises=("IndexError",), writes=True),
    "items.discard": Effect("remove", writes=True),
    "items.remove": Effect("remove", raises=("ValueError",), writes=True),
    "set.remove": Effect("remove", raises=("KeyError",), writes=True),
    "items.sort": Effect("sort", writes=True),
    **{
        f"set.{name}": Effect("set_operator", options={"symbol": symbol})
        for name, symbol in _SET_OPERATORS.items()
    },
    "set.isdisjoint": Effect("disjoint"),
    **effects("", "dict collections.OrderedDict", Effect("mapping")),
    "dict.fromkeys": Effect("from_keys"),
    "collections.Counter": Effect("counter"),
    "collections.defaultdict": Effect("default_mapping"),
    "counter.most_common": Effect("most_common"),
    "counter.update": _WRITER,
    "table.get": Effect("get"),
    "table.keys": Effect("keys", of_input="view"),
    "table.values": Effect("values", of_input="view"),
    "table.items": Effect("entries", of_input="view"),
    "table.pop": Effect("take", raises=("KeyError",), writes=True),
    "table.setdefault": Effect("get_or_put", writes=True),
    "table.update": Effect("update", writes=True),
    **effects("table", "clear move_to_end popitem", _WRITER),
}
_OBJECTS = {
    **{
        name: Effect("exception", options={"name": cls.__name__, "host": cls})
        for name, cls in vars(builtins).items()
        if isinstance(cls, type) and issubclass(cls, BaseException)
    },
    **effects(
        "",
        "asyncio.TimeoutError socket.timeout concurrent.futures.TimeoutError",
        Effect("exception", options={"name": "TimeoutError", "host": TimeoutError}),
    ),
    "ExceptionGroup": Effect(
        "exception", options={"name": "ExceptionGroup", "members": ("message", "exceptions")}
    ),
    **effects("exception", "__cause__ __context__", _attribute("constant", value=None)),
    "any.__class__": _attribute("class_of"),
    **effects("", "class.__name__ class.__qualname__ function.__name__", _attribute("name")),
    "class.__mro__": _attribute("ancestors"),
    "class.__members__": _attribute("members"),
    "class.__subclasses__": Effect("subclasses"),
    "entry.name": _attribute("name"),
    "entry.value": _attribute("entry_value"),
    "object.__dict__": Effect("fields", options={"live": True}, is_property=True),
    "vars": Effect("fields", options={"live": True}),
    **effects("object", "_asdict dict model_dump", Effect("fields")),
    **effects("", "dataclasses.asdict attrs.asdict", Effect("fields", options={"deep": True})),
    **effects("", "object._replace dataclasses.replace attrs.evolve", Effect("replace")),
    **effects("object", "__new__", Effect("allocate")),
    **effects("", "str.__new__ int.__new__", Effect("allocate")),
    **effects("", "setattr object.__setattr__", Effect("set_member", writes=True)),
    **effects("", "dataclasses.field pydantic.Field attr.ib attrs.field", Effect("field")),
    **effects("pydantic", "field_validator validator model_validator", Effect("validator")),
    **effects("", "exec eval globals", Effect("reflection", writes=True)),
    **{form: Effect("method", options={"form": form}) for form in ("classmethod", "property")},
    "staticmethod": Effect("method", options={"form": "static"}),
    "functools.cached_property": Effect("cached", options={"form": "property"}),
    "contextlib.contextmanager": Effect("method", options={"form": "context"}),
    "contextlib.asynccontextmanager": Effect("method", options={"form": "context"}),
    "contextlib.suppress": Effect("suppress"),
    "function.setter": Effect("setter"),
    "bool": Effect("truth"),
    "callable": Effect("callable"),
    "dataclasses.fields": Effect("field_names"),
    "enum.auto": Effect("auto"),
    "getattr": Effect("member", raises=("AttributeError",)),
    "hasattr": Effect("has_member"),
    "id": Effect("identity"),
    "isinstance": Effect("is_instance"),
    "issubclass": Effect("is_subclass"),
    "type": Effect("class_of"),
    "types.SimpleNamespace": Effect("namespace"),
}
_FUNCTIONS = {
    **effects("", "abc.abstractmethod enum.unique types.MappingProxyType", _SAME),
    "asyncio.run": Effect("awaited"),
    **effects("functools", "cache lru_cache", Effect("cached")),
    "functools.total_ordering": _DECORATOR,
    **effects("typing", "final override overload runtime_checkable", _SAME),
    **effects("pydantic", "dataclasses.dataclass computed_field", _DECORATOR),
    **effects("", "dataclasses.dataclass attr.s attr.define attrs.define attrs.frozen", _DECORATOR),
    **effects("", "print pprint.pprint pprint.pp rich.print click.echo", Effect("output")),
    **effects("", "sys.exit exit quit", Effect("raise", raises=("SystemExit",))),
    "sys.stdout.write": Effect("output"),
    "argparse.ArgumentParser": Effect("argument_parser"),
    "asyncio.wait_for": Effect("same", "value timeout:_"),
    "asyncio.gather": Effect("literal"),
    "functools.partial": Effect("partial"),
    "functools.singledispatch": Effect("dispatch"),
    "functools.wraps": Effect("decorator", "_"),
    "operator.attrgetter": Effect("getter", options={"of_member": True}),
    "operator.itemgetter": Effect("getter"),
    "typing.assert_never": Effect("raise", raises=("AssertionError",)),
    "typing.cast": Effect("same", "_ value"),
    **{f.__name__: Effect(host=f, of_input="view") for f in (abs, round)},
    **{
        f.__name__: Effect(host=f, of_input="parsed", raises=("ValueError", "TypeError"))
        for f in (int, float)
    },
    **{f"math.{f.__name__}": Effect(host=f, of_input="view") for f in (math.ceil, math.floor)},
    **{
        f"math.{f.__name__}": Effect(host=f, raises=("ValueError", "OverflowError"))
        for f in (math.exp, math.log, math.log2, math.log10, math.sqrt)
    },
}
_FILES = {
    **effects("", "pathlib.Path pathlib.PurePath path.joinpath", Effect("path", of_input="view")),
    **effects("path", "resolve absolute expanduser", _SAME),
    **effects("os.path", "abspath realpath expanduser", _SAME),
    **effects("", "path.exists path.is_file os.path.exists os.path.isfile", Effect("exists")),
    **effects("", "path.read_text file.read", Effect("read", raises=("OSError",))),
    **effects("", "open path.open", Effect("open", raises=("OSError",))),
    **effects("", "path.* file.* os.path.*", _IO),
    **effects("", "os.getenv os.environ.get", Effect("environment")),
    **effects("yaml", "safe_load load", Effect("load", "data Loader:_", {"form": "yaml"})),
    **{
        f"{module}.{name}": Effect(
            "load", options={"form": form}, of_input="parsed", raises=("json.JSONDecodeError",)
        )
        for module, form in (("json", "json"), ("tomllib", "toml"), ("tomli", "toml"))
        for name in ("load", "loads")
    },
    "importlib.resources.files": Effect("package_path"),
    "json.dump": Effect("dump", raises=("OSError",)),
    "json.dumps": Effect("serialise"),
    **{
        f"os.path.{f.__name__}": Effect(host=f, of_input="view")
        for f in (posixpath.basename, posixpath.dirname, posixpath.join, posixpath.splitext)
    },
    "path.parent": _attribute("parent"),
    "path.parents": _attribute("parents"),
    "path.with_name": Effect("sibling"),
}
_OPAQUE = {
    **effects("", "hash object format hex bin chr ord ascii divmod pow bytes dir", _INERT),
    **effects("", "logging.* warnings.* hashlib.* typing.* secrets.* platform.*", _INERT),
    **effects("", "datetime.* time.* uuid.* random.* threading.* pydantic.ConfigDict", _INERT),
    **effects("", "collections.deque collections.deque.* queue.* socket.gethostname.*", _INERT),
    **effects("", "os.getpid sys.stderr.* sys.stdout.* socket.gethostname", _INERT),
    **effects("", "math.* statistics.* itertools.* difflib.* base64.* zlib.* input", _MAY_FAIL),
    **effects("", "re.* json.* urllib.parse.* os.environ.* string.* inspect.*", _MAY_FAIL),
    **effects("", "uuid.UUID ipaddress.ip_address time.strptime", _PARSER),
    **effects("datetime", "datetime.fromisoformat datetime.strptime date.fromisoformat", _PARSER),
    **effects("", "random.shuffle heapq.*", _WRITER),
    **{
        f"{owner}.{name}": Effect("nothing")
        for owner in ("opaque", "logging", "logging.getLogger")
        for name in _LOGGING.split()
    },
    **effects("opaque", "hexdigest isoformat strftime", _INERT),
    **effects("", "pprint.pformat pickle.dumps text.format_map yaml.safe_dump", _MAY_FAIL),
    **effects("", "asyncio.sleep asyncio.Lock.* logging.getLogger.getChild", _INERT),
    **effects("urllib.parse", "urlparse urlsplit unquote", _VIEW),
    **effects("", "shlex.split bytes.fromhex decimal.Decimal ast.literal_eval", _PARSER),
    **effects("opaque", "appendleft flush put put_nowait write writerow", _IO),
    **effects("object", "json model_dump_json", _INERT),
    **effects("", "datetime.datetime datetime.date datetime.datetime.fromtimestamp", _MAY_FAIL),
    **effects("random", "choice sample randrange", _MAY_FAIL),
    "queue.Queue.*": _MAY_FAIL,
    **effects("", "queue.Queue.put queue.Queue.put_nowait collections.deque.appendleft", _WRITER),
    "collections.deque.pop": _MAY_FAIL,
    "collections.deque.popleft": _MAY_FAIL,
}
EFFECTS = _TEXT | _COLLECTIONS | _OBJECTS | _FUNCTIONS | _FILES | _OPAQUE

"""Classes, enums and their instances."""

from dataclasses import replace

from rubric_static.analysis.symbolic import python_library, python_packages
from rubric_static.analysis.symbolic.matching import equal, special
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import table_of
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Arguments,
    Closure,
    Frame,
    Input,
    Keywords,
    Lost,
    Native,
    Object,
    Text,
    Thrown,
    Type,
    Value,
    builtin_class,
)
from rubric_static.facts import code
from rubric_static.graphs.symbols import External

_RECORD_BASES = ("NamedTuple", "namedtuple", "BaseModel", "Struct", "make_dataclass")
CAUSES = ("__cause__", "__context__")
_RECORD_MARKS = ("dataclass", "define", "frozen", "s")
_BARE_BASES = (
    "ABC",
    "Generic",
    "Protocol",
    "object",
    "Enum",
    "IntEnum",
    "NamedTuple",
    "namedtuple",
)


def define(m: State, node: code.Class, frame: Frame) -> Type:
    """A Python class, with its body followed."""
    bases: list[Type | External] = []
    for supertype in node.supertypes:
        base = m.named(supertype.name, supertype, frame)
        base = base if isinstance(base, Type | External) else External(supertype.name)
        inherited = [base, *base.bases] if isinstance(base, Type) else [base]
        bases = [earlier for earlier in bases if earlier not in inherited] + inherited
    body = Frame(m.symbols.scopes.inside[node], frame)
    m.execute(node.body, body)
    cls = Type(node, bases, body.fields)
    if any(
        given.name == "metaclass" and code.dotted(given.value) not in ("ABCMeta", "abc.ABCMeta")
        for given in node.super_arguments
    ):
        raise Lost(f"the way {node.name} at {node.span} makes its subclasses was not followed")
    if cls.extends("Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"):
        _add_entries(m, cls)
    hooks = (base.fields.get("__init_subclass__") for base in cls.lineage[1:])
    if hook := next(filter(None, hooks), None):
        settings = {a.name: m.evaluate(a.value, frame) for a in node.super_arguments if a.name}
        m.call(hook, [cls], settings)
    return cls


def _add_entries(m: State, cls: Type) -> None:
    count = 0
    for name, value in list(cls.fields.items()):
        if name.startswith("_") or isinstance(value, Closure | Type):
            continue
        if value is python_packages.AUTO:
            value = name.lower() if cls.extends("StrEnum") else count + 1
            if cls.find("_generate_next_value_") is not MISSING or cls.extends("Flag", "IntFlag"):
                value = m.unknown()
        count = value if isinstance(value, int) else count + 1
        given = list(value) if isinstance(value, tuple) else [value]
        new = cls.find("__new__")
        made = Object(cls, m.at) if new is MISSING else m.call(new, [cls, *given])
        if not isinstance(made, Object):
            m.give_up()
        made.entry, made.span = (
            name,
            m.symbols.scopes.inside[cls.node].definitions[name][0].node.span,
        )
        made.fields.setdefault("_value_", value)
        if initialise := special(m, made, "__init__"):
            m.call(initialise, given)
        cls.fields[name] = cls.members[name] = _with_value(m, cls, made.fields["_value_"]) or made


def _with_value(m: State, cls: Type, value: Value) -> Object | None:
    entries = cls.members.values()
    return next((one for one in entries if equal(m, one.fields["_value_"], value)), None)


def construct(m: State, cls: Type, arguments: Arguments, keywords: Keywords) -> Value:
    if cls.members:
        return _entry_for(m, cls, arguments[0])
    if cls.extends("TypedDict"):
        return python_library.call(m, "dict", arguments, keywords)
    if cls.find("__new__") is not MISSING or cls.extends(
        "dict", "list", "set", "defaultdict", "UserDict"
    ):
        return m.unknown(*arguments)
    made = Object(cls, m.at)
    if any(issubclass(builtin_class(base) or object, BaseException) for base in cls.bases):
        made.fields["args"] = tuple(arguments)
    if "__init__" not in cls.fields and is_record(cls):
        _fill(m, made, cls, arguments, dict(keywords))
    elif initialise := special(m, made, "__init__"):
        m.call(initialise, arguments, keywords)
    elif cls.extends("SimpleNamespace"):
        made.fields |= keywords
    elif (arguments or keywords) and "args" not in made.fields:
        if all(isinstance(base, Type) for base in cls.bases):
            m.give_up()
        # The constructor is a library's.
        return m.call(m.unknown(), arguments, keywords)
    return made


def is_record(cls: Type) -> bool:
    return cls.extends(*_RECORD_BASES) or not cls.marks.isdisjoint(_RECORD_MARKS)


def _entry_for(m: State, cls: Type, value: Value) -> Value:
    if isinstance(value, Object) and value.cls is cls:
        return value
    found = _with_value(m, cls, value)
    if not m.mark(found is not None) and cls.find("_missing_") is not MISSING:
        found = m.call(m.attribute(cls, "_missing_"), [value])
    return m.throw("ValueError") if found is None else found


def _fill(m: State, made: Object, cls: Type, arguments: Arguments, keywords: Keywords) -> None:
    positional = list(reversed(arguments))
    for name in cls.declared:
        default = cls.find(name)
        is_field = isinstance(default, Object) and default.cls == External("field")
        options = default.fields if is_field else {"default": default}
        factory = options.get("default_factory") or options.get("factory")
        value = options.get("default", MISSING)
        if options.get("init") is not False and (positional or name in keywords):
            value = positional.pop() if positional else keywords.pop(name)
        elif factory:
            value = m.call(factory, [])
        if value is MISSING and options.get("init") is not False:
            m.give_up()
        made.fields[name] = None if value is MISSING else value
    if positional or keywords or any("validator" in mark for mark in cls.marks):
        m.give_up()
    for name, given in (
        ("__post_init__", []),
        ("__attrs_post_init__", []),
        ("model_post_init", [None]),
    ):
        if finish := special(m, made, name):
            m.call(finish, list(given))


def bound(m: State, found: Value, receiver: Value, cls: Type) -> Value:
    """A class's attribute, as reached through an instance or through the class."""
    if isinstance(found, Object) and found.entry and found.cls is cls:
        return Object(cls, m.at, found.fields, found.entry)
    if (
        not isinstance(found, Closure)
        or found.form == "staticmethod"
        or found.receiver is not MISSING
    ):
        return found
    if found.form == "classmethod":
        receiver = cls
    elif receiver is cls:
        return found
    method = Closure(found.node, found.frame, found.defaults, found.form, receiver)
    return m.call(method, []) if found.form == "property" else method


def of_class(m: State, cls: Type, name: str) -> Value:
    if (found := cls.find(name)) is not MISSING:
        return bound(m, found, cls, cls)
    if name in ("__name__", "__qualname__"):
        return cls.node.name
    if name == "__mro__" and (last := builtin_class([cls, *cls.bases][-1])):
        return (*cls.lineage, *ancestry(last))
    if name == "__members__":
        return table_of(m, cls.members.items())
    return _absent(m, cls, name, cls)


def ancestry(builtin: type) -> tuple[External, ...]:
    return tuple(External(ancestor.__name__) for ancestor in builtin.__mro__)


def of_object(m: State, owner: Object, name: str) -> Value:
    cls = owner.cls
    if name in owner.fields:
        return owner.fields[name]
    if isinstance(cls, Type) and (found := cls.find(name)) is not MISSING:
        return bound(m, found, owner, cls)
    if owner.entry and name in ("name", "value"):
        value = owner.entry if name == "name" else owner.fields["_value_"]
        return Text.at(value, owner.span) if isinstance(value, str) else value
    if name == "__class__":
        return cls
    if name in CAUSES and "args" in owner.fields:
        return None
    if name == "__dict__":
        return python_packages.as_mapping(m, owner)
    if name in ("_asdict", "model_dump", "model_dump_json"):
        return Native(lambda *_: python_packages.as_mapping(m, owner))
    if name == "_replace":
        return Native(lambda _, changes: replace(owner, fields=owner.fields | changes))
    return _absent(m, cls, name, owner)


def of_input(m: State, owner: Input, name: str) -> Value:
    if name in CAUSES and owner.name in CAUSES:
        return None  # One cause stands for the whole chain.
    cls = m.class_of(owner)
    if cls and isinstance(found := cls.find(name), Closure):
        return bound(m, found, owner, cls)
    may_run_code = m.is_method_name(name) and not (cls and name in cls.declared)
    return m.unknown() if may_run_code else m.part_of(owner, name, name)


def _absent(m: State, cls: Type | External, name: str, owner: Value) -> Value:
    lineage = cls.bases if isinstance(cls, Type) else [cls]
    outside = [base for base in lineage if isinstance(base, External)]
    may_have = any(
        hasattr(known, name)
        if (known := builtin_class(base))
        else base.name.rpartition(".")[2] not in _BARE_BASES
        for base in outside
    )
    if may_have or name.startswith("_") or special(m, owner, "__getattr__"):
        return m.unknown(owner)
    raise Thrown(Object(External("AttributeError"), m.at), m.at)


def inherited(m: State, receiver: Value, owner: code.Class, name: str) -> Value:
    """`super().name`, in a method of the owner."""
    cls: Value = receiver.cls if isinstance(receiver, Object) else receiver
    lineage = cls.lineage if isinstance(cls, Type) else []
    later = lineage[next((at + 1 for at, one in enumerate(lineage) if one.node is owner), 0) :]
    for ancestor in later:
        if name in ancestor.fields:
            return bound(m, ancestor.fields[name], receiver, cls)

    def initialise(arguments: Arguments, _: Keywords) -> None:
        if isinstance(receiver, Object) and "args" in receiver.fields:
            m.changing(receiver.fields)["args"] = tuple(arguments)

    return Native(initialise) if name in ("__init__", "__init_subclass__") else m.unknown()

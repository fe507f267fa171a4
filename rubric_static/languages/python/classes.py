"""What a class declares: its kind and fields, and the classes that a call makes."""

from collections.abc import Container, Iterator

from rubric_static.facts import code
from rubric_static.facts.code import Assign, Body, Class, Constant, Expr, Field, Name, TypeRef
from rubric_static.facts.source import Span
from rubric_static.languages.python.type_hints import type_of

_RECORD_FACTORIES = ("namedtuple", "NamedTuple", "TypedDict", "make_dataclass")
_ENUM_BASES = ("Enum", "Flag")


def last_part(name: str) -> str:
    return name.rpartition(".")[2]


def kind_of(supertypes: tuple[TypeRef, ...]) -> code.ClassKind:
    names = [last_part(supertype.name) for supertype in supertypes]
    if any(name.endswith(_ENUM_BASES) for name in names):
        return "enum"
    return "interface" if "Protocol" in names else "class"


def fields_of(body: Body, captured: Container[Span]) -> tuple[Field, ...]:
    """`captured` holds the assignment targets that fields.scm found."""
    found: dict[str, Field] = {}
    for field in (*_declared(body, captured), *_assigned(body, captured)):
        found.setdefault(field.name, field)
    return tuple(found.values())


def _declared(body: Body, captured: Container[Span]) -> Iterator[Field]:
    for member in body:
        match member:
            case Assign(targets=[Name(name="__slots__")], value=code.Collection(items=slots)):
                named = (s for s in slots if isinstance(s, Constant))
                yield from (Field(slot.span, str(slot.value)) for slot in named)
            case Assign(targets=[Name(name=name) as target, *_]) if target.span in captured:
                if member.type:
                    is_field = last_part(member.type.name) not in ("ClassVar", "InitVar", "KW_ONLY")
                else:
                    is_field = not (name.isupper() or name[0] == "_" or name == "model_config")
                if is_field:
                    yield Field(member.span, name, member.type, member.value)
            case code.Function() if any(a.name.endswith("property") for a in member.annotations):
                yield Field(member.span, member.name, member.returns)


def _assigned(body: Body, captured: Container[Span]) -> Iterator[Field]:
    for method in body:
        if not isinstance(method, code.Function) or not method.parameters:
            continue
        if any(mark.name in ("staticmethod", "classmethod") for mark in method.annotations):
            continue
        types = {parameter.name: parameter.type for parameter in method.parameters}
        for assignment in _assignments(method.body):
            given = types.get(assignment.value.name) if isinstance(assignment.value, Name) else None
            for whole in assignment.targets:
                for target in whole.items if isinstance(whole, code.Collection) else (whole,):
                    match target:
                        case code.Attribute(target=Name(name=owner)) if target.span in captured:
                            if owner == method.parameters[0].name:
                                yield Field(target.span, target.name, assignment.type or given)


def _assignments(body: Body) -> Iterator[Assign]:
    pending: list[code.Node] = list(reversed(body))
    while pending:
        node = pending.pop()
        if isinstance(node, Assign):
            yield node
        elif not isinstance(node, Expr | Class | code.Evaluate | code.Return):
            pending += reversed(code.children(node))


def made_by_call(span: Span, name: str, call: code.Call) -> Class | None:
    """The class that `namedtuple(...)`, `TypedDict(...)` or `Enum(...)` makes from literals."""
    is_enum = call.name.endswith(_ENUM_BASES)
    if not (is_enum or call.name in _RECORD_FACTORIES) or len(call.arguments) < 2:
        return None
    members = _members(call.arguments[1].value)
    if members is None or not isinstance(call.arguments[0].value, Constant):
        return None
    base = (TypeRef(call.callee.span, code.dotted(call.callee) or call.name),)
    if is_enum:
        entries = (
            Assign(at, (Name(at, key),), value or Constant(at, _auto(call.name, key, number)))
            for number, (at, key, value) in enumerate(members, 1)
        )
        return Class(span, name, "enum", tuple(entries), base, super_arguments=call.arguments[2:])
    fields = tuple(Field(at, key, type_of(hint) if hint else None) for at, key, hint in members)
    body = tuple(
        Assign(f.span, (Name(f.span, f.name),), None, type=f.type or TypeRef(f.span, ""))
        for f in fields
    )
    return Class(span, name, "class", body, base, super_arguments=call.arguments[2:], fields=fields)


def _auto(base: str, name: str, number: int) -> str | int:
    return name.lower() if base == "StrEnum" else number


def _members(listed: Expr) -> list[tuple[Span, str, Expr | None]] | None:
    pairs: list[tuple[Expr | None, Expr | None]]
    match listed:
        case Constant(value=str(names)):
            return [(listed.span, name, None) for name in names.replace(",", " ").split()]
        case code.Dictionary():
            pairs = [(entry.key, entry.value) for entry in listed.entries]
        case code.Collection():
            pairs = [
                (item.items[0], item.items[1])
                if isinstance(item, code.Collection) and len(item.items) > 1
                else (item, None)
                for item in listed.items
            ]
        case _:
            return None
    named = [(key.span, str(key.value), value) for key, value in pairs if isinstance(key, Constant)]
    return named if len(named) == len(pairs) else None

"""Giving values to names, attributes, items and parameters."""

from itertools import zip_longest

from rubric_static.analysis.symbolic.matching import iterate
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.tables import put, table_of
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Arguments,
    Closure,
    Frame,
    Input,
    Keywords,
    Object,
    Table,
    Type,
    Unknown,
    Value,
)
from rubric_static.facts import code
from rubric_static.graphs.symbols import External, LocalModule

_DEEPEST_COPY = 5


def assign(m: State, target: code.Expr, value: Value, frame: Frame) -> None:
    if type(target) is code.Name:
        store(m, target.name, value, frame, target)
        return
    match target:
        case code.Collection():
            _unpack(m, target, value, frame)
        case code.Attribute():
            _set_attribute(m, m.evaluate(target.target, frame), target.name, value)
        case code.Index():
            container, key = m.evaluate(target.target, frame), m.evaluate(target.index, frame)
            if isinstance(container, Table):
                put(m, container, key, value)
            elif isinstance(container, Input):
                m.give_up()
            else:
                m.spoil(container)
        case _:
            m.give_up()


def store(m: State, name: str, value: Value, frame: Frame, at: code.Node) -> None:
    is_own = name in frame.fields or name in frame.scope.definitions
    definitions = [] if is_own else m.symbols.visible(name, at)
    owner: Frame | None = frame
    while definitions and owner and owner.scope is not definitions[0].scope:
        owner = owner.parent
    m.changing((owner or m.give_up()).fields)[name] = value


def _set_attribute(m: State, owner: Value, name: str, value: Value) -> None:
    if isinstance(owner, Input):
        m.path.equals[m.part_of(owner, name, name)] = value
    elif isinstance(owner, Object | Type):
        found = (
            owner.cls.find(name)
            if isinstance(owner, Object) and isinstance(owner.cls, Type)
            else MISSING
        )
        if isinstance(found, Unknown) or (isinstance(found, Closure) and found.form == "property"):
            m.give_up()
        m.changing(owner.fields)[name] = value
    elif isinstance(owner, LocalModule):
        for top in m.symbols.modules_at(owner):
            m.changing(m.load(top).fields)[name] = value
    elif not isinstance(owner, Unknown | External):
        m.give_up()


def _unpack(m: State, target: code.Collection, value: Value, frame: Frame) -> None:
    names = target.items
    if isinstance(value, Input):
        items: list[Value] = [m.part_of(value, "item", at) for at in range(len(names))]
    elif isinstance(value, Unknown):
        items = [m.unknown(value) for _ in names]
    else:
        items = list(iterate(m, value))
    for at, name in enumerate(names):
        if isinstance(name, code.Spread) and len(items) >= len(names) - 1:
            end = len(items) - (len(names) - at - 1)
            items[at:end] = [value if isinstance(value, Input | Unknown) else items[at:end]]
    if len(items) != len(names):
        m.give_up()
    for name, item in zip(names, items, strict=True):
        assign(m, name.value if isinstance(name, code.Spread) else name, item, frame)


def closure(m: State, node: code.Function | code.Lambda, frame: Frame) -> Closure:
    defaults = {p.name: m.evaluate(p.default, frame) for p in node.parameters if p.default}
    return Closure(node, frame, defaults)


def passed(
    m: State, callee: Closure, arguments: Arguments, keywords: Keywords
) -> list[tuple[str, Value]]:
    """Each argument under its parameter's name, copied so that later changes do not show."""
    names = [p.name for p in callee.node.parameters if p.kind in ("plain", "variadic")]
    names = names[callee.receiver is not MISSING :] or names
    pairs = [*zip_longest(names[: len(arguments)], arguments, fillvalue="".join(names[-1:]))]
    return [(name, _copied(m, value, _DEEPEST_COPY)) for name, value in (*pairs, *keywords.items())]


def _copied(m: State, value: Value, depth: int) -> Value:
    if not isinstance(value, list | tuple | Table | Object) or getattr(value, "entry", None):
        return value
    m.spend()
    if not depth or id(value) in m.spoiled:
        return m.unknown()
    if isinstance(value, Object):
        fields = {name: _copied(m, part, depth - 1) for name, part in value.fields.items()}
        return Object(value.cls, value.span, fields)
    m.spend(len(value.entries if isinstance(value, Table) else value) // 20)
    if isinstance(value, Table):
        entries = {at: (key, _copied(m, v, depth - 1)) for at, (key, v) in value.entries.items()}
        return Table(entries, value.is_set, value.default, value.is_definite)
    return type(value)(_copied(m, item, depth - 1) for item in value)


def bind(m: State, callee: Closure, arguments: Arguments, keywords: Keywords) -> Frame:
    """The frame of a call, with its parameters filled."""
    node = callee.node
    receiver = callee.frame.receiver if callee.receiver is MISSING else callee.receiver
    frame = Frame(m.symbols.scopes.inside[node], callee.frame, receiver=receiver)
    is_python = node.span.source.language == "python"
    if is_python and callee.receiver is not MISSING:
        arguments = [callee.receiver, *arguments]
    if not is_python and not node.parameters and arguments:
        frame.fields["it"], arguments = arguments[0], []
    rest, named = list(reversed(arguments)), dict(keywords)
    value: Value
    for parameter in node.parameters:
        name = parameter.name
        if parameter.kind == "variadic":
            value, rest = tuple(reversed(rest)), []
        elif parameter.kind == "keywords":
            value, named = table_of(m, named.items()), {}
        elif rest and parameter.kind == "plain":
            value = rest.pop()
        elif name in named or name in callee.defaults:
            value = named.pop(name) if name in named else callee.defaults[name]
        else:
            value = m.evaluate(parameter.default, frame) if parameter.default else m.give_up()
        frame.fields[name] = value
    return m.give_up() if rest or named else frame

"""Kotlin's declarations, which need no statement to run before they can be used."""

from dataclasses import replace

from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.values import (
    MISSING,
    Arguments,
    Closure,
    Frame,
    Keywords,
    Object,
    Type,
    Value,
)
from rubric_static.facts import code
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External


def declared(m: State, definitions: list[Definition], receiver: Value) -> Value:
    """The value of a top-level name or a member. One that may change is unknown."""
    if len(definitions) != 1:
        return m.unknown()
    node, scope = definitions[0].node, definitions[0].scope
    if isinstance(node, code.Class):
        cls = class_of(m, node)
        return Object(cls, node.span, cls.fields) if node.kind == "object" else cls
    if isinstance(node, code.EnumEntry) and isinstance(scope.node, code.Class):
        return replace(class_of(m, scope.node).members[node.name], span=m.at)
    frame = Frame(scope, receiver=receiver)
    if isinstance(node, code.Function):
        return Closure(node, frame, receiver=receiver) if node.body else m.unknown()
    if isinstance(receiver, Object) and definitions[0].name in receiver.fields:
        return receiver.fields[definitions[0].name]
    value = definitions[0].value
    return m.evaluate(value, frame) if value else m.unknown()


def class_of(m: State, node: code.Class) -> Type:
    if node not in m.classes:
        cls = m.changing(m.classes)[node] = Type(node, [])
        ancestors = m.symbols.lineage(node)[1:]
        cls.bases += [a if isinstance(a, External) else class_of(m, a) for a in ancestors]
        frame = Frame(m.symbols.scopes.inside[node])
        for entry in node.body:
            if isinstance(entry, code.EnumEntry):
                given = [m.evaluate(a.value, frame) for a in entry.arguments if not a.name]
                named = {a.name: m.evaluate(a.value, frame) for a in entry.arguments if a.name}
                made = construct(m, cls, given, named)
                made.entry, made.span = entry.name, entry.span
                made.fields["ordinal"] = len(cls.members)
                cls.members[entry.name] = made
    return m.classes[node]


def construct(m: State, cls: Type, arguments: Arguments, keywords: Keywords) -> Object:
    parameters = cls.node.parameters
    given = dict(zip((p.name for p in parameters), arguments, strict=False)) | keywords
    made = Object(cls, m.at, given)
    frame = Frame(m.symbols.scopes.inside[cls.node], receiver=made)
    for parameter in parameters:
        if parameter.name not in given:
            default = parameter.default
            given[parameter.name] = m.evaluate(default, frame) if default else m.unknown()
    return made


def member(m: State, owner: Object | Type, name: str) -> Value:
    """`MISSING` where the class does not declare it."""
    cls = owner if isinstance(owner, Type) else owner.cls
    if isinstance(owner, Object) and name in owner.fields:
        return owner.fields[name]
    if isinstance(owner, Object) and owner.entry and name == "name":
        return owner.entry
    if isinstance(owner, Type) and owner.members and name == "entries":
        return list(owner.members.values())
    found = m.symbols.member(cls.node, name) if isinstance(cls, Type) else []
    return declared(m, found, owner) if found else MISSING

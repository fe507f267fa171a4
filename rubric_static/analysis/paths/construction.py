"""Makes instances of the submission's classes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rubric_static.analysis.comparisons import decided, equal
from rubric_static.analysis.driver import SPREAD, Keywords
from rubric_static.analysis.library.effects import effect_of
from rubric_static.analysis.paths.functions import bind, from_spread
from rubric_static.analysis.paths.state import ClassInfo, State
from rubric_static.analysis.tables import table_of
from rubric_static.analysis.texts import ARGUMENTS
from rubric_static.analysis.values import (
    UNDERLYING,
    Code,
    Frame,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Table,
    Unknown,
    Value,
    is_spread,
)
from rubric_static.facts import code
from rubric_static.graphs.binding import constructors_of, fills_only_the_primary
from rubric_static.languages import language_of

VALIDATES = "<validates>"


def construct(state: State, info: ClassInfo, given: Sequence[Value], keywords: Keywords) -> Value:
    if "enum" in info.traits:
        return entry_for(state, info, given[0]) if given and info.entries else state.unknown()
    if "mapping" in info.traits and not given and SPREAD not in keywords:
        return table_of(state, ((Known(state.at, name), v) for name, v in keywords.items()))
    special = state.semantics.special_methods
    if not info.traits.isdisjoint(("opaque", "mapping")) or any(
        info.find(special.get(role, "")) for role in ("new", "getattribute")
    ):
        return state.call(state.unknown(), given, keywords)
    written = [len(one.parameters) for one in constructors_of(info.node)]
    is_generated = language_of(info.node).classes.constructor in info.node.generated
    if is_generated and written and len(given) not in (*written, len(info.node.parameters)):
        return state.call(state.unknown(), given, keywords)
    made = Instance(state.at, info.node, traits=info.traits)
    if "error" in info.traits:
        made.fields[ARGUMENTS] = Items(state.at, list(given), "tuple")
    own = language_of(info.node).classes.constructor in info.value.frame.fields
    if not state.semantics.runs_class_bodies:
        initialise(state, info, made, given, keywords)
    elif "record" in info.traits and not own:
        _fill(state, info, made, given, keywords)
    elif function := constructor(state, info):
        state.call(replace(function, receiver=made), given, keywords)
    elif (given or keywords) and "error" not in info.traits:
        is_foreign = "open" in info.traits
        return state.call(state.unknown(), given, keywords) if is_foreign else state.fail("type")
    return made


def constructor(state: State, info: ClassInfo) -> Code | None:
    found = info.find(language_of(info.node).classes.constructor)
    return found if isinstance(found, Code) else None


def entry_for(state: State, info: ClassInfo, value: Value) -> Value:
    value, special = state.settle(value), state.semantics.special_methods
    if isinstance(value, Instance | Input) and value.cls is info.node:
        return value
    if type(value) is Unknown:
        state.may_fail("value")
        return state.unknown(value)
    for entry in info.entries.values():
        if decided(state, equal(state, entry.fields[special["entry_value"]], value), value):
            state.mark(True)
            return replace(entry, span=value.span if isinstance(value, Known) else state.at)
    state.mark(False)
    if info.find(special["missing"]):
        found = state.call(state.attribute(info.value, special["missing"]), [value])
        if found != Known(state.at, None):
            return found
    return state.fail("value")


def is_computed(member: code.Assign) -> bool:
    """Whether a property is worked out at each read, as one with a getter is."""
    if not member.delegated or not isinstance(member.value, code.Call):
        return member.delegated
    effect = effect_of(member.span.source.language, member.value.name)
    return not (effect and effect.model == "run")


def initialise(
    state: State, info: ClassInfo, made: Instance, given: Sequence[Value], keywords: Keywords
) -> None:
    """Runs a declared class's constructors and initialisers, its base's first."""
    node, members = info.node, info.value.frame
    written = members.fields.get(language_of(node).classes.constructor)
    primary = Code(node.span, node, members, made)
    is_primary = bool(node.parameters) or written is None
    frame = Frame({}, made, members.scope, members)
    is_whole = fills_only_the_primary(node, len(given) + len(keywords))
    if node.parameters and (written is None or is_whole):
        frame, written = bind(state, primary, given, keywords), None
    elif node.parameters:
        frame.fields = {parameter.name: state.unknown() for parameter in node.parameters}
    stored = {field.name for field in node.fields} | (
        frame.fields.keys() if "record" in info.traits else set()
    )
    for name in [name for name in frame.fields if name in stored]:
        state.write(made, name, frame.fields.pop(name))
    calls_base = written and any("super(" in one.span.text for one in constructors_of(node))
    if info.bases and not calls_base:
        passed = [state.evaluate(a.value, frame) for a in node.super_arguments if not a.name]
        named = {a.name: state.evaluate(a.value, frame) for a in node.super_arguments if a.name}
        is_implicit = is_primary and not node.parameters and not node.super_arguments
        initialise(state, info.bases[0], made, given if is_implicit else passed, named)
    for member in node.body:
        if isinstance(member, code.Assign) and "static" not in member.modifiers:
            if not is_computed(member):
                value = state.evaluate(member.value, frame) if member.value else None
                value = Unknown(member.span) if member.is_injected or not value else value
                state.write(made, code.dotted(member.targets[0]), value)
        elif getattr(member, "name", None) == state.semantics.special_methods.get(
            "initialiser", ""
        ):
            assert isinstance(member, code.Function)
            state.call(Code(member.span, member, frame, made), [])
    if isinstance(written, Code):
        state.call(replace(written, receiver=made), given, keywords)


def _fill(
    state: State, info: ClassInfo, made: Instance, given: Sequence[Value], keywords: Keywords
) -> None:
    positional, named, site = list(reversed(given)), dict(keywords), state.at
    others = named.pop(SPREAD, None)
    for name, hint in info.declared_fields.items():
        value = info.find(name)
        settings = value.fields if isinstance(value, Native) and value.kind == "field" else None
        is_taken = not settings or settings.get("init") != Known(site, False)
        is_by_name = settings and settings.get("kw_only") == Known(site, True)
        if is_taken and positional and not is_by_name:
            value = state.unknown(positional[-1]) if is_spread(positional[-1]) else positional.pop()
        elif is_taken and (name in named or others):
            value = named.pop(name) if name in named else from_spread(state, others or made, name)
        elif settings is not None:
            factory = settings.get("default_factory") or settings.get("factory")
            value = state.call(factory, []) if factory else settings.get("default")
        if value is None and is_taken:
            value = state.unknown() if info.node.super_arguments else state.fail("type")
        if value and "coercing" in info.traits:
            value = _coerced(state, info, name, hint, value)
        state.write(made, name, value)
    state.at = site
    if (named and "open" not in info.traits) or (positional and not is_spread(positional[-1])):
        state.fail("type")
    if "tuple" in info.traits:
        made.fields[UNDERLYING] = Items(site, list(made.fields.values()), "tuple")
    finish(state, info, made)


def finish(state: State, info: ClassInfo, made: Instance) -> None:
    """Runs what a record has for after its fields are set."""
    if method := state.special(made, "post_init"):
        state.call(method, [])
    if method := state.special(made, "after_init"):
        state.call(method, [state.absent()])
    for validator in _validators(info, None) if "coercing" in info.traits else ():
        if validator.form:
            state.clobber(made)
        else:
            state.call(validator, [made])


def _validators(info: ClassInfo, field: str | None) -> Iterator[Code]:
    for owner in (*reversed(info.bases), info):
        for member in owner.value.frame.fields.values():
            names = (
                member.own.fields.get(VALIDATES)
                if isinstance(member, Code) and member.own
                else None
            )
            validated = set(names.data or [None]) if isinstance(names, Native) else set()
            if isinstance(member, Code) and (field in validated or (field and "*" in validated)):
                yield member


def _coerced(state: State, info: ClassInfo, name: str, hint: code.TypeRef, value: Value) -> Value:
    """A field's value after its validators, as the class that the field is declared to have."""
    for validator in _validators(info, name):
        more = [state.unknown()] * (len(validator.node.parameters) - 2)
        value = state.call(validator, [info.value, value, *more])
    wanted = state.classes.get(state.symbols.class_of(hint) or info.node)
    if wanted is None or wanted is info or value == Known(state.at, None):
        return value
    if wanted.entries and isinstance(value, Known | Input):
        return entry_for(state, wanted, value)
    return state.unknown(value) if isinstance(value, Table) else value

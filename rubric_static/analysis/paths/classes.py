"""Defines the submission's classes and enums."""

from dataclasses import replace
from functools import partial

from rubric_static.analysis.comparisons import equal
from rubric_static.analysis.paths import construction, members
from rubric_static.analysis.paths.state import ClassInfo, Deferred, State, as_method
from rubric_static.analysis.values import (
    ORDINAL,
    UNDERLYING,
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Unknown,
    Value,
)
from rubric_static.facts import code
from rubric_static.languages import language_of

_FORMS = {"static": "static", "get": "property"}


def declare(state: State, body: code.Body, frame: Frame, is_static: bool) -> None:
    """Enters declarations that need no statement to run. Each is worked out when it is read."""
    for member in body:
        if isinstance(member, code.Function) and member.modifiers >= _FORMS.keys():
            frame.fields[member.name] = Unknown(member.span)
        elif isinstance(member, code.Function) and "set" in member.modifiers:
            frame.fields[members.SETTER + member.name] = Code(member.span, member, frame)
        elif isinstance(member, code.Function) and _is_implemented(member, frame):
            form = next((_FORMS[word] for word in member.modifiers if word in _FORMS), "")
            function = Code(member.span, member, frame, form=form, own=Frame(born=0))
            frame.fields.setdefault(member.name, function)
            first = frame.fields.setdefault(as_method(member.name), function)
            if first is not function and isinstance(first, Code) and first.own:
                known = first.own.fields.setdefault("<overloads>", Native(first.span, "", [first]))
                assert isinstance(known, Native)
                known.data.append(function)
        elif isinstance(member, code.Class):
            frame.fields[member.name] = Deferred(member.span, partial(define, state, member, frame))
        elif isinstance(member, code.Assign) and (name := code.dotted(member.targets[0])):
            if member.value and construction.is_computed(member) and frame.parent:
                getter = code.Lambda(member.span, (), (code.Evaluate(member.span, member.value),))
                frame.fields[name] = Code(member.span, getter, frame, form="property")
            elif member.is_injected:
                frame.fields[name] = Unknown(member.span)
            elif member.value and (is_static or "static" in member.modifiers):
                frame.fields[name] = Deferred(
                    member.span, partial(state.evaluate, member.value, frame)
                )
            elif "static" in member.modifiers:
                frame.fields[name] = Unknown(member.span)


def _is_implemented(function: code.Function, frame: Frame) -> bool:
    return (
        bool(function.body)
        or not frame.parent
        or (language_of(function).scoping.functions_apart and function.span.text.endswith("}"))
    )


def define(state: State, node: code.Class, outer: Frame) -> Value:
    """The class, or the one instance of an `object`."""
    state.at = node.span
    semantics = state.semantics
    frame = Frame(scope=state.symbols.scopes.inside[node], parent=outer)
    info = _with_bases(state, node, frame, outer)
    for argument in node.super_arguments if semantics.runs_class_bodies else ():
        if argument.name == "metaclass" and _trait(state, argument.value.span.text) is None:
            state.at = argument.span
            return members.reflect(state)
    state.classes[node] = info
    if semantics.runs_class_bodies:
        state.execute(node.body, frame)
        if "enum" in info.traits:
            _adopt_assignments(state, info)
        _tell_bases(state, info, outer)
    else:
        declare(state, node.body, frame, is_static=False)
        _build_entries(state, info)
        for block in node.methods:
            if block.name == semantics.special_methods.get("static_initialiser"):
                state.call(Code(block.span, block, frame), [])
    if "anonymous" in node.modifiers:
        # Whoever gets it may call its methods, which can change what they capture.
        state.clobber(*(Code(one.span, one, frame) for one in node.methods))
    if info.find(semantics.special_methods.get("==", "")):
        info.traits |= {"equality"}
    state.at = node.span
    return construction.construct(state, info, [], {}) if node.kind == "object" else info.value


def _trait(state: State, name: str) -> str | None:
    return state.semantics.traits.get(name.rpartition(".")[2])


def _with_bases(state: State, node: code.Class, frame: Frame, outer: Frame) -> ClassInfo:
    bases: list[ClassInfo] = []
    library: list[str] = []
    traits, semantics = {"built"}, state.semantics
    for supertype in node.supertypes:
        base = state.named(supertype.name, supertype, outer) if supertype.name else state.unknown()
        if inherited := state.class_info(base):
            lineage = [inherited, *inherited.bases]
            bases = [earlier for earlier in bases if earlier not in lineage] + lineage
            library += inherited.library_bases
            traits |= inherited.traits
            continue
        library.append(name := base.name if isinstance(base, Symbol) else supertype.name)
        is_error = semantics.class_names.get("exception") in semantics.ancestors.get(name, ())
        trait = _trait(state, name)
        traits.update(("error" if is_error else "open" if trait is None else trait).split())
    words = [*(mark.name for mark in node.annotations), *node.modifiers, node.kind]
    traits.update(trait for word in words for trait in (_trait(state, word) or "").split())
    if any("frozen=True" in mark.span.text for mark in node.annotations):
        traits.add("frozen")
    if node.kind == "enum":
        traits |= {"enum"} if semantics.runs_class_bodies else {"enum", "ordinal"}
    return ClassInfo(Code(node.span, node, frame), node, bases, library, frozenset(traits))


def _tell_bases(state: State, info: ClassInfo, outer: Frame) -> None:
    name = state.semantics.special_methods.get("init_subclass", "")
    if hook := info.bases and info.bases[0].find(name):
        given = info.node.super_arguments
        settings = {one.name: state.evaluate(one.value, outer) for one in given if one.name}
        state.call(hook, [info.value], settings)


def _adopt_assignments(state: State, info: ClassInfo) -> None:
    """Makes entries of the variables in an enum's body."""
    frame, special, number = info.value.frame, state.semantics.special_methods, 0
    assert frame.scope is not None
    for name, value in list(frame.fields.items()):
        if not isinstance(name, str) or name.startswith("_") or isinstance(value, Code):
            continue
        span = state.at = frame.scope.definitions[name][0].node.span
        if isinstance(value, Native) and value.kind == "auto":
            is_usual = "open" not in info.traits and not info.find("_generate_next_value_")
            value = Known(span, name.lower() if "lowercase" in info.traits else number + 1)
            value = value if is_usual else state.unknown()
        number = (
            value.value if isinstance(value, Known) and type(value.value) is int else number + 1
        )
        given = list(value.items) if isinstance(value, Items) and value.kind == "tuple" else [value]
        fields: dict[object, Value] = {}
        if new := info.find(special["new"]):
            made = state.call(new, [info.value, *given])
            fields = made.fields if isinstance(made, Instance) else {special["entry_value"]: made}
        entry = Instance(span, info.node, name, None, fields, info.traits)
        value = fields.setdefault(special["entry_value"], value)
        fields[ORDINAL] = Known(span, len(info.entries))
        if "scalar" in info.traits:
            fields[UNDERLYING] = value
        if initialise := construction.constructor(state, info):
            state.call(replace(initialise, receiver=entry), given)
        earlier = (
            e
            for e in info.entries.values()
            if equal(state, e.fields[special["entry_value"]], value)
        )
        frame.fields[name] = info.entries[name] = next(earlier, entry)


def _build_entries(state: State, info: ClassInfo) -> None:
    frame, number = info.value.frame, -1
    for member in info.node.body:
        if not isinstance(member, code.EnumEntry):
            continue
        state.at = member.span
        entry = Instance(member.span, info.node, member.name, traits=info.traits)
        entry.fields[ORDINAL] = Known(member.span, len(info.entries))
        frame.fields[member.name] = info.entries[member.name] = entry
        given = [state.evaluate(one.value, frame) for one in member.arguments if not one.name]
        named = {one.name: state.evaluate(one.value, frame) for one in member.arguments if one.name}
        if "scalar" in info.traits:
            value = entry.fields[UNDERLYING] = given[0] if given else Known(member.span, number + 1)
            number = (
                value.value if isinstance(value, Known) and type(value.value) is int else number
            )
        else:
            construction.initialise(state, info, entry, given, named)
        for own in member.body:
            if isinstance(own, code.Function):
                method = Code(own.span, own, frame, entry)
                entry.fields[own.name] = entry.fields[as_method(own.name)] = method
            elif isinstance(own, code.Assign) and own.value:
                entry.fields[code.dotted(own.targets[0])] = state.evaluate(own.value, frame)

"""Reads and sets the members of values."""

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import find
from rubric_static.analysis.inputs import CLASS
from rubric_static.analysis.library.constants import lifted
from rubric_static.analysis.library.effects import (
    apply,
    call_method,
    effect_of,
    library_value,
    method_effect,
)
from rubric_static.analysis.operators import store_item
from rubric_static.analysis.paths import construction
from rubric_static.analysis.paths.state import ClassInfo, Deferred, State
from rubric_static.analysis.paths.subtypes import class_name
from rubric_static.analysis.texts import ARGUMENTS
from rubric_static.analysis.values import (
    Code,
    Frame,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    plain,
    tick,
)
from rubric_static.facts import code
from rubric_static.graphs.scopes import scopes
from rubric_static.workspace import Workspace, per_workspace

SETTER = "<setter>"


def declared(state: State, owner: Value, name: str) -> Value | None:
    """A member that the submission gives the value, and not a library."""
    if type(owner) is Known or type(owner) is Symbol:
        return None
    if isinstance(owner, Instance):
        if (found := owner.fields.get(name)) is not None:
            is_stale = state.overwritten and state.overwritten.get(name, 0) > owner.born
            return state.unknown(found) if is_stale and not owner.entry else found
        return _of_class(state, state.classes[owner.cls], name, owner)
    if info := state.class_info(owner):
        return _of_class(state, info, name, None)
    if isinstance(owner, Input):
        return _of_input(state, owner, name)
    if isinstance(owner, Table) and owner.kind == "record":
        entry = find(state, owner, Known(state.at, name))
        return entry and entry[1]
    holder = owner.own if isinstance(owner, Code) else owner
    return holder.fields.get(name) if isinstance(holder, (Frame, Native)) else None


def _of_class(state: State, info: ClassInfo, name: str, receiver: Value | None) -> Value | None:
    if found := info.find(name):
        return bound(state, state.forced(found), info, receiver)
    for member in () if state.semantics.runs_class_bodies else info.node.body:
        if isinstance(member, code.Class) and "companion" in member.modifiers:
            return declared(state, state.forced(info.value.frame.fields[member.name]), name)
    return None


def bound(state: State, found: Value, info: ClassInfo, receiver: Value | None) -> Value:
    """A class's member, as it is reached through an instance or through the class."""
    if isinstance(found, Instance):
        if found.entry and found.cls is info.node:
            return Instance(
                state.at, found.cls, found.entry, None, found.fields, found.traits, born=found.born
            )
        return state.unknown() if state.special(found, "get") else found
    if not isinstance(found, Code) or isinstance(found.node, code.Class):
        return found
    if found.form == "classmethod":
        receiver = info.value
    if receiver is None or found.receiver or found.form == "static":
        return found
    method = Code(found.span, found.node, found.frame, receiver, found.form, found.own)
    return state.call(method, []) if found.form == "property" else method


def _of_input(state: State, owner: Input, name: str) -> Value | None:
    if stored := state.input_fields.fields.get(inputs.part(state, owner, name, name)):
        return stored
    info = state.class_info(state.path.narrowed.get(owner, owner))
    candidates = [owner.cls] if owner.cls else _classes_with(state.workspace).get(name, [])
    if info is None and (owner.cls or (candidates and not owner.viewed)):
        if len(candidates) > 1:
            return state.unknown(owner)
        info = state.class_info(state.class_value(candidates[0]))
    found = info and info.find(name)
    return bound(state, found, info, owner) if info and isinstance(found, Code) else None


@per_workspace
def _classes_with(workspace: Workspace) -> dict[str, list[code.Class]]:
    """By the name of a method. Read from an input of no declared class, it may run that code."""
    found: dict[str, list[code.Class]] = {}
    for cls in scopes(workspace).all(code.Class):
        for method in cls.methods if cls.kind != "enum" else ():
            is_library = effect_of(cls.span.source.language, f"table.{method.name}")
            if not is_library and not method.name.startswith("_"):
                found.setdefault(method.name, []).append(cls)
    return found


def undeclared(state: State, owner: Value, name: str) -> Value:
    """A member that a library gives the value, or that it lacks."""
    language, semantics = state.at.source.language, state.semantics
    is_class = isinstance(owner, Symbol) and owner.name in semantics.ancestors
    is_class |= isinstance(owner, Input) and owner.name == CLASS
    effect = effect_of(language, f"class.{name}") if is_class else None
    if isinstance(owner, Symbol) and effect is None:
        whole = f"{owner.name}.{name}"
        if state.script and whole == semantics.special_methods.get("arguments"):
            return Items(state.at, [Known(state.at, state.script.name)])
        return library_value(state, whole)
    effect = effect or method_effect(state, owner, name)
    if effect and effect.is_property:
        return apply(state, "", effect, [owner], {})
    if isinstance(owner, Input):
        return _part(state, owner, name)
    if isinstance(owner, Unknown):
        return state.unknown(owner, origin=owner.origin and f"{owner.origin}.{name}")
    if isinstance(owner, Native) and owner.kind == "exception" and hasattr(owner.data[1], name):
        return lifted(state, getattr(owner.data[1], name))
    if effect and effect is not effect_of(language, f"{getattr(owner, 'kind', '')}.*"):
        return Native(
            state.at, "function", lambda given, named: call_method(state, owner, name, given, named)
        )
    if isinstance(owner, Known) and owner.value is None:
        return state.fail("null")
    if method := state.special(owner, "getattr"):
        return state.call(method, [Known(state.at, name)])
    return state.fail("member") if _lacks(state, owner, name) else state.unknown(owner)


def _part(state: State, owner: Input, name: str) -> Value:
    above: Input | None = owner
    while above:
        if above.name == name and above.owner:
            return Known(state.at, None)  # One link stands for a whole chain.
        above = above.owner
    found = inputs.part(state, owner, name, name)
    if not owner.cls and owner not in state.path.narrowed:
        state.may_fail("member", given=found)
    return found


def _lacks(state: State, owner: Value, name: str) -> bool:
    if isinstance(owner, Table) and owner.kind == "record":
        return True
    info = state.classes[owner.cls] if isinstance(owner, Instance) else state.class_info(owner)
    if info and (
        "open" in info.traits or name.startswith("__") or "member" not in state.semantics.errors
    ):
        return False
    if isinstance(owner, Native) and owner.kind == "exception" and ARGUMENTS not in owner.fields:
        return False
    bases = info.library_bases if info else []
    names = [base for base in bases if base in state.semantics.ancestors]
    if not info or plain(owner) is not owner:
        names.append(class_name(state, plain(owner)) or "")
    known = [state.semantics.members(base) for base in names]
    return all(members is not None and name not in members for members in known)


def inherited(state: State, receiver: Value, owner: code.Class, name: str) -> Value:
    """`super.name`, in a method of the owner."""
    info = (
        state.classes[receiver.cls]
        if isinstance(receiver, Instance)
        else state.class_info(receiver)
    )
    lineage = [info, *info.bases] if info else []
    later = lineage[next((at + 1 for at, one in enumerate(lineage) if one.node is owner), 0) :]

    def call_base(given: list[Value], named: dict[str, Value]) -> Value:
        if isinstance(receiver, Instance) and later:
            construction.initialise(state, later[0], receiver, given, named)
        elif isinstance(receiver, Instance) and ARGUMENTS in receiver.fields:
            state.write(receiver, ARGUMENTS, Items(state.at, list(given), "tuple"))
        elif isinstance(receiver, Instance) and "record" in receiver.traits:
            for field in state.classes[receiver.cls].declared_fields:
                state.write(receiver, field, named.get(field) or state.unknown())
        return state.absent()

    is_constructor = name == state.symbols.scopes.around[owner].language.classes.constructor
    for ancestor in later if state.semantics.runs_class_bodies or not is_constructor else ():
        if info and (found := ancestor.value.frame.fields.get(name)):
            return bound(state, state.forced(found), info, receiver)
    if state.semantics.runs_class_bodies:
        later = []
    is_hook = name == state.semantics.special_methods.get("init_subclass")
    if is_constructor or is_hook:
        return Native(state.at, "function", call_base)
    return Native(
        state.at, "function", lambda given, _: state.call(state.unknown(), [receiver, *given])
    )


def set_member(state: State, owner: Value, name: str, value: Value, directly: bool = False) -> None:
    owner = state.settle(owner)
    if isinstance(owner, Input):
        state.write(state.input_fields, inputs.part(state, owner, name, name), value)
    elif isinstance(owner, Instance):
        found = state.classes[owner.cls].find(name)
        setter = found.own.fields.get(SETTER) if isinstance(found, Code) and found.own else None
        if not directly and (method := state.special(owner, "setattr")):
            state.call(method, [Known(state.at, name), value])
        elif not directly and "frozen" in owner.traits and "member" in state.semantics.errors:
            state.fail("member")
        elif setter:
            state.call(setter, [owner, value])
        elif declared_setter := _of_class(state, state.classes[owner.cls], SETTER + name, owner):
            state.call(declared_setter, [value])
        elif isinstance(found, Deferred):
            set_member(state, state.classes[owner.cls].value, name, value)
        else:
            state.write(owner, name, value)
    elif isinstance(owner, Code):
        state.write(owner.own or owner.frame, name, value)
    elif isinstance(owner, Native) and owner.kind == "module":
        for module in state.symbols.modules_at(owner.data):
            state.write(state.load(module), name, value)
    elif isinstance(owner, Native):
        state.write(owner, name, value)
    elif isinstance(owner, Table):
        store_item(state, owner, Known(state.at, name), value)
    elif isinstance(owner, Items):
        state.clobber(owner)
    elif isinstance(owner, Unknown) and not owner.origin:
        state.overwritten[name] = tick()
        for held in state.reachable(owner):
            if info := state.class_info(held):
                state.write(info.value.frame, name, state.unknown(value))
            elif isinstance(held, Instance):
                state.write(held, name, state.unknown(value))


def reflect(state: State, *_: Value) -> Value:
    """Code that can reach any variable of its module by name."""
    opaque = state.unknown()
    for module, frame in list(state.modules.items()):
        for name, value in list(frame.fields.items()) if module.source is state.at.source else ():
            if not isinstance(value, Symbol) and not str(name).startswith("__"):
                state.clobber(*[value] if not isinstance(value, Code) else [])
                state.write(frame, name, opaque)
    return opaque

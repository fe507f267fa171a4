"""Modules, and the variables in them and in calls."""

import posixpath
from collections.abc import Sequence
from functools import partial

from rubric_static.analysis.library.effects import library_value
from rubric_static.analysis.library.files import ROOT
from rubric_static.analysis.paths import classes, members
from rubric_static.analysis.paths.slicing import can_wait
from rubric_static.analysis.paths.state import Deferred, State
from rubric_static.analysis.values import (
    Code,
    Frame,
    Input,
    Instance,
    Known,
    Native,
    Unknown,
    Value,
)
from rubric_static.facts import code
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import External, LocalModule, Target

_MAIN = "__main__"


def load(state: State, module: code.Module) -> Frame:
    """A module's variables, after whatever has to run first."""
    if module not in state.modules:
        state.modules[module] = Frame(scope=state.symbols.scopes.of_module[module], born=0)
    frame = state.modules[module]
    if module in state.loaded.fields:
        return frame
    assert frame.scope is not None
    at, whole = getattr(state, "at", None), module.source.whole()
    state.at = whole
    if module.damage or module.source.incomplete:
        place = module.damage[0] if module.damage else module.source.label
        opaque = Unknown(whole, f"the code at {place} was not understood")
        frame.fields = dict.fromkeys(frame.scope.definitions, opaque)
        state.loaded.fields[module] = opaque
    elif state.semantics.runs_top_level:
        state.write(state.loaded, module, Known(whole, True))
        _run(state, module, frame)
    else:
        state.loaded.fields[module] = Known(whole, True)
        classes.declare(state, module.body, frame, is_static=True)
    state.at = at or whole
    return frame


def _run(state: State, module: code.Module, frame: Frame) -> None:
    source, special = module.source, state.semantics.special_methods
    dotted = source.name.rpartition(".")[0].replace("/", ".").removeprefix("src.")
    own = {
        "module": _MAIN if source is state.script else dotted or "imported",
        "file": posixpath.join(ROOT, source.name or "unnamed"),
        "package": dotted.rpartition(".")[0],
    }
    for role in own.keys() & special.keys():
        frame.fields[special[role]] = Known(state.at, own[role])
    for statement in module.body:
        # A script is followed whole, since any line of it can fail.
        if state.script is None and can_wait(statement, frame):
            assert isinstance(statement, code.Assign) and statement.value
            later = Deferred(statement.span, partial(state.evaluate, statement.value, frame))
            state.write(frame, code.dotted(statement.targets[0]), later)
        else:
            state.execute((statement,), frame)


def bind_import(state: State, statement: code.Import, frame: Frame) -> Value:
    modules = state.symbols.modules_loaded_by(statement)
    frames = [load(state, module) for module in modules]
    name = statement.alias or statement.name or statement.module.partition(".")[0]
    state.at = statement.span
    if not modules and statement.module.partition(".")[0] not in state.semantics.standard_modules:
        state.may_fail("import")
    if name == "*":
        for key, value in list(frames[-1].fields.items()) if frames else ():
            if not str(key).startswith("_"):
                state.write(frame, key, value)
    elif targets := state.symbols.imported(statement):
        state.write(frame, name, value_of(state, targets, frame))
    else:
        words = (statement.name or "", "import *", "__getattr__", "globals()")
        is_absent = modules and not any(
            module.elisions or any(word in module.source.text for word in words)
            for module in modules
        )
        if is_absent and "import" in state.semantics.errors:
            state.fail("import")
        state.write(frame, name, state.unknown())
    return state.absent()


def export(state: State, statement: code.Export, frame: Frame) -> Value:
    if isinstance(statement.value, code.Expr):
        state.write(frame, statement, state.evaluate(statement.value, frame))
    return state.absent()


def variable(state: State, name: str, at: code.Node, frame: Frame) -> Value:
    holder: Frame | None = frame
    while holder:
        if found := holder.fields.get(name):
            return state.forced(found) if type(found) is Deferred else found
        if holder.receiver and holder.scope:
            rules = holder.scope.language.scoping
            if name in rules.self_names:
                return state.unknown() if _is_outer_this(state, at) else holder.receiver
            if rules.implicit_receiver and (
                found := members.declared(state, holder.receiver, name)
            ):
                return found
            if isinstance(holder.receiver, Input) and _is_own_field(state, name, at):
                return state.attribute(holder.receiver, name)
        holder = holder.parent
    if found := state.library_names.get(at):
        return found
    if at not in state.symbols.scopes.around:
        return state.unknown()
    targets = state.symbols.lookup(name, at)
    builtins = state.semantics.builtins
    if builtins and name not in builtins and targets == [External(name)]:
        top = state.symbols.scopes.of_module[state.symbols.scopes.around[at].module]
        if not state.symbols.visible(name, at):
            is_hidden = "*" in top.definitions or at.span.source.fenced
            return state.unknown() if is_hidden else state.fail("name")
    found = state.forced(value_of(state, targets, frame))
    if type(at) is code.Name and targets == [External(name)]:
        state.library_names[at] = found
    return found


def _is_outer_this(state: State, at: code.Node) -> bool:
    label = at.label if isinstance(at, code.Name) else None
    around = state.symbols.scopes.ancestors(at) if label else ()
    return label in [one.name for one in around if isinstance(one, code.Class)][1:]


def _is_own_field(state: State, name: str, at: code.Node) -> bool:
    found = state.symbols.visible(name, at) if at in state.symbols.scopes.around else []
    if not found or not isinstance(found[0].scope.node, code.Class):
        return False
    modifiers = getattr(found[0].node, "modifiers", ())
    is_stored = any(field.name == name for field in found[0].scope.node.fields)
    return (
        is_stored
        and "static" not in modifiers
        and found[0].scope.language.scoping.implicit_receiver
    )


def module_member(state: State, module: Native, name: str) -> Value:
    for found in state.symbols.modules_at(module.data):
        if value := load(state, found).fields.get(name):
            return state.forced(value)
    return state.forced(value_of(state, state.symbols.inside(module.data, name), None))


def value_of(state: State, targets: Sequence[Target], frame: Frame | None) -> Value:
    places = {target.scope if isinstance(target, Definition) else target for target in targets}
    if len(places) != 1:
        return state.unknown()
    target = targets[-1]
    if isinstance(target, External):
        return library_value(state, target.name)
    if isinstance(target, LocalModule):
        return Native(state.at, "module", target)
    return defined(state, target, frame, is_only=len(targets) == 1)


def defined(
    state: State, definition: Definition, frame: Frame | None = None, is_only: bool = True
) -> Value:
    """The value of a declaration that no running call holds."""
    scope, node = definition.scope, definition.node
    if scope.node is None:
        frame = load(state, scope.module)
        is_variable = not isinstance(node, code.Export) and not getattr(node, "owner", None)
        if found := frame.fields.get(definition.name if is_variable else node):
            return found
    elif isinstance(scope.node, code.Class):
        return state.attribute(class_value(state, scope.node), definition.name)
    if isinstance(node, code.Function) and frame and not state.semantics.runs_class_bodies:
        return Code(node.span, node, frame)  # It is hoisted.
    # A call that is followed apart from its function has the settings that it is written with.
    value = node.default if isinstance(node, code.Parameter) else definition.value
    is_plain = definition.kind in ("variable", "parameter") and not definition.position
    if (
        value
        and is_only
        and is_plain
        and scope.node
        and node not in state.active
        and not state.entered
    ):
        state.active.append(node)
        try:
            return state.evaluate(value, Frame(scope=scope))
        finally:
            state.active.pop()
    return state.unknown()


def class_value(state: State, node: code.Class) -> Value:
    if node in state.classes and node.kind != "object":
        return state.classes[node].value
    found = state.symbols.scopes.around[node].definitions.get(node.name)
    return state.forced(defined(state, found[-1])) if found else state.unknown()


def store(state: State, name: str, value: Value, at: code.Node, frame: Frame) -> None:
    """Sets a variable that is not being declared."""
    holder: Frame | None = frame
    while holder and holder.scope:
        rules = holder.scope.language.scoping
        is_local = rules.locals == "function" and name in holder.scope.definitions
        if is_local or name in holder.fields:
            return state.write(holder, name, value)
        owner = holder.receiver
        if rules.implicit_receiver and isinstance(owner, Instance) and name in owner.fields:
            return members.set_member(state, owner, name, value)
        holder = holder.parent
    for target in state.symbols.lookup(name, at) if at in state.symbols.scopes.around else ():
        if isinstance(target, Definition) and target.scope.node is None:
            return state.write(load(state, target.scope.module), name, value)
        if isinstance(target, Definition) and isinstance(target.scope.node, code.Class):
            return members.set_member(state, class_value(state, target.scope.node), name, value)
    return state.write(frame, name, value)

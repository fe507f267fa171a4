"""Ties the rules together: modules, attributes and calls."""

from collections.abc import Sequence

from rubric_static.analysis.symbolic import (
    expressions,
    kotlin_library,
    kotlin_objects,
    methods,
    objects,
    python_library,
    statements,
)
from rubric_static.analysis.symbolic.assignment import bind, passed
from rubric_static.analysis.symbolic.matching import special
from rubric_static.analysis.symbolic.names import OuterNames
from rubric_static.analysis.symbolic.python_packages import CONSTANTS
from rubric_static.analysis.symbolic.state import Invocation, State
from rubric_static.analysis.symbolic.statements import Jumped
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
    Thrown,
    Type,
    Unknown,
    Value,
    builtin_class,
    plain,
)
from rubric_static.facts import code
from rubric_static.graphs.gaps import elisions
from rubric_static.graphs.symbols import External, LocalModule, symbols
from rubric_static.workspace import Workspace, per_workspace

_DEEPEST_CALL = 25


class Machine(State):
    def __init__(self, workspace: Workspace, steps: int, catch_alls: Sequence[str] = ()) -> None:
        super().__init__(symbols(workspace), steps, catch_alls)
        self.stays_in_script = False
        """Calls from the script to other files are noted, but not followed."""
        self._workspace = workspace
        self._depth = 0
        self._names = OuterNames(self)
        self._generators = _generators(workspace)

    def evaluate(self, expr: code.Expr, frame: Frame) -> Value:
        self.steps -= 1
        self.at = expr.span
        value = expressions.RULES[type(expr)](self, expr, frame)
        if type(value) is Input:
            return self.path.equals.get(value, value)
        return Unknown(expr.span, (value,)) if self.spoiled and id(value) in self.spoiled else value

    def execute(self, body: code.Body, frame: Frame) -> Value:
        value = None
        for statement in body:
            self.spend()
            self.at = statement.span
            rule = statements.RULES.get(type(statement))
            value = rule(self, statement, frame) if rule else None
        return value

    def load(self, module: code.Module) -> Frame:
        if module.source not in self.modules:
            frame = Frame(self.symbols.scopes.of_module[module])
            self.changing(self.modules)[module.source] = frame
            if module.damage or module.source.incomplete:
                place = module.damage[0] if module.damage else module.source.label
                raise Lost(f"the code at {place} was not understood")
            if module.source.language == "python":
                self.execute(module.body, frame)
        return self.modules[module.source]

    def named(self, name: str, at: code.Node, frame: Frame) -> Value:
        first, *rest = name.split(".")
        value = self.variable(first, at, frame)
        for part in rest:
            value = self.attribute(value, part)
        return value

    def variable(self, name: str, at: code.Node, frame: Frame) -> Value:
        return frame.fields[name] if name in frame.fields else self._names.value(name, at, frame)

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, External):
            if owner.name == "sys" and name == "argv" and self.script:
                return [self.script.name]
            if name == "__mro__" and (builtin := builtin_class(owner)):
                return objects.ancestry(builtin)
            is_class_name = name == "__name__" and "." not in owner.name
            whole = f"{owner.name}.{name}"
            return owner.name if is_class_name else CONSTANTS.get(whole, External(whole))
        if isinstance(owner, Unknown):
            return self.unknown(owner)
        if isinstance(owner, LocalModule):
            return self._names.first_value(self.symbols.inside(owner, name))
        if isinstance(owner, Input):
            return objects.of_input(self, owner, name)
        if self.at.source.language == "kotlin":
            found = (
                kotlin_objects.member(self, owner, name)
                if isinstance(owner, Object | Type)
                else MISSING
            )
            return kotlin_library.property_of(self, owner, name) if found is MISSING else found
        if isinstance(owner, Type):
            return objects.of_class(self, owner, name)
        if isinstance(owner, Native):
            return owner.fields.get(name) or self.unknown()
        if isinstance(owner, Closure):
            is_named = name == "__name__" and isinstance(owner.node, code.Function)
            return getattr(owner.node, "name", "") if is_named else self.unknown()
        if isinstance(owner, Object):
            is_text_method = isinstance(plain(owner), str) and name[0] != "_" and hasattr(str, name)
            if not is_text_method or name in owner.fields or special(self, owner, name):
                return objects.of_object(self, owner, name)
        if owner is None or (isinstance(owner, str) and not hasattr(str, name)):
            self.throw("AttributeError")
        if name == "__class__":
            return python_library.call(self, "type", [owner], {})
        if name == "pattern" and hasattr(owner, "pattern"):
            return owner.pattern
        return Native(lambda given, named: methods.method(self, plain(owner), name, given, named))

    def is_method_name(self, name: str) -> bool:
        return name in _method_names(self._workspace)

    def is_mapping(self, expr: code.Expr) -> bool:
        return expr.span.text in _mapping_names(self._workspace)

    def call(self, callee: Value, arguments: Arguments, keywords: Keywords | None = None) -> Value:
        keywords = keywords or {}
        is_python = self.at.source.language == "python"
        if isinstance(callee, Closure):
            return self._enter(callee, arguments, keywords)
        if isinstance(callee, Type):
            construct = objects.construct if is_python else kotlin_objects.construct
            return self.modelled(construct, callee, arguments, keywords)
        if isinstance(callee, Native):
            return self.modelled(lambda _: callee.apply(arguments, keywords))
        if isinstance(callee, External) and is_python:
            return self.modelled(python_library.call, callee.name, arguments, keywords)
        if isinstance(callee, External):
            return self.modelled(kotlin_library.call, callee.name, arguments)
        if method := special(self, callee, "__call__"):
            return self.call(method, arguments, keywords)
        self.path.risks.append(("doubt", self.at))
        self.spoil(*arguments, *keywords.values())
        return self.unknown(callee, *arguments, *keywords.values())

    def _enter(self, callee: Closure, arguments: Arguments, keywords: Keywords) -> Value:
        node, path = callee.node, self.path
        if self._depth >= _DEEPEST_CALL:
            self.give_up()
        if node.span.source.fenced and (left_out := elisions(self._workspace).get(node)):
            raise Lost(f"something is left out at {left_out[0]}")
        frame = bind(self, callee, arguments, keywords)
        frame.yielded = [] if node in self._generators else None
        given = passed(self, callee, arguments, keywords) if self.script else []
        record = Invocation(node, self.at, given, frame.fields, self._depth, len(path.marks))
        path.invocations.append(record)
        if self.stays_in_script and record.leaves(self.script):
            record.result = self.unknown()
            return record.result
        self._depth += 1
        try:
            record.result = self._result(node, frame)
        except Thrown as thrown:
            record.result = thrown
            raise
        finally:
            self._depth -= 1
            record.last_mark, record.outputs_before = len(path.marks), len(path.outputs)
        self.at = record.site
        return record.result

    def _result(self, node: code.Function | code.Lambda, frame: Frame) -> Value:
        try:
            last = self.execute(node.body, frame)
            value = last if isinstance(node, code.Lambda) else None
        except Jumped as jumped:
            if isinstance(jumped.statement, code.Jump):
                self.give_up()
            if isinstance(node, code.Lambda) and not jumped.statement.label:
                raise
            value = jumped.value
        return value if frame.yielded is None else iter(frame.yielded)


@per_workspace
def _generators(workspace: Workspace) -> set[code.Function | None]:
    index = symbols(workspace).scopes
    yields = (node for node in index.all(code.Operation) if node.operator.startswith("yield"))
    return {index.enclosing(node, code.Function) for node in yields}


@per_workspace
def _mapping_names(workspace: Workspace) -> set[str]:
    """Where an input goes by such a name, `in` asks for a key and not for a piece of text."""
    index = symbols(workspace).scopes
    items = (node for node in index.all(code.Index) if not isinstance(node.index, code.Operation))
    reads = (call.receiver for call in index.all(code.Call) if call.name == "get")
    names = {code.dotted(expr) or "" for expr in (*(node.target for node in items), *reads) if expr}
    hints = ((p.name, p.type.name.lower()) for p in index.all(code.Parameter) if p.type)
    return names | {name for name, hint in hints if hint.endswith(("dict", "mapping"))}


@per_workspace
def _method_names(workspace: Workspace) -> set[str]:
    """Read from an input of no declared class, such a name may run the submission's code."""
    classes = symbols(workspace).scopes.all(code.Class)
    return {method.name for cls in classes for method in cls.methods} - {"get"}

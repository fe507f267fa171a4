"""The value of a name that the running function does not hold itself."""

import builtins
from collections.abc import Sequence

from rubric_static.analysis.symbolic import kotlin_objects
from rubric_static.analysis.symbolic.python_packages import CONSTANTS
from rubric_static.analysis.symbolic.state import State
from rubric_static.analysis.symbolic.values import MISSING, Frame, Lost, Value
from rubric_static.facts import code
from rubric_static.graphs.scopes import Definition, Scope
from rubric_static.graphs.symbols import External, Target

_MODULE_VARIABLES = ("__file__", "__doc__", "__package__", "__spec__")


class OuterNames:
    def __init__(self, state: State) -> None:
        self._state = state
        self._targets: dict[tuple[str, Scope], list[Target]] = {}

    def value(self, name: str, at: code.Node, frame: Frame) -> Value:
        holder = frame.parent
        while holder:
            # Only a class's own body, and a comprehension in it, see the class's variables.
            if name in holder.fields and (
                not isinstance(holder.scope.node, code.Class)
                or (holder is frame.parent and isinstance(frame.scope.node, code.Comprehension))
            ):
                return holder.fields[name]
            holder = holder.parent
        if frame.scope.module.source.language != "python":
            return self._kotlin_variable(name, at, frame)
        if name == "__name__":
            return "__main__" if frame.scope.module.source is self._state.script else "imported"
        key = (name, self._state.symbols.scopes.around[at])
        if (targets := self._targets.get(key)) is None:
            targets = self._targets[key] = self._outside(name, at, frame)
        return self.first_value(targets) if targets else self._state.unknown()

    def _outside(self, name: str, at: code.Node, frame: Frame) -> list[Target]:
        """What a name that no frame holds refers to. Empty if that is not known."""
        targets = [] if name in _MODULE_VARIABLES else self._state.symbols.lookup(name, at)
        is_undeclared = targets == [External(name)] and not self._state.symbols.visible(name, at)
        if is_undeclared and not hasattr(builtins, name):
            if "*" in self._state.symbols.scopes.of_module[frame.scope.module].definitions:
                return []
            raise Lost(f"{name} at {at.span} is not defined")
        return targets

    def first_value(self, targets: Sequence[Target]) -> Value:
        for target in targets:
            if isinstance(target, External):
                return CONSTANTS.get(target.name, target)
            if not isinstance(target, Definition):
                return target
            if target.scope.node is None:
                fields = self._state.load(target.scope.module).fields
                if target.name in fields:
                    return fields[target.name]
        return self._state.give_up()

    def _kotlin_variable(self, name: str, at: code.Node, frame: Frame) -> Value:
        if name == "this":
            return self._state.unknown() if frame.receiver is MISSING else frame.receiver
        targets = self._state.symbols.lookup(name, at)
        definitions = [target for target in targets if isinstance(target, Definition)]
        if not definitions:
            return targets[0] if targets else self._state.unknown()
        self._state.load(definitions[0].scope.module)
        return kotlin_objects.declared(self._state, definitions, frame.receiver)

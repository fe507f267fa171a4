"""What a variable or a field holds, where it is only ever given one thing."""

from collections import defaultdict
from functools import cached_property

from rubric_static.facts import code
from rubric_static.facts.code import Assign, Attribute, Class, Constant, Expr, Name
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import Symbols, Target

MOST_ALIASES = 8


class Aliases:
    def __init__(self, names: Symbols) -> None:
        self._symbols = names

    def unaliased(self, expr: Expr) -> Expr:
        """`g` where the expression is `f` and `f = g`."""
        for _ in range(MOST_ALIASES):
            held = self.held(expr)
            if not isinstance(held, Name | Attribute | code.Index):
                break
            expr = held
        return expr

    def targets(self, expr: Expr, budget: int = MOST_ALIASES) -> list[Target]:
        """Resolved through variables too: `http.get` after `http = requests`."""
        expr = self.unaliased(expr)
        found = self._symbols.resolve(expr)
        if found or not budget or not isinstance(expr, Attribute):
            return found
        holders = self.targets(expr.target, budget - 1)
        return [target for holder in holders for target in self._symbols.inside(holder, expr.name)]

    def held(self, expr: Expr) -> Expr | None:
        if isinstance(expr, code.Index):
            return self._item(expr)
        match self._symbols.resolve(expr):
            case [Definition(kind="variable", position=(), value=value) as only]:
                return None if self._is_also_written(only) else value
            case [] if isinstance(expr, Attribute) and (owner := self.self_class(expr.target)):
                values = self.field_values(owner, expr.name)
                return values[0] if len(values) == 1 else None
        return None

    def _is_also_written(self, variable: Definition) -> bool:
        """Whether `owner.name = ...` may replace a member or a top-level variable."""
        writes = self._written_fields.get(variable.name, {})
        if isinstance(variable.scope.node, Class):
            return bool(writes)
        return variable.scope.node is None and None in writes

    def self_class(self, expr: Expr) -> Class | None:
        """The class of a parameter that binds the instance, or of the class's own `this`."""
        if not isinstance(expr, Name) or expr not in self._symbols.scopes.around:
            return None
        index = self._symbols.scopes
        for definition in self._symbols.visible(expr.name, expr)[:1]:
            node, method = definition.node, definition.scope.node
            if isinstance(node, code.Parameter) and isinstance(method, code.Function):
                return self._symbols.owner_of(method) if node.binds_self else None
        is_self = expr.name in index.around[expr].language.scoping.self_names
        return index.enclosing(expr, Class) if is_self else None

    def field_values(self, cls: Class, name: str) -> list[Expr]:
        """All that an instance's field is given, but for null. Nothing if that cannot be told."""
        writes = self._written_fields.get(name, {})
        declared = self._symbols.member(cls, name)
        if None in writes or any(d.kind != "variable" or d.position for d in declared):
            return []
        lineage = self._symbols.lineage(cls)
        values = [d.value for d in declared if d.value]
        values += [v for base in lineage if isinstance(base, Class) for v in writes.get(base, ())]
        if name in self._written_below.get(cls, ()):
            return []
        return [v for v in values if not (isinstance(v, Constant) and v.value is None)]

    @cached_property
    def _written_fields(self) -> dict[str, dict[Class | None, list[Expr]]]:
        """By name, then by the class that writes its own field; under None, all other writes."""
        found: defaultdict[str, dict[Class | None, list[Expr]]] = defaultdict(dict)
        for node in self._symbols.scopes.all(Assign):
            for whole in node.targets if node.value else ():
                for target in whole.items if isinstance(whole, code.Collection) else (whole,):
                    if isinstance(target, Attribute):
                        is_plain = target is whole and node.operator == "="
                        value = (is_plain and node.value) or code.Opaque(node.span)
                        owner = self.self_class(target.target)
                        found[target.name].setdefault(owner, []).append(value)
        return found

    @cached_property
    def _written_below(self) -> dict[object, set[str]]:
        """For each class, the fields that its subclasses declare or write."""
        written: defaultdict[Class | None, set[str]] = defaultdict(set)
        for name, writes in self._written_fields.items():
            for owner in writes:
                written[owner].add(name)
        found: defaultdict[object, set[str]] = defaultdict(set)
        for cls in self._symbols.scopes.all(Class):
            for base in self._symbols.lineage(cls)[1:]:
                found[base].update(written[cls], self._symbols.scopes.inside[cls].definitions)
        return found

    def _item(self, expr: code.Index) -> Expr | None:
        """An item of a literal that nothing can change."""
        table, key = expr.target, expr.index
        if not isinstance(table, Name) or not isinstance(key, Constant):
            return None
        match self.held(table):
            case code.Collection(items=items) if type(key.value) is int and key.value >= 0:
                before = items[: key.value + 1]
                is_placed = len(before) > key.value and code.Spread not in map(type, before)
                found = before[-1] if is_placed else None
            case code.Dictionary(entries=entries):
                known = {e.key.value: e.value for e in entries if isinstance(e.key, Constant)}
                found = known.get(key.value) if len(known) == len(entries) else None
            case _:
                return None
        return found if table.name not in self._changeable else None

    @cached_property
    def _changeable(self) -> set[str]:
        """The names that are used in any way but to be assigned, or to have an item read."""
        index = self._symbols.scopes
        found = {attribute.name for attribute in index.all(Attribute)}
        found.update(node.name for node in index.all(code.Import) if node.name)
        for name in index.all(Name):
            user = index.parent.get(name)
            if isinstance(user, code.Index):
                above = index.parent.get(user)
                is_read = isinstance(above, code.Call | code.Argument | Attribute | code.Return)
                is_harmless = is_read or (isinstance(above, Assign) and above.value is user)
            else:
                is_harmless = isinstance(user, Assign) and name in user.targets
            if not is_harmless:
                found.add(name.name)
        return found

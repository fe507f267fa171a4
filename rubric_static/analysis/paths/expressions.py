"""The value of each kind of expression."""

from collections.abc import Iterator, Sequence
from functools import partial

from rubric_static.analysis import operators, texts
from rubric_static.analysis.comparisons import iterate
from rubric_static.analysis.library.mappings import fill
from rubric_static.analysis.paths import call_sites
from rubric_static.analysis.paths.assignment import assign
from rubric_static.analysis.paths.conditions import operation, test
from rubric_static.analysis.paths.functions import closure
from rubric_static.analysis.paths.state import State, Step
from rubric_static.analysis.tables import collection, put
from rubric_static.analysis.values import (
    Frame,
    Input,
    Items,
    Known,
    Native,
    Table,
    Unknown,
    Value,
    any_number_of,
    is_spread,
    lost,
)
from rubric_static.facts import code
from rubric_static.languages.semantics import ANY_ERROR


def _index(state: State, expr: code.Index, frame: Frame) -> Value:
    container, key = state.evaluate(expr.target, frame), state.evaluate(expr.index, frame)
    state.at = expr.span
    found = state.apart((container, key), operators.subscript, state, container, key)
    return state.input_fields.fields.get(found, found) if type(found) is Input else found


def _collection(state: State, expr: code.Collection, frame: Frame) -> Value:
    items = list(call_sites.items_of(state, expr.items, frame))
    state.at = expr.span
    return collection(state, items, expr.kind)


def _dictionary(state: State, expr: code.Dictionary, frame: Frame) -> Value:
    table = Table(expr.span, kind="record" if state.semantics.dictionaries_are_objects else "table")
    for entry in expr.entries:
        if not isinstance(entry, code.Entry):
            fill(state, table, lost(state.evaluate(entry, frame)))
        elif entry.key is None:
            fill(state, table, state.evaluate(entry.value, frame))
        else:
            key, value = state.evaluate(entry.key, frame), state.evaluate(entry.value, frame)
            key = state.settle(key)
            (operators.store_item if type(key) is Unknown else put)(state, table, key, value)
    return table


def _comprehension(state: State, expr: code.Comprehension, frame: Frame) -> Value:
    def produced(inner: Frame, clauses: Sequence[code.Clause], whole: Value) -> Iterator[Value]:
        clause, *later = clauses
        for item in iterate(state, whole):
            if is_spread(item):
                state.repeatedly(partial(listed, inner, clauses, state.unknown(item)), item)
                yield item
                continue
            assign(state, clause.target, item, inner, declares=True)
            doubt = _filtered(state, clause.conditions, inner)
            if doubt is None and later:
                yield from produced(inner, later, state.evaluate(later[0].iterable, inner))
            elif doubt is None:
                key = expr.key and state.evaluate(expr.key, inner)
                value = state.evaluate(expr.element, inner)
                yield Items(expr.span, [key, value], "tuple") if key else value
            elif isinstance(doubt, Unknown):
                yield any_number_of(doubt)

    def listed(inner: Frame, clauses: Sequence[code.Clause], *whole: Value) -> Value:
        return Items(expr.span, list(produced(inner, clauses, Items(expr.span, whole))))

    if not expr.clauses:
        return state.unknown()
    first, scope = (
        state.evaluate(expr.clauses[0].iterable, frame),
        state.symbols.scopes.inside[expr],
    )
    if expr.kind == "generator":
        return Native(
            expr.span, "lazy", lambda: produced(Frame({}, None, scope, frame), expr.clauses, first)
        )
    items = list(produced(Frame({}, None, scope, frame), expr.clauses, first))
    state.at = expr.span
    if expr.kind != "dict":
        return collection(state, items, expr.kind)
    fill(state, table := Table(expr.span), Items(expr.span, items))
    return table


def _filtered(state: State, conditions: Sequence[code.Expr], frame: Frame) -> Value | None:
    """None where they all hold; else the opaque value that hides it, or the false one."""
    for condition in conditions:
        answer = state.joining(lambda s, c, f: Known(c.span, test(s, c, f)), condition, frame)
        if type(answer) is not Known:
            return state.unknown(answer)
        if not answer.value:
            return answer
    return None


def _conditional(state: State, expr: code.Conditional, frame: Frame) -> Value:
    return state.evaluate(expr.then if test(state, expr.test, frame) else expr.otherwise, frame)


def _template(state: State, expr: code.Template, frame: Frame) -> Value:
    pieces = [state.evaluate(part, frame) for part in expr.parts]
    state.at = expr.span
    return texts.concatenated(state, pieces)


def _opaque(state: State, expr: code.Opaque | code.Spread, frame: Frame) -> Value:
    parts = []
    for part in code.children(expr):
        if isinstance(part, code.Expr):
            parts.append(state.evaluate(part, frame))
        elif isinstance(part, code.Stmt):
            state.repeatedly(partial(state.block, (part,), frame), Unknown(expr.span))
    state.at = expr.span
    state.clobber(*parts)
    state.may_raise(*[ANY_ERROR] if parts else [])
    return state.unknown(*parts)


RULES: dict[type[code.Expr], Step] = {
    code.Attribute: call_sites.attribute,
    code.Block: lambda state, expr, frame: state.block(expr.body, frame),
    code.Call: call_sites.call,
    code.Collection: _collection,
    code.Comprehension: _comprehension,
    code.Conditional: _conditional,
    code.Dictionary: _dictionary,
    code.Elided: lambda state, expr, frame: Unknown(expr.span, f"code is left out at {expr.span}"),
    code.Index: _index,
    code.Lambda: closure,
    code.Opaque: _opaque,
    code.Operation: operation,
    code.Spread: _opaque,
    code.Template: _template,
}

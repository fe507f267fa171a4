"""Runs a step under each answer to its guesses, and merges what the runs did."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from rubric_static.analysis.driver import Abrupt, Thrown
from rubric_static.analysis.forks import Guesses, Question
from rubric_static.analysis.paths.state import Endless, Event, Jumped, State
from rubric_static.analysis.values import (
    Choice,
    Code,
    Frame,
    Instance,
    Items,
    Known,
    Mutable,
    Symbol,
    Table,
    Unknown,
    Value,
    any_number_of,
    is_spread,
    options,
)

_MOST_RUNS = 16
_MOST_OPTIONS = 8
Outcome = Value | Abrupt


class _Run(Struct):
    outcome: Outcome
    cells: dict[Hashable, tuple[Any, Hashable, Any]]
    """Each changed holder and key, with what it ended up holding."""
    events: list[Event]


def join(
    state: State,
    again: Callable[[Guesses], Outcome],
    outcome: Outcome,
    guesses: Guesses,
    since: tuple[int, int],
    widens: bool = False,
) -> Value:
    """Finishes a step whose first run made guesses. `since` is a journal length and a tick."""
    cause, site = state.unknown(guesses.causes[0]), guesses.sites[0]
    runs = [_undone(state, outcome, *since)]
    pending, turned = deque(guesses.alternatives()), set()
    while pending:
        place, plan = pending.popleft()
        if len(runs) >= _MOST_RUNS and place in turned:
            widens = True
            continue
        turned.add(place)
        guesses = Guesses(plan)
        runs.append(_undone(state, again(guesses), *since))
        pending += guesses.alternatives()
    state.at = site
    chosen = _chosen(state, runs, cause)
    _merge(state, chosen, cause, widens)
    first = chosen[0].outcome
    if isinstance(first, Thrown | Endless):
        raise first
    values = [
        getattr(r.outcome, "value", None) if isinstance(first, Jumped) else r.outcome
        for r in chosen
    ]
    value = joined(state, [one for one in values if isinstance(one, Value)], cause, widens)
    if isinstance(first, Jumped):
        raise Jumped(first.kind, value, first.call)
    return value


def _undone(state: State, outcome: Outcome, start: int, born: int) -> _Run:
    changes = state.changes_since(start, born)
    run = _Run(outcome, {}, [event for holder, _, event in changes if holder is None])
    state.spend(len(changes) // 4)
    for holder, key, _ in changes:
        if type(holder) is Items and id(holder) not in run.cells:
            run.cells[id(holder)] = (holder, None, list(holder.items))
        elif holder is not None and type(holder) is not Items:
            run.cells[id(holder.fields), key] = (holder, key, holder.fields.get(key))
    state.undo(start, changes)
    return run


def _chosen(state: State, runs: list[_Run], cause: Unknown) -> list[_Run]:
    """The runs that end alike. Between different endings, something further out has to guess."""
    groups: dict[Hashable, list[_Run]] = {}
    for run in sorted(runs, key=lambda run: isinstance(run.outcome, Thrown)):
        match run.outcome:
            case Thrown() as thrown:
                groups.setdefault(thrown.name, []).append(run)
            case Jumped() as jumped:
                groups.setdefault((jumped.kind, jumped.call), []).append(run)
            case Value():
                groups.setdefault(None, []).append(run)
    usual, *others = list(groups.values()) or [runs]
    for group in others:
        state.divergences += 1
        outcome = group[0].outcome
        asked = state.boundary
        if isinstance(outcome, Thrown):
            asked = state.guards[-1].guesses if state.guards else None
            if asked is None and state.is_lenient:
                state.unmodelled.append(cause.span)
                continue
        if asked and asked.next(state.at, cause):
            return group
        question = Question(None, "doubt", (state.at, getattr(outcome, "span", None)))
        if not asked and state.path.ask("doubt", state.at, question, cause):
            return group
    return usual


def _merge(state: State, runs: list[_Run], cause: Unknown, widens: bool) -> None:
    cells = {at: cell for run in runs for at, cell in run.cells.items()}
    for at, (holder, key, _) in cells.items():
        before: Any = holder.items if type(holder) is Items else holder.fields.get(key)
        held = [run.cells[at][2] if at in run.cells else before for run in runs]
        if type(holder) is Items:
            state.splice(holder, 0, _merged_items(state, held, cause, widens))
            continue
        if holder is state.assumed or all(one is held[0] for one in held):
            merged = held[0] if holder is not state.assumed or len(set(held)) == 1 else None
        elif type(holder) is Table:
            entries = list(filter(None, held))
            stored = entries[0][0] if len(entries) == len(held) else any_number_of(cause)
            merged = (stored, joined(state, [value for _, value in entries], cause, widens))
        else:
            # A variable that is not set cannot be read, but a field may come from the class.
            unset = (
                [] if isinstance(holder, Frame) and holder is not state.input_fields else [cause]
            )
            values = [one for value in held for one in ([value] if value else unset)]
            merged = joined(state, values, cause, widens)
        # Each join further out would have to merge even a write that changes nothing.
        if merged is not before:
            state.write(holder, key, merged)
    for event in _merged_events(runs, cause):
        state.note(event)


def has_widened(state: State, start: int, born: int, is_first: bool) -> bool:
    """Whether a loop's pass, which is in the journal from `start`, left more for the next to see.

    What was made since the tick `born` does not count, because each pass makes it anew.
    """

    def objects(value: Value) -> int:
        return sum(isinstance(v, Mutable) and state.predates(v, born) for v in options(value))

    def is_wider(old: Value, new: Value) -> bool:
        return _is_opaque(new) and (not _is_opaque(old) or objects(new) > objects(old))

    def has_grown(holder: Any, key: Hashable, old: Any) -> bool:
        if type(holder) is Items:
            if any(map(is_spread, holder.items)):
                return not any(map(is_spread, old))
            return any(map(is_wider, old, holder.items))
        new = holder.fields.get(key)
        if type(holder) is not Table:
            # A variable that was not set read as opaque already, but a field as its class's.
            return is_wider(old, new) if old and new else type(holder) is Instance
        if old and new:
            return is_wider(old[1], new[1]) or is_spread(new[0]) > is_spread(old[0])
        return is_first or isinstance(key, str | int)

    return any(has_grown(*entry) for entry in state.journal[start:] if entry[0] is not None)


def _is_opaque(value: Value) -> bool:
    return type(options(value)[0]) is Unknown


def joined(state: State, values: Sequence[Value], cause: Unknown, widens: bool = False) -> Value:
    """One value for them all. An object stays an option, so that a change to it is still seen."""
    if all(value is values[0] for value in values):
        return values[0]
    flat = [option for value in values for option in options(state.forced(value))]
    distinct = list({_sameness(value): value for value in reversed(flat)}.values())[::-1]
    if len(distinct) == 1:
        return distinct[0]
    if not widens and len(distinct) <= _MOST_OPTIONS and Unknown not in map(type, distinct):
        return Choice(cause.span, tuple(distinct))
    objects = [v for v in distinct if isinstance(v, Mutable | Code) and not getattr(v, "entry", "")]
    rest = [value for value in distinct if not any(value is one for one in objects)]
    opaque = state.unknown(cause, *rest[:_MOST_OPTIONS])
    return Choice(cause.span, (opaque, *objects)) if objects else opaque


def _sameness(value: Value) -> Hashable:
    return value if isinstance(value, Known | Symbol | Instance) else id(value)


def _merged_items(
    state: State, lists: list[list[Value]], cause: Unknown, widens: bool
) -> list[Value]:
    state.spend(len(lists[0]) // 10)
    rows = list(zip(*lists, strict=False))
    if len(set(map(len, lists))) == 1 and not any(is_spread(i) for row in rows for i in row):
        return [joined(state, row, cause, widens) for row in rows]
    same = next((at for at, row in enumerate(rows) if len(set(map(id, row))) > 1), len(rows))
    tails = [item for one in lists for item in one[same:]]
    start = same - bool(tails and same and is_spread(lists[0][same - 1]))
    rest = any_number_of(state.unknown(cause, *lists[0][start:same], *tails))
    return [*lists[0][:start], rest] if tails else list(lists[0])


def _merged_events(runs: list[_Run], cause: Unknown) -> Iterator[Event]:
    """The nth output, or the nth call from one place, is certain if every run has one."""
    alike: dict[Hashable, list[Event]] = {}
    for run in runs:
        counts: Counter[Hashable] = Counter()
        for event in run.events:
            kind = event.function and (event.function, event.site)
            counts[kind] += 1
            alike.setdefault((kind, counts[kind]), []).append(event)
    for first, *rest in alike.values():
        first.variants += [one for event in rest for one in (event, *event.variants)][:_MOST_RUNS]
        doubts = (event.doubt for event in (first, *rest) if event.doubt)
        first.doubt = cause if len(rest) + 1 < len(runs) else next(doubts, None)
        yield first

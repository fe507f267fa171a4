"""Runs the shared operators and models on traced values, which no path has narrowed."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from rubric_static.analysis import comparisons
from rubric_static.analysis.driver import Driver, Exhausted, Thrown
from rubric_static.analysis.forks import Guesses
from rubric_static.analysis.library import effects, files
from rubric_static.analysis.operators import operate, subscript
from rubric_static.analysis.tables import collection
from rubric_static.analysis.values import (
    Choice,
    Frame,
    Known,
    Native,
    Unknown,
    Value,
    choice,
    elements,
    for_each,
    options,
)
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.graphs.calls import calls
from rubric_static.workspace import Workspace

NO_FRAME = Frame()
STEPS_PER_QUESTION = 20_000
_MOST_RUNS = 32
_MOST_COMBINATIONS = 400
_FEW_COMBINATIONS = 4


def promised(driver: Driver, value: Value) -> Value:
    """What an `async` function gives, which only `await` turns into its result."""
    return Native(driver.at, "promise", for_each(value, awaited))


def awaited(value: Value) -> Value:
    return value.data if isinstance(value, Native) and value.kind == "promise" else value


class Backward(Driver):
    # What a file or the environment holds is no constant of the code.
    models = {name: model for name, model in effects.MODELS.items() if name not in files.MODELS} | {
        "awaited": lambda driver, value: for_each(value, awaited),
        "promised": promised,
    }

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, STEPS_PER_QUESTION)
        self.calls = calls(workspace)
        self.symbols = self.calls.symbols
        self._guesses = Guesses()

    @abstractmethod
    def value(self, expr: code.Expr, frame: Frame = NO_FRAME) -> Value: ...

    @abstractmethod
    def arguments(
        self, arguments: Sequence[code.Argument], parameters: Sequence[code.Parameter], frame: Frame
    ) -> Mapping[str, Value] | None: ...

    @abstractmethod
    def member(self, owner: Value, name: str, at: code.Expr) -> Value: ...

    @abstractmethod
    def library_call(
        self, name: str, receiver: Value | None, call: code.Call, frame: Frame
    ) -> Value: ...

    def spread_out(self, expressions: Sequence[code.Expr], frame: Frame) -> Iterator[Value]:
        for expr in expressions:
            if isinstance(expr, code.Spread | code.Elided):
                inner = expr.value if isinstance(expr, code.Spread) else expr
                yield from elements(self.value(inner, frame))
            else:
                yield self.value(expr, frame)

    def guess(self, cause: Value, about: Hashable = None) -> bool:
        return self._guesses.next(self.at, cause)

    def outcomes(self, span: Span, step: Callable[[], Value]) -> Value:
        """What a step gives, under every answer to its guesses. One that raises gives no value."""
        outer, found = self._guesses, []
        plans: list[tuple[bool, ...]] = [()]
        try:
            for plan in plans:
                self.spend()
                self._guesses, self.at = Guesses(plan), span
                found.append(self._realised(step()))
                plans += [plan for _, plan in self._guesses.alternatives()]
                if len(plans) > _MOST_RUNS:
                    return self.unknown(*self._guesses.causes)
        except (Thrown, Exhausted):
            return Unknown(span)
        finally:
            self._guesses = outer
        return choice(span, found)

    def _realised(self, value: Value) -> Value:
        if isinstance(value, Native) and value.kind == "lazy":
            return collection(self, comparisons.iterate(self, value))
        return value

    def truth(self, value: Value) -> bool | None:
        answers = options(self.outcomes(value.span, lambda: self._as_boolean(value)))
        return bool(answers[0].value) if len(answers) == 1 and type(answers[0]) is Known else None

    def _as_boolean(self, value: Value) -> Value:
        return self.boolean(comparisons.truth(self, value))

    def item(self, container: Value, key: Value, span: Span) -> Value:
        return self.pairwise(container, key, span, lambda c, k: subscript(self, c, k))

    def operate(self, symbol: str, left: Value, right: Value, at: code.Node) -> Value:
        return self.pairwise(left, right, at.span, lambda a, b: self._binary(symbol, a, b))

    def pairwise(
        self, left: Value, right: Value, span: Span, step: Callable[[Value, Value], Value]
    ) -> Value:
        combinations = len(options(left)) * len(options(right))
        if combinations > _MOST_COMBINATIONS:
            return Unknown(span)
        # Where one operand may be anything, so may the result, however many the others are.
        opaque = next((v for v in (*options(left), *options(right)) if type(v) is Unknown), None)
        if opaque and combinations > _FEW_COMBINATIONS:
            return opaque
        result = for_each(
            left, lambda a: for_each(right, lambda b: self.outcomes(span, lambda: step(a, b)))
        )
        # The two sides may vary together, so not every combination is really taken.
        are_choices = isinstance(left, Choice) and isinstance(right, Choice)
        return (
            replace(result, in_turn=False) if are_choices and isinstance(result, Choice) else result
        )

    def _binary(self, symbol: str, left: Value, right: Value) -> Value:
        if symbol == "??":
            is_null = comparisons.decided(self, comparisons.is_null(self, left), left)
            return right if is_null else left
        if symbol not in ("and", "or"):
            return operate(self, symbol, [left, right])
        if (answer := comparisons.truth(self, left)) is not None:
            return left if answer == (symbol == "or") else right
        is_settled = right == Known(self.at, symbol == "or") and not self.semantics.false_when_empty
        return right if is_settled else self.unknown(left)

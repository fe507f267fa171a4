from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import CodeSearch, has
from rubric_static.checks.code.declarations import annotation_tests, phrase, verdict_on
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    listing,
    matches_name,
)
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.facts.code import Class, Function, Name
from rubric_static.graphs.gaps import damage_in, elisions
from rubric_static.graphs.symbols import symbols
from rubric_static.workspace import Workspace


@kind("function")
class FunctionDeclared(Check, frozen=True):
    """A function or method is declared, in Kotlin or Python. `Cart.add` names a method."""

    name: Annotated[tuple[NameGlob, ...], doc("Its name; any one will do.")] = ()
    modifiers: Annotated[tuple[str, ...], doc("Modifiers it has, such as `async`.")] = ()
    annotated: Annotated[tuple[NameGlob, ...], doc("Annotations or decorators it has.")] = ()
    parameters: Annotated[tuple[NameGlob, ...], doc("Parameters it has, by name.")] = ()
    returns: Annotated[
        tuple[NameGlob, ...], doc("The bare name of its declared type; any one will do.")
    ] = ()
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such functions.")] = AT_LEAST_ONE

    shorthand = "name"
    examples = (
        passes(
            "{name: Cart.add, parameters: item}",
            {"cart.py": "class Cart:\n  def add(self, item):\n    pass"},
        ),
        passes(
            "{annotated: Test, count: 2}",
            {"CartTest.kt": "@Test\nfun adds() {}\n\n@Test\nfun removes() {}"},
        ),
        fails("{name: load, modifiers: suspend}", {"Api.kt": "fun load() = 1"}),
        abstains("{name: load, returns: User}", {"api.py": "def load():\n  return fetch()"}),
    )

    def __post_init__(self) -> None:
        if any(sign in str(glob) for glob in self.returns for sign in "[<|?"):
            raise ValueError("'returns' takes a type's bare name, such as list for list[str]")

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files)
        functions = search.nodes(Function)
        named = {one.span: _full_name(workspace, one) for one in functions}
        candidates = [
            (one.span, self._test(workspace, one))
            for one in functions
            if not self.name or matches_name(self.name, named[one.span])
        ]
        words = [glob.word for glob in self.name or self.annotated]
        doubt = search.doubt(words, hidden_in=(type(None), Class))
        if not candidates and any(matches_name(self.name, n.name) for n in search.nodes(Name)):
            doubt = doubt or f"{listing(self.name)} is used, and may be a function value"
        for loose in (f for f in functions if f.span.source.fenced and f.name in words):
            if not candidates and "." not in named[loose.span]:
                doubt = doubt or f"{loose.name} at {loose.span} is shown without its owner"
        return search.counted(candidates, self.count, self._what, doubt, named.__getitem__)

    def _test(self, workspace: Workspace, function: Function) -> Outcome:
        names, name, span = symbols(workspace), function.name, function.span
        damage = damage_in(workspace, span)
        header_end = function.body[0].span.start if function.body else span.end
        left_out = [mark for mark in elisions(workspace).get(function, ()) if mark.end < header_end]
        gap = damage or (f"something is left out at {left_out[0]}" if left_out else None)
        declared = [parameter.name for parameter in function.parameters]
        tests = annotation_tests(names, function, self.annotated, damage)
        tests += [
            has(modifier in _modifiers(function), name, f"the modifier {modifier}", span, damage)
            for modifier in self.modifiers
        ]
        tests += [
            has(matches_name([glob], *declared), name, f"the parameter {glob}", span, gap)
            for glob in self.parameters
        ]
        if self.returns:
            written = names.names(function.returns) if function.returns else []
            written += [one[7:].casefold() for one in written if one.startswith("typing.")]
            unwritten = damage if written else "it declares no type"
            what = f"the type {listing(self.returns)}"
            tests.append(has(matches_name(self.returns, *written), name, what, span, unwritten))
        return verdict_on(function, tests)

    @property
    def _what(self) -> str:
        return phrase(
            " ".join([*self.modifiers, "function"]),
            named=self.name,
            annotated=self.annotated,
            with_the_parameters=self.parameters,
            returning=self.returns,
        )

    def describe(self) -> str:
        return f"the code declares {self.count} {self._what}"


def _full_name(workspace: Workspace, function: Function) -> str:
    """An extension function is named after its receiver, as a method is."""
    name = symbols(workspace).full_name(function)
    owner = f"{function.receiver.name}." if function.receiver else ""
    return f"{name.removesuffix(function.name)}{owner}{function.name}"


def _modifiers(function: Function) -> frozenset[str]:
    is_public = function.modifiers.isdisjoint(("private", "protected", "internal"))
    return function.modifiers | {"public"} if is_public else function.modifiers

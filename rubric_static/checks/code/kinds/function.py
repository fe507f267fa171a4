from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import chain
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.declarations import (
    EXPORTING,
    annotation_tests,
    exported_within,
    generating,
    has,
    phrase,
    verdict_on,
)
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    how_often,
    listing,
    matches_name,
    with_article,
)
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.facts.code import (
    Assign,
    Attribute,
    Call,
    Class,
    Constant,
    Entry,
    Function,
    Name,
    TypeRef,
    dotted,
    walk,
)
from rubric_static.facts.source import Span
from rubric_static.graphs.gaps import damage_in, elisions
from rubric_static.graphs.scopes import Scopes
from rubric_static.graphs.symbols import symbols
from rubric_static.languages import LANGUAGES, language_of
from rubric_static.workspace import Workspace


@kind("function")
class FunctionDeclared(Check, frozen=True):
    """A function or method is declared. `Cart.add` names a method.

    It abstains on `returns` where no type is written, and where the name is used but not declared.
    """

    name: Annotated[tuple[NameGlob, ...], doc("Its name; any one will do.")] = ()
    modifiers: Annotated[tuple[str, ...], doc("Modifiers it has, such as `async`.")] = ()
    annotated: Annotated[tuple[NameGlob, ...], doc("Annotations or decorators it has.")] = ()
    parameters: Annotated[tuple[NameGlob, ...], doc("Parameters it has, by name.")] = ()
    returns: Annotated[
        tuple[NameGlob, ...], doc("The bare name of its declared type; any one will do.")
    ] = ()
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such functions.")] = AT_LEAST_ONE

    capability = "declarations"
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
        passes("{name: put, modifiers: public}", {"Store.java": "interface Store { void put(); }"}),
        fails("{name: put, modifiers: public}", {"Store.java": "class Store { void put() {} }"}),
        abstains("Point.x", {"Point.java": "record Point(int x) {}"}),
        passes(
            "{name: Row, modifiers: [export, arrow], parameters: label}",
            {"Row.jsx": "export const Row = ({ label }) => <li>{label}</li>;"},
        ),
        fails("{name: load, modifiers: async}", {"api.ts": "const load = () => fetch(url);"}),
        abstains("load", {"api.js": "exports.load = withRetries(read);"}),
    )

    def __post_init__(self) -> None:
        if any(sign in str(glob) for glob in self.returns for sign in "[<|?"):
            raise ValueError("'returns' takes a type's bare name, such as list for list[str]")

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files, capability=self.capability)
        # A block that initialises a class has no name that code could use.
        functions = [one for one in search.nodes(Function) if not one.name.startswith("<")]
        named = {one.span: _full_name(workspace, one) for one in functions}
        candidates = [
            (one.span, self._test(workspace, one))
            for one in functions
            if not self.name or any(glob.names_declaration(named[one.span]) for glob in self.name)
        ]
        words = [glob.word for glob in self.name or self.annotated]
        gaps = search.gaps(words, hidden_in=(type(None), Class))
        if not candidates:
            gaps = chain(gaps, self._undeclared(search, named))
        return search.quantify(
            self._sought, candidates, gaps, self.count, identity=named.__getitem__
        )

    def _undeclared(self, search: CodeSearch, named: dict[Span, str]) -> Iterator[str]:
        """Signs of the function, where no declaration has its name."""
        for use in search.nodes(Name):
            if matches_name(self.name, use.name):
                yield f"{use.name} is used at {use.span} and may be a function value"
        words = {glob.word for glob in self.name}
        for cls in search.nodes(Class):
            for glob in self.name:
                owner = str(glob).rpartition(".")[0].rpartition(".")[2] or "*"
                if fnmatchcase(cls.name, owner) and (how := generating(cls, glob)):
                    yield how
        members = [(one.span, one.name) for one in search.nodes(Attribute) if one.name in words]
        keys = (one.key for one in search.nodes(Entry))
        members += [(key.span, str(key.value)) for key in keys if isinstance(key, Constant)]
        for span, name in members:
            if name in words and LANGUAGES[span.source.language].option_objects:
                yield f"{name} is a member at {span}, and may be a function value"
        for span, name in named.items():
            if span.source.fenced and name in words:
                yield f"{name} at {span} is shown without its owner"

    def _test(self, workspace: Workspace, function: Function) -> Outcome:
        names, name, span = symbols(workspace), function.name, function.span
        damage = damage_in(workspace, span)
        header_end = function.body[0].span.start if function.body else span.end
        left_out = [mark for mark in elisions(workspace).get(function, ()) if mark.end < header_end]
        gap = damage or (f"code is left out at {left_out[0]}" if left_out else None)
        declared = [parameter.name for parameter in function.parameters]
        declared += [key.name for parameter in function.parameters for key in parameter.unpacks]
        tests = annotation_tests(names, function, self.annotated, damage)
        modifiers, wrapped = set(_modifiers(function)), None
        if variable := _variable_behind_wrapper(names.scopes, function):
            modifiers |= variable.modifiers | ({"const"} if variable.read_only else set())
            wrapped = f"{name} is wrapped in a call at {variable.span}"
        for word in self.modifiers:
            exported = wrapped or exported_within(names, function) if word in EXPORTING else None
            doubt = damage or exported
            tests.append(has(word in modifiers, name, f"the modifier `{word}`", span, doubt))
        for glob in self.parameters:
            is_there, doubt = matches_name([glob], *declared), gap or _as_an_option(function, glob)
            tests.append(has(is_there, name, f"the parameter `{glob}`", span, doubt))
        if self.returns:
            written = [name for one in _results(function) for name in names.names(one)]
            alias = names.class_of(function.returns) if function.returns else None
            written += [t.name for t in alias.supertypes] if alias and alias.kind == "type" else []
            written += [one[7:].casefold() for one in written if one.startswith("typing.")]
            unwritten = damage if written else f"{name} declares no type"
            what = f"the return type {listing(self.returns)}"
            tests.append(has(matches_name(self.returns, *written), name, what, span, unwritten))
        return verdict_on(function, tests)

    @property
    def _sought(self) -> str:
        return phrase(
            with_article(" ".join([*self.modifiers, "function"])),
            named=self.name,
            annotated=self.annotated,
            with_the_parameters=self.parameters,
            returning=self.returns,
        )

    def describe(self) -> str:
        return f"the code declares {self._sought}{how_often(self.count)}"


def _full_name(workspace: Workspace, function: Function) -> str:
    """An extension function is named after its receiver, as a method is."""
    name = symbols(workspace).full_name(function)
    owner = f"{function.receiver.name}." if function.receiver else ""
    return f"{name.removesuffix(function.name)}{owner}{function.name}"


def _as_an_option(function: Function, wanted: NameGlob) -> str | None:
    """As in `props.label`, where an object's keys serve as parameters."""
    names = {parameter.name for parameter in function.parameters}
    for node in walk(function) if language_of(function).option_objects else ():
        if (
            isinstance(node, Attribute)
            and dotted(node.target) in names
            and wanted.matches(node.name)
        ):
            return f"{node.name} is read from a parameter at {node.span}"
    return None


def _results(function: Function) -> list[TypeRef]:
    """`Promise<User>` also returns a `User`."""
    if (declared := function.returns) is None:
        return []
    is_promise = declared.name == language_of(function).classes.promise
    return [declared, *(declared.arguments if is_promise else ())]


def _variable_behind_wrapper(index: Scopes, function: Function) -> Assign | None:
    """The declaration in `const Row = memo(() => ...)`."""
    variable = index.enclosing(function, Assign) if function.owner else None
    if variable and isinstance(variable.value, Call):
        return variable if dotted(variable.targets[0]) == function.name else None
    return None


def _modifiers(function: Function) -> frozenset[str]:
    is_public = function.modifiers.isdisjoint(
        ("private", "protected", "internal", "package-private")
    )
    return function.modifiers | {"public"} if is_public else function.modifiers

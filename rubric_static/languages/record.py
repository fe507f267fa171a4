"""All that the layers above know about a language.

A record is plain data and is cheap to import. What needs a grammar is loaded on first use.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Literal, get_args

from msgspec import Struct

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source
from rubric_static.languages.namespaces import Namespaces
from rubric_static.languages.semantics import Semantics

Capability = Literal["declarations", "calls", "values", "paths"]
"""What a front end's facts can be trusted for.

- `declarations`: every class, function, parameter and import is there.
- `calls`: every call is there, with its callee and its arguments in order.
- `values`: so is every expression and assignment, so that a value can be traced.
- `paths`: so is every branch, loop and jump, so that the order of statements can be followed.
"""
CAPABILITIES: frozenset[Capability] = frozenset(get_args(Capability))


class Scoping(Struct, frozen=True, kw_only=True):
    locals: Literal["function", "block", "rest_of_block"]
    """Where a local is visible. With `function`, an assignment is what declares it."""
    implicit_receiver: bool
    """A bare name in a method can mean a member of its class."""
    self_names: frozenset[str]
    """What means the current instance or its class, other than a parameter that `binds_self`."""
    functions_apart: bool = False
    """A bare callee is never a variable, and a bare operand is never a function."""
    implicit_imports: tuple[str, ...] = ()
    """The packages that every file imports whole."""


class Classes(Struct, frozen=True, kw_only=True):
    constructor: str
    """The name under which the front end reports a constructor."""
    inherits_constructors: bool
    structural_interfaces: bool
    """A class can implement an interface without naming it."""
    capital_calls_construct: bool
    """A library's function whose name starts with a capital makes an instance of that class."""
    fields_are_parameters: bool = False
    """A class without a constructor takes its fields as arguments."""
    names_interfaces: bool = True
    """It has a way to say which interfaces a class implements."""
    form_is_inherited: bool = False
    """A supertype, and no keyword, makes a class an enum or an interface."""
    companion: str = ""
    """The default name of the object that holds a class's own members."""
    library_supertypes: Mapping[str, tuple[str, ...]] = {}
    """The direct supertypes of some library classes, by full name."""
    bare_supertypes: frozenset[str] = frozenset()
    """Library classes, by last name, that add no member that a rubric would ask for."""
    literal_types: Mapping[str, tuple[type, ...]] = {}
    """All the kinds of literal that a parameter of some type takes. It tells overloads apart."""
    erased: frozenset[str] = frozenset()
    """The forms that only a type can name, so that a value may have the same name."""
    promise: str = ""
    """The class that an `async` function's type puts around that of its result."""


class Reflection(Struct, frozen=True, kw_only=True):
    """Functions, by last name, that do by a computed name what code does by a written one."""

    calls: Mapping[str, int | None]
    """Each with the position of the argument that is the name, if one is."""
    imports: frozenset[str]
    writes: frozenset[str]
    literal_imports: frozenset[str] = frozenset()
    """Those of `imports` that the front end reports as an import where the name is a literal."""
    subscripts: bool = False
    """`a[key]` is the member that the key names."""


class Runner(Struct, frozen=True):
    """Where a library function takes the function that it runs."""

    position: int
    keyword: str
    started_by: str = ""
    """The method that has to be called first, if any."""


class ImplicitCalls(Struct, frozen=True, kw_only=True):
    """The ways to call a function without writing its name before parentheses."""

    operators: Mapping[str, tuple[str, ...]] = {}
    """The methods behind an operator. Besides those of `Operation` and `Assign` there are `()`,
    `[]`, `[]=`, `for` and `with`; one with a single operand is written as in `unary -`."""
    accessors: bool = False
    """Reading `a.size` can call `getSize`, and writing it `setSize`."""
    runners: Mapping[str, Runner] = {}
    """By full name."""


class Lambdas(Struct, frozen=True, kw_only=True):
    """Library functions, by name, that hand an object to the lambda that they are given."""

    parameter: str = ""
    """The name of the parameter of a lambda that declares none."""
    receiver_as_parameter: frozenset[str] = frozenset()
    receiver_as_this: frozenset[str] = frozenset()
    argument_as_this: frozenset[str] = frozenset()


class Language(Struct, frozen=True, eq=False, kw_only=True):
    name: str
    """As in `Source.language`."""
    title: str
    package: str
    """Where its modules `front_end` and `semantics` are."""
    capabilities: frozenset[Capability]
    namespaces: type[Namespaces]
    """What an import means. Languages with the same class resolve each other's names."""
    scoping: Scoping
    classes: Classes
    reflection: Reflection
    implicit_calls: ImplicitCalls = ImplicitCalls()
    lambdas: Lambdas = Lambdas()
    scripts: bool = False
    """A file can be followed from its start. Its semantics must list the `standard_modules`."""
    option_objects: bool = False
    """The keys of a mapping that is passed by position serve as named arguments."""
    builtins: frozenset[str] = frozenset()
    """Functions that a check means by their bare name: `model.eval()` is not `eval`."""
    library_modules: frozenset[str] = frozenset()
    """Names that a check means as a module, never as a variable: the `os` in `os.system`."""
    static_functions: frozenset[str] = frozenset()
    """The same for single functions of a class that also has instances: `Date.now`."""

    def parse(self, source: Source, nesting: int) -> Module:
        """Raises `parsing.Unparsable` for a source that is unsafe to parse."""
        module: Module = _module(self.package, "front_end").parse(source, nesting)
        return module

    @property
    def semantics(self) -> Semantics:
        """Its values' rules and its library's effects. Only with the capability `values`."""
        found: Semantics = _module(self.package, "semantics").SEMANTICS
        return found


@cache
def _module(package: str, name: str) -> ModuleType:
    return import_module(f"{package}.{name}")

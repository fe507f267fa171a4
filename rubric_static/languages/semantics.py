"""What a language's values, operators and library mean, as data for the analysis.

`docs/front-ends.md` lists the models, and how a front end lowers what the facts have no node for.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

ANY_ERROR = "*"


class Effect(Struct, frozen=True):
    """What a library function does. By default it changes nothing and gives an opaque value.

    A function that has no effect in the table may raise anything and change all that it is handed.
    """

    model: str = ""
    """The model that gives its value. Where the model cannot, the other fields apply."""
    parameters: str = ""
    """The model's name for each argument, the receiver first, where the order is not the model's.

    `written:modelled` renames one that may be passed by name, and `_` ignores one.
    """
    options: Mapping[str, Any] = {}
    """Fixed arguments for the model."""
    host: Callable[..., Any] | None = None
    """A function of this interpreter that gives the same result for constants."""
    of_input: Literal["part", "view", "parsed", "opaque"] = "opaque"
    """What it makes of the input: a part, which may be a flag; the same in another form; or the
    same where it has the right form, and an exception where it has not."""
    raises: tuple[str, ...] = ()
    """The classes that it may raise. A model that finds nothing raises the first."""
    writes: bool = False
    """It changes its receiver or first argument."""
    is_property: bool = False
    is_lazy: bool = False
    """Its items are worked out when they are asked for, and only once."""
    callback_takes: int = 0
    """The model passes a function only so many arguments, and cannot serve one that wants more."""


def effects(owner: str, names: str, effect: Effect) -> dict[str, Effect]:
    """One effect for several members of a module or of a kind of value."""
    return {f"{owner}.{name}" if owner else name: effect for name in names.split()}


class Semantics(Struct, frozen=True, kw_only=True):
    effects: Mapping[str, Effect]
    """By a function's full name, by `module.*`, or by `kind.method`."""
    constants: Mapping[str, str | int | float | bool | None] = {}
    """Library constants, by full name."""
    operators: Mapping[str, str] = {}
    """The analysis's spelling of an operator, where the language has another."""
    errors: Mapping[str, str] = {}
    """The class that each kind of failure raises. One that is not listed gives null instead."""
    special_methods: Mapping[str, str] = {}
    """The name of the method that serves an operator or a protocol."""
    class_names: Mapping[str, str] = {}
    """The library class of each kind of value."""
    ancestors: Mapping[str, Sequence[str]] = {}
    """Each library class whose ancestry is known in full: itself, and then those ancestors."""
    interfaces: tuple[str, ...] = ()
    """How the names start of library classes that a class can extend without saying so."""
    members: Callable[[str], Collection[str] | None] = lambda name: None
    """All that the instances of a library class have, if that is known."""
    traits: Mapping[str, str] = {}
    """What a library base class, decorator or modifier makes of a class."""
    builtins: Collection[str] | None = None
    """Every name that needs no declaration, if they can be listed."""
    standard_modules: Collection[str] = ()
    """What a script can import with nothing installed. Without it, no script is followed."""

    false_when_empty: Collection[str] = ()
    """Of `text`, `number` and `collection`, those that count as false when empty or zero."""
    literals: tuple[str, str, str] = ("true", "false", "null")
    """How true, false and null read as text."""
    undefined: str = ""
    """The name of a second null, which is what a missing item, argument or result is."""
    all_arguments: str = ""
    """The name under which a function holds its arguments, and can set its parameters."""
    division: Literal["floored", "truncated", "by_type", "real"] = "truncated"
    """`floored`: `/` is real, and `//` and `%` round down. `real`: there is one type of number.
    `by_type`: declared types decide, so a remainder or an overflow of 32 bits is opaque."""
    plus_converts: bool = True
    """`+` turns what is added to text into text, and adds one element to a list."""
    negative_indexes: bool = False
    changes_give_null: bool = False
    """A method that changes a collection gives null. Otherwise what it gives is opaque."""
    dictionaries_are_objects: bool = False
    """A `Dictionary` is an object literal: its keys are text, and they are its members."""
    constants_may_be_text: bool = False
    """A library's constant, such as `Method.POST`, may be any text."""
    dollar_before_newline: bool = True
    """In a regular expression, `$` also matches before a last newline."""

    runs_top_level: bool = False
    """A module's statements run in order. Otherwise each declaration stands by itself."""
    runs_class_bodies: bool = False
    """A class's body runs like any other, and a decorator replaces what it is on."""
    checks_arity: bool = True
    arrays_spread: bool = False
    """An array in the place of a variadic parameter is all its arguments."""
    coroutines_wait: bool = False
    """An `async` function does not start until it is awaited."""
    returns_through_lambdas: bool = False
    """A bare `return` in a lambda leaves the function around it."""
    patterns_bind: bool = False
    """A name in a case's pattern captures the subject. Otherwise it is a value to compare with."""

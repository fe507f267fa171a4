"""Looks up a library call in its language's table, and gives it that effect."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from rubric_static.analysis import inputs
from rubric_static.analysis.comparisons import iterate
from rubric_static.analysis.driver import (
    IF_EXPECTED,
    SPREAD,
    Driver,
    Keywords,
    Unmodelled,
    semantics_of,
)
from rubric_static.analysis.library import (
    edits,
    files,
    functions,
    mappings,
    ordering,
    regexes,
    sequences,
    streams,
    strings,
)
from rubric_static.analysis.library.constants import NotFound, folded
from rubric_static.analysis.values import (
    Code,
    Input,
    Instance,
    Items,
    Known,
    Native,
    Symbol,
    Table,
    Unknown,
    Value,
    is_spread,
    plain,
)
from rubric_static.facts.code import Class
from rubric_static.languages.semantics import ANY_ERROR, Effect

MODELS = {
    name: model
    for module in (
        edits,
        files,
        functions,
        mappings,
        ordering,
        regexes,
        sequences,
        streams,
        strings,
    )
    for name, model in module.MODELS.items()
}
_ANY_KIND = ("text", "table", "set", "items")
_SCALARS = frozenset({"count", "format", "identity", "index", "join", "length", "serialise"})
_VARIADIC = ("literal", "output", "pairs")


@lru_cache(maxsize=4096)
def effect_of(language: str, name: str) -> Effect | None:
    table = semantics_of(language).effects
    found, prefix = table.get(name), name
    while found is None and prefix:
        found = table.get(f"{prefix}.*")
        prefix = prefix.rpartition(".")[0]
    return found


@cache
def writing_methods(language: str) -> frozenset[str]:
    """The names of the methods that change a collection."""
    return frozenset(
        name.partition(".")[2]
        for name, effect in semantics_of(language).effects.items()
        if effect.writes and name.startswith(("items.", "list.", "set.", "table."))
    )


def _kinds(value: Value) -> tuple[str, ...]:
    if isinstance(value, Known):
        return () if value.value is None else ("text" if type(value.value) is str else "number",)
    if isinstance(value, Unknown):
        return _ANY_KIND if isinstance(value, Input) else (value.origin, "opaque", *_ANY_KIND)
    if isinstance(value, Items | Table):
        return value.kind, "items" if isinstance(value, Items) else "table"
    if isinstance(value, Instance):
        own = "entry" if value.entry else "exception" if "error" in value.traits else ""
        inner = plain(value)
        return own, "object", *(() if isinstance(inner, Instance) else _kinds(inner))
    if isinstance(value, Native):
        return ("items" if value.kind == "lazy" else value.kind,)
    if isinstance(value, Code):
        return ("class" if isinstance(value.node, Class) else "function",)
    return ()


def method_effect(driver: Driver, receiver: Value, name: str) -> Effect | None:
    return _method_effect(driver.at.source.language, name, _kinds(receiver))


@lru_cache(maxsize=4096)
def _method_effect(language: str, name: str, kinds: tuple[str, ...]) -> Effect | None:
    effects = (effect_of(language, f"{kind}.{name}") for kind in (*kinds, "any") if kind)
    return next(filter(None, effects), None)


def library_value(driver: Driver, name: str) -> Value:
    semantics = driver.semantics
    if name in semantics.constants:
        return Known(driver.at, semantics.constants[name])
    return driver.absent() if name == semantics.undefined else Symbol(driver.at, name)


def call_function(driver: Driver, name: str, given: Sequence[Value], keywords: Keywords) -> Value:
    effect = effect_of(driver.at.source.language, name)
    owner, _, method = name.rpartition(".")
    if effect is None and given and owner in driver.semantics.class_names.values():
        return call_method(driver, given[0], method, given[1:], keywords)
    return apply(driver, name, effect, given, keywords)


def call_method(
    driver: Driver, receiver: Value, name: str, given: Sequence[Value], keywords: Keywords
) -> Value:
    receiver = driver.settle(receiver)
    effect = method_effect(driver, receiver, name)
    if isinstance(receiver, Input) and (effect is None or effect.writes):
        how = (name, *_lasting_keys(given))
        driver.may_raise(ANY_ERROR, given=inputs.part(driver, receiver, name, name))
        return inputs.part(driver, receiver, name, how)
    if effect is None or type(receiver) is Unknown:
        driver.may_dispatch(receiver, name)
    if type(receiver) is Unknown and (
        effect is None or name in writing_methods(driver.at.source.language)
    ):
        driver.write_through(receiver, given)
    origin = getattr(receiver, "origin", "")
    return apply(driver, origin and f"{origin}.{name}", effect, [receiver, *given], keywords)


def apply(
    driver: Driver, name: str, effect: Effect | None, given: Sequence[Value], keywords: Keywords
) -> Value:
    if effect and (found := exactly(driver, effect, given, keywords)) is not None:
        return found
    values = [*given, *keywords.values()]
    if effect is None:
        driver.unmodelled.append(driver.at)
        driver.clobber(*values)
        driver.may_raise(ANY_ERROR)
        return driver.unknown(*values)
    values = [driver.path.pinned.get(v, v) if type(v) is Input else v for v in values]
    driver.clobber(*(value for value in values if _is_function(driver, value)))
    subject = next((value for value in values if isinstance(value, Input)), None)
    if subject and effect.of_input != "opaque" and Unknown not in map(type, values):
        return _of_input(driver, effect, subject, values)
    if effect.writes and values:
        driver.write_through(values[0], values[1:])
    driver.may_raise(*effect.raises, IF_EXPECTED)
    is_scalar = effect.model in _SCALARS or effect.host is not None
    # What may be the submission's own object does not have the library's methods.
    is_foreign = is_scalar or not any(map(driver.is_shared, values))
    origin = name if is_foreign and effect.model in ("", "open") else ""
    return driver.unknown(*values, origin=origin, is_scalar=is_scalar)


def _is_function(driver: Driver, value: Value) -> bool:
    if isinstance(value, Code):
        return not isinstance(value.node, Class)
    return getattr(value, "kind", "") == "function" or driver.special(value, "call") is not None


def _lasting_keys(values: Sequence[Value]) -> Iterator[Hashable]:
    """The same on every path, on which an object or an opaque value is made anew."""
    return (value if isinstance(value, Known | Input) else value.span for value in values)


def _of_input(driver: Driver, effect: Effect, subject: Input, values: list[Value]) -> Value:
    how = (id(effect), *_lasting_keys(values))
    if effect.of_input == "part":
        return inputs.part(driver, subject, subject.name, how)
    keeps_pieces = effect.host in (str.lower, str.upper, str.casefold)
    texts = inputs.fixed_texts(subject) if keeps_pieces else []
    pieces = tuple(Known(subject.span, effect.host(text)) for text in texts if effect.host)
    viewed = inputs.view(driver, subject, how, pieces)
    driver.may_raise(*effect.raises, given=viewed, parses=effect.of_input == "parsed")
    return viewed


def exactly(
    driver: Driver, effect: Effect, given: Sequence[Value], keywords: Keywords
) -> Value | None:
    """The result by the effect's model or host function, where they can take the arguments."""
    if effect.is_lazy:
        return Native(driver.at, "lazy", lambda: _lazily(driver, effect, given, keywords))
    return _eagerly(driver, effect, given, keywords)


def _lazily(
    driver: Driver, effect: Effect, given: Sequence[Value], keywords: Keywords
) -> Iterator[Value]:
    return iterate(driver, _eagerly(driver, effect, given, keywords) or driver.unknown(*given))


def _eagerly(
    driver: Driver, effect: Effect, given: Sequence[Value], keywords: Keywords
) -> Value | None:
    at = driver.at
    if SPREAD in keywords or (effect.model not in _VARIADIC and any(map(is_spread, given))):
        return None
    most = effect.callback_takes
    if most and any(isinstance(one, Code) and len(one.node.parameters) > most for one in given):
        return None
    try:
        if effect.host:
            names = effect.parameters.split()
            kept = [v for at, v in enumerate(given) if names[at : at + 1] != ["_"]]
            return folded(driver, effect.host, kept, keywords)
        if model := driver.models.get(effect.model):
            if not effect.parameters:
                return model(driver, *given, **keywords, **effect.options)
            named = _renamed(effect, given, keywords)
            return model(driver, **named, **effect.options)
    except NotFound as missing:
        driver.at = at
        if effect.raises:
            driver.throw(missing.name if missing.name in effect.raises else effect.raises[0])
        return None if missing.name else driver.absent()
    except Unmodelled:
        driver.at = at
    except TypeError as error:
        # Only a call that does not fit the model's parameters is the submission's doing.
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
    return None


def _renamed(effect: Effect, given: Sequence[Value], keywords: Keywords) -> dict[str, Any]:
    names = _model_names(effect.parameters)
    if len(given) > len(names):
        raise Unmodelled
    named = dict(zip(names.values(), given, strict=False))
    named.update((names.get(name, name), value) for name, value in keywords.items())
    named.pop("_", None)
    return named


@cache
def _model_names(parameters: str) -> dict[str, str]:
    pairs = (name.partition(":") for name in parameters.split())
    return {written: modelled or written for written, _, modelled in pairs}

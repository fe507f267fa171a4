"""The members that a class has though nobody wrote them: the compiler's, and Lombok's."""

from collections.abc import Iterable, Iterator

from rubric_static.facts.code import Annotation, Class, Field

_OF_EVERY_VALUE = "equals hashCode toString"
_GETTERS = "get{Field} is{Field} {field}"
_BUILDER = "builder toBuilder constructor {Class}Builder"
_LOGGERS = "CommonsLog CustomLog Flogger JBossLog Log Log4j Log4j2 Slf4j XSlf4j"
_BY_ANNOTATION = {
    "AllArgsConstructor": "constructor of",
    "Builder": _BUILDER,
    "Data": f"{_GETTERS} set{{Field}} {_OF_EVERY_VALUE} canEqual constructor of",
    "Delegate": "*",
    "EqualsAndHashCode": "equals hashCode canEqual",
    "Getter": _GETTERS,
    "NoArgsConstructor": "constructor of",
    "RequiredArgsConstructor": "constructor of",
    "Setter": "set{Field} {field}",
    "StandardException": "constructor",
    "SuperBuilder": _BUILDER,
    "ToString": "toString",
    "Value": f"{_GETTERS} {_OF_EVERY_VALUE} constructor of",
    "With": "with{Field}",
    **dict.fromkeys(_LOGGERS.split(), "log"),
}
# On a field, these leave its value alone. Any other annotation may inject one.
_ONLY_DESCRIBE = frozenset({"Deprecated", "Getter", "NonNull", "Nullable", "SuppressWarnings"})
_SET_EVERY_FIELD = frozenset({"AllArgsConstructor", "Builder", "Data", "Setter", "SuperBuilder"})


def generated_members(cls: Class) -> tuple[str, ...]:
    found = [name for mark in _names(cls.annotations) for name in _made(mark, cls, cls.fields)]
    for field in cls.fields:
        # On a field, `@Value` is Spring's.
        for mark in _names(field.annotations) - {"Value"}:
            found += _made(mark, cls, [field])
    if "record" in cls.modifiers:
        found += [*(one.name for one in cls.parameters), *_OF_EVERY_VALUE.split(), "constructor"]
    if cls.kind == "enum":
        found += ["name", "ordinal", "valueOf", "values"]
    if "constructor" in (*found, *(method.name for method in cls.methods)):
        found.append(cls.name)
    return tuple(sorted(set(found)))


def may_be_injected(own: Iterable[Annotation], of_class: Iterable[Annotation]) -> bool:
    """Whether a field that is not final may be set by code that nobody wrote."""
    return bool(_names(own) - _ONLY_DESCRIBE or _names(of_class) & _SET_EVERY_FIELD)


def _names(annotations: Iterable[Annotation]) -> set[str]:
    return {mark.name.rpartition(".")[2] for mark in annotations}


def _made(annotation: str, cls: Class, fields: Iterable[Field]) -> Iterator[str]:
    for template in _BY_ANNOTATION.get(annotation, "").split():
        for name in [field.name for field in fields] or [""]:
            # The accessors of `isOpen` are named as if it were `open`.
            for stem in {name, name.removeprefix("is")}:
                yield template.format(field=name, Field=stem[:1].upper() + stem[1:], Class=cls.name)

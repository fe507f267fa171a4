"""The Java front end."""

from msgspec.structs import replace

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source
from rubric_static.languages.java.declarations import JavaRules
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.queried.front_end import parse_with


def parse(source: Source, nesting: int) -> Module:
    rules = JavaRules(source, nesting)
    module = parse_with(rules, nesting, "java")
    if any(source.text.startswith("\\u", one.start) for one in module.damage):
        raise Unparsable("it spells code with `\\u` escapes")
    return replace(module, damage=tuple(one for one in module.damage if one not in rules.mended))

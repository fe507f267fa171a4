"""The Java front end."""

from msgspec.structs import replace

from rubric_static.facts.code import Module
from rubric_static.facts.source import Source
from rubric_static.languages.java.declarations import JavaRules
from rubric_static.languages.queried.front_end import parse_with


def parse(source: Source, nesting: int) -> Module:
    rules = JavaRules(source, nesting)
    module = parse_with(rules, nesting, "java")
    return replace(module, damage=tuple(one for one in module.damage if one not in rules.mended))

"""One folder and one record for each language. Nothing above sees a grammar's nodes."""

from rubric_static.facts.code import Module, Node
from rubric_static.languages.go import GO
from rubric_static.languages.java import JAVA
from rubric_static.languages.javascript import JAVASCRIPT
from rubric_static.languages.kotlin import KOTLIN
from rubric_static.languages.python import PYTHON
from rubric_static.languages.record import Capability, Language
from rubric_static.languages.typescript import TSX, TYPESCRIPT

LANGUAGES = {
    language.name: language for language in (KOTLIN, PYTHON, GO, JAVA, JAVASCRIPT, TYPESCRIPT, TSX)
}


def language_of(parsed: Node | Module) -> Language:
    source = parsed.source if isinstance(parsed, Module) else parsed.span.source
    return LANGUAGES[source.language]


def can(language: str, capability: Capability) -> bool:
    """False for any `Source.language` that has no front end."""
    return language in LANGUAGES and capability in LANGUAGES[language].capabilities


def languages_with(capability: Capability) -> tuple[str, ...]:
    return tuple(name for name in LANGUAGES if can(name, capability))

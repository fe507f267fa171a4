"""What a name can refer to."""

from dataclasses import dataclass

from rubric_static.graphs.scopes import Definition
from rubric_static.languages.namespaces import ModulePath, Namespaces


@dataclass(frozen=True, slots=True)
class External:
    """Something declared outside the submission, by its fullest known name."""

    name: str


@dataclass(frozen=True, slots=True)
class LocalModule:
    path: ModulePath
    family: Namespaces


Target = Definition | External | LocalModule
MOST_CANDIDATES = 200

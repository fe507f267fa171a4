"""What a name can refer to."""

from msgspec import Struct

from rubric_static.graphs.scopes import Definition
from rubric_static.languages.namespaces import ModulePath, Namespaces


class External(Struct, frozen=True):
    """Something declared outside the submission, by its fullest known name."""

    name: str


class LocalModule(Struct, frozen=True):
    path: ModulePath
    family: Namespaces


Target = Definition | External | LocalModule
MOST_CANDIDATES = 200

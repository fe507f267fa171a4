"""How much of a submission is read."""

from dataclasses import asdict, dataclass

from rubric_static.errors import UsageError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Past a limit a file is refused, and what it might have held is undecided."""

    file_bytes: int = 5_000_000
    total_bytes: int = 50_000_000
    files: int = 10_000
    nesting: int = 100
    """Brackets, blocks or folders inside one another."""

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if type(value) is not int or value < 1:
                raise UsageError(f"The limit '{name}' must be a positive integer, not {value!r}.")

"""The options of `check()`, as another tool's configuration spells them."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, ValidationError, convert

from rubric_static.api import CheckOptions
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.submission import Limits


class CheckSettings(Struct, frozen=True, kw_only=True):
    rubric: str
    checks: str | None = None
    baseline: str | None = None
    exclude: tuple[str, ...] = ()
    sources: tuple[str, ...] | None = None
    limits: dict[str, int] = {}

    def __post_init__(self) -> None:
        known = asdict(Limits())
        for name in sorted(self.limits.keys() - known.keys()):
            raise ValueError(f"there is no limit '{name}'. {did_you_mean(name, known)}")

    def options(self, folder: Path) -> CheckOptions:
        """With paths taken as relative to a folder."""
        return CheckOptions(
            checks=None if self.checks is None else folder / self.checks,
            baseline=None if self.baseline is None else folder / self.baseline,
            exclude=self.exclude,
            sources=self.sources,
            limits=Limits(**self.limits),
        )


Settings = TypeVar("Settings", bound=CheckSettings)


def read_settings(data: Mapping[str, object], shape: type[Settings], where: str) -> Settings:
    known = shape.__struct_encode_fields__
    for key in sorted(data.keys() - set(known)):
        raise UsageError(f"{where}: unknown key '{key}'. {did_you_mean(key, known)}")
    try:
        return convert(data, shape)
    except ValidationError as error:
        raise UsageError(f"{where}: {str(error).rstrip('.?')}. Correct that setting.") from error

"""The options of `check()`, as another tool's configuration spells them."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, ValidationError, convert

from rubric_static.api import CheckOptions
from rubric_static.errors import UsageError, did_you_mean
from rubric_static.submission import Limits


class CheckSettings(Struct, frozen=True, kw_only=True):
    rubric: str
    eval: str | int | None = None
    checks: str | None = None
    baseline: str | None = None
    exclude: tuple[str, ...] = ()
    sources: tuple[str, ...] | None = None
    limits: dict[str, int] = {}

    def options(self, folder: Path) -> CheckOptions:
        """With paths taken as relative to a folder."""
        return CheckOptions(
            eval=self.eval,
            checks=None if self.checks is None else folder / self.checks,
            baseline=None if self.baseline is None else folder / self.baseline,
            exclude=self.exclude,
            sources=self.sources,
            limits=Limits(**self.limits),
        )


Settings = TypeVar("Settings", bound=CheckSettings)


def read_settings(data: Mapping[str, object], shape: type[Settings], where: str) -> Settings:
    _refuse_unknown(data, shape.__struct_encode_fields__, where)
    try:
        settings = convert(data, shape)
    except ValidationError as error:
        raise UsageError(f"{where}: {error}. Correct that setting.") from error
    _refuse_unknown(settings.limits, asdict(Limits()), f"{where}: limits")
    return settings


def _refuse_unknown(keys: Collection[str], known: Collection[str], where: str) -> None:
    for key in sorted(set(keys).difference(known)):
        raise UsageError(f"{where}: unknown key '{key}'. {did_you_mean(key, known)}")

"""Check files and packs, which share one format."""

import os
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from yaml import MappingNode, Node
from yaml.representer import RepresenterError, SafeRepresenter

from rubric_static.checks.base import Check, Direction
from rubric_static.checks.options import CHECK_FILE_FOLDER, doc
from rubric_static.errors import CheckFileError, RubricStaticError, did_you_mean
from rubric_static.languages.yaml_nodes import BadYaml, compose, entries
from rubric_static.rubric.compiler import Compiler
from rubric_static.rubric.files import read_text, syntax_hint
from rubric_static.rubric.mistakes import Gathering, Invalid, located, mistake
from rubric_static.rubric.model import Rubric, normalised
from rubric_static.rubric.typed_values import NO_DEFAULT, ValueBuilder

FORMAT_VERSION = 1
_PACK_FOLDER = Path(__file__).parent.parent / "packs"
_TOP_KEYS = ("version", "vars", "checks", "criteria", "calibration")
_NESTING = 60

ChecksLike = str | os.PathLike[str] | Mapping[str, Any]


class CriterionEntry(Struct, frozen=True):
    check: Check
    digests: tuple[str, ...] = ()
    """The wordings that the check was written for. Empty when it is not pinned."""
    drafted: bool = False


class Calibration(Struct, frozen=True, kw_only=True):
    """How a criterion's check compared with a judge's grades."""

    digest: Annotated[str, doc("The wording that was graded.")]
    compared: Annotated[int, Meta(ge=0), doc("How many verdicts were compared with a grade.")] = 0
    pass_: Annotated[
        tuple[str, ...], doc("Runs that it passed against the grade. With any, it cannot pass.")
    ] = ()
    fail: Annotated[
        tuple[str, ...], doc("Runs that it failed against the grade. With any, it cannot fail.")
    ] = ()

    @property
    def contradicted(self) -> dict[Direction, tuple[str, ...]]:
        runs: dict[Direction, tuple[str, ...]] = {"pass": self.pass_, "fail": self.fail}
        return {direction: named for direction, named in runs.items() if named}


class CheckFile:
    def __init__(self, root: Node, path: Path | None) -> None:
        self.path = path
        self._errors = Gathering()
        self._root = root
        values = ValueBuilder({})
        top = self._errors.attempt(values.mapping, root, _TOP_KEYS, self._errors)
        if top is not None:
            self._errors.attempt(check_version, root, top.get("version"))
        self._sections: dict[str, Node] = {
            key: node for key, node in (top or {}).items() if node.value != ""
        }
        self._variables, self._checks, self._criteria = (
            self._errors.attempt(values.mapping, self._sections[key], None, self._errors) or {}
            if key in self._sections
            else {}
            for key in ("vars", "checks", "criteria")
        )
        calibrated = self._sections.get("calibration")
        self.calibration: dict[str, Calibration] = (
            calibrated and self._errors.attempt(values.build, calibrated, dict[str, Calibration])
        ) or {}

    @classmethod
    def load(cls, checks: ChecksLike) -> "CheckFile":
        if isinstance(checks, Mapping):
            return cls(_as_node(checks), None)
        if not isinstance(checks, str | os.PathLike):
            raise CheckFileError(f"'checks' is a path or a mapping, not {checks!r:.60}.")
        return cls(read_root(Path(checks), "a check file", CheckFileError), Path(checks))

    @classmethod
    def from_text(cls, text: str, path: Path | None = None) -> "CheckFile":
        return cls(root_in(text, path or Path("checks"), CheckFileError), path)

    def entries_for(self, rubric: Rubric) -> dict[str, CriterionEntry]:
        """The entry for each normalised criterion name. Raises with every mistake in the file."""
        errors = Gathering()
        errors.problems += self._errors.problems
        names = {normalised(criterion.name): criterion.name for criterion in rubric.criteria}
        found: dict[str, CriterionEntry] = {}
        folder = CHECK_FILE_FOLDER.set(self.path.parent if self.path else Path())
        try:
            unused = Gathering()
            for name, node in self._checks.items():
                unused.attempt(self._named, (), name, {}, node)
            # A variable needs no value until a criterion uses it.
            errors.problems += [p for p in unused.problems if not p[1].endswith(NO_DEFAULT)]
            for name, node in self._criteria.items():
                if normalised(name) not in names:
                    hint = did_you_mean(name, names.values())
                    message = f"the rubric has no criterion '{name}'. {hint}"
                    errors.problems.append((self._criterion_key(name), message))
                elif normalised(name) in found:
                    errors.problems.append((node, f"'{name}' is given twice. Keep one."))
                found[normalised(name)] = errors.attempt(self._entry, node)
        except RecursionError:
            errors.problems.append((self._root, "a variable contains itself. Break the circle."))
        finally:
            CHECK_FILE_FOLDER.reset(folder)
        if errors.problems:
            raise self._error(Invalid(errors.problems))
        return found

    def pins(self) -> dict[str, tuple[str, ...]]:
        """The digests of each entry, whether or not its criterion is still in the rubric."""
        values, errors = ValueBuilder(self._variables), Gathering()
        found = {}
        for name, node in self._criteria.items():
            if digest := (errors.attempt(values.mapping, node, None, errors) or {}).get("digest"):
                found[name] = errors.attempt(values.build, digest, tuple[str, ...]) or ()
        return found

    def _criterion_key(self, name: str) -> Node:
        section = self._sections["criteria"]
        assert isinstance(section, MappingNode)
        return next(key for key, _ in entries(section) if key.value == name)

    def _entry(self, node: Node) -> CriterionEntry:
        compiler = Compiler(self._variables, partial(self._named, ()))
        check, beside = compiler.with_extras(node, ("digest", "drafted"))
        build = compiler.values.build
        digests = build(beside["digest"], tuple[str, ...]) if "digest" in beside else ()
        return CriterionEntry(
            check, digests, "drafted" in beside and build(beside["drafted"], bool)
        )

    def named_check(self, name: str) -> Check:
        try:
            return self._named((), name, {}, self._root)
        except Invalid as error:
            raise self._error(error) from error

    def _named(
        self, using: tuple[str, ...], name: str, overrides: Mapping[str, Node], blame: Node
    ) -> Check:
        pack, _, short = name.partition("/")
        if name not in self._checks:
            if pack in _pack_texts() and short in load_pack(pack).names:
                return load_pack(pack)._named((), short, overrides, blame)
            known = [f"{key}/{check}" for key, file in packs().items() for check in file.names]
            hint = did_you_mean(name, [*self._checks, *known])
            raise mistake(blame, f"there is no named check '{name}'. {hint}")
        if name in using:
            raise mistake(blame, f"'{name}' uses itself. Break the circle.")
        for variable in overrides.keys() - self._variables.keys():
            hint = did_you_mean(variable, self._variables)
            raise mistake(overrides[variable], f"'{name}' has no variable '{variable}'. {hint}")

        def nested(inner: str, more: Mapping[str, Node], node: Node) -> Check:
            inherited = overrides if inner in self._checks else {}
            return self._named((*using, name), inner, {**inherited, **more}, node)

        compiler = Compiler({**self._variables, **overrides}, nested)
        return compiler.with_extras(self._checks[name], ("digests",))[0]

    @property
    def names(self) -> list[str]:
        return list(self._checks)

    def digests(self, name: str) -> list[str]:
        """The wordings that a named check was validated against."""
        node = self._checks[name]
        listed = [value for key, value in node.value if key.value == "digests"]
        return [item.value for value in listed for item in value.value]

    def _error(self, invalid: Invalid) -> CheckFileError:
        return CheckFileError(located(invalid.problems, self.path))


def read_root(path: Path, what: str, error_type: type[RubricStaticError]) -> Node:
    return root_in(read_text(path, what, error_type), path, error_type)


def root_in(text: str, path: Path, error_type: type[RubricStaticError]) -> Node:
    try:
        roots = compose(text, _NESTING)
    except BadYaml as error:
        hint = syntax_hint(text, error.line) or (
            "Indent with spaces, not tabs, and quote text that holds ': ', '#' or brackets, "
            "or starts with '*'."
        )
        raise error_type(f"{path}:{error.line}: not valid YAML ({error.cause}). {hint}") from error
    if len(roots) != 1:
        held = f"holds {len(roots)} YAML documents" if roots else "is empty"
        raise error_type(f"{path}: the file {held}. Write one document, with 'version: 1'.")
    return roots[0]


def check_version(root: Node, version: Node | None) -> None:
    if version is None:
        raise mistake(root, f"'version' is missing. Add 'version: {FORMAT_VERSION}'.")
    if version.value != str(FORMAT_VERSION):
        raise mistake(
            version,
            f"this release reads version {FORMAT_VERSION} only. "
            "Correct the number, or upgrade rubric-static.",
        )


def _as_node(data: Mapping[str, Any]) -> Node:
    try:
        return SafeRepresenter(sort_keys=False).represent_data(dict(data))
    except (RepresenterError, RecursionError) as error:
        raise CheckFileError(f"checks: {error}. Use only dicts, lists and scalars.") from error


def compile_check(data: Mapping[str, Any]) -> Check:
    """One check, given as the plain data that a check file would hold."""
    return CheckFile.load({"version": FORMAT_VERSION, "checks": {"it": data}}).named_check("it")


def packs() -> dict[str, CheckFile]:
    return {name: load_pack(name) for name in _pack_texts()}


@cache
def load_pack(name: str) -> CheckFile:
    return CheckFile.from_text(_pack_texts()[name], _PACK_FOLDER / f"{name}.yaml")


def pack_check_for(digest: str) -> str | None:
    """The check, as `pack/name`, for a wording. Only a pack that holds the digest is parsed."""
    for pack, text in _pack_texts().items():
        for name in load_pack(pack).names if digest in text else ():
            if digest in load_pack(pack).digests(name):
                return f"{pack}/{name}"
    return None


@cache
def _pack_texts() -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for path in sorted(_PACK_FOLDER.glob("*.yaml"))}

"""Fills in the page's templates. Escaping is on, and the script writes only text nodes."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined

from rubric_static.report import wording
from rubric_static.report.html.exhibits import exhibits_of
from rubric_static.report.html.grid import Column, ResultGrid
from rubric_static.report.model import Report
from rubric_static.workspace import Workspace


def filled(
    template: str, grid: ResultGrid, filters: dict[str, Callable[..., str]], **values: object
) -> bytes:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= filters
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = environment.get_template(template).render(grid=grid, **values)
    return f"{page}\n".encode(errors="replace")


def render(
    report: Report,
    checked: Report,
    workspace: Workspace,
    name: str,
    task: str,
    threshold: float | None,
) -> bytes:
    """The page of one submission. `checked` is its report before any judge."""
    exhibits = exhibits_of(checked, workspace)
    grid = ResultGrid()
    column = Column(arm="", name=name, path=name, report=report, checked=checked, exhibits=exhibits)
    grid.add(name, task, [column])
    return filled(
        "check.html",
        grid,
        {},
        title=wording.printable(name),
        score=report.score,
        total=wording.total(report),
        tally=wording.tally(report),
        gate=None if threshold is None else wording.gate(report, threshold),
        notes=[wording.printable(wording.note(note)) for note in report.diagnostics],
    )

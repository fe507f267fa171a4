"""What the checks can see in a submission, as lines for a person to read."""

from collections.abc import Callable, Iterator, Sequence

from rubric_static.analysis.tracing.tracer import tracer
from rubric_static.analysis.values import Known, Symbol
from rubric_static.answers.catalog import is_prose
from rubric_static.checks.document.documents import documents as prose_documents
from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.frameworks import workflows
from rubric_static.frameworks.dependencies.manifests import manifests
from rubric_static.graphs.calls import calls
from rubric_static.graphs.scopes import scopes
from rubric_static.graphs.symbols import symbols
from rubric_static.languages.parsing import Unparsable
from rubric_static.languages.structured import DATA_LANGUAGES, DataValue, documents
from rubric_static.report.wording import printable
from rubric_static.workspace import Workspace

Facts = Iterator[tuple[Span | str, str]]
"""Each fact's place, and what is there."""

_WIDEST = 200


def _sources(workspace: Workspace) -> Facts:
    for source in workspace.files + workspace.fences + workspace.set_aside:
        is_real = source.name == source.path
        form = "a fence" if source.fenced else "text"
        notes = [
            source.language or "unknown language",
            "" if is_real else f"{form} for {source.name}".removesuffix(" for "),
            "" if source.role == "solution" else f"not the solution ({source.role})",
            "incomplete" if source.incomplete else "",
            "unchanged from the baseline" if source.unchanged else "",
        ]
        yield source.path if is_real else source.whole(), ", ".join(filter(None, notes))


def _gaps(workspace: Workspace) -> Facts:
    for item in dict.fromkeys([*workspace.unlisted, *workspace.unread()]):
        yield item.path or ".", f"not read, because {item.cause}"
    for folder in workspace.submission.generated:
        yield folder, "skipped as a tool's output"
    for module in workspace.modules():
        yield from ((span, f"not understood: {span.excerpt()}") for span in module.damage)
        yield from ((span, f"code left out: {span.excerpt()}") for span in module.elisions)


def _imports(workspace: Workspace) -> Facts:
    return ((node.span, node.qualified) for node in scopes(workspace).all(code.Import))


def _classes(workspace: Workspace) -> Facts:
    for node in scopes(workspace).all(code.Class):
        fields = ", ".join(field.name for field in node.fields)
        bases = "".join(f" extends {base.name}" for base in node.supertypes)
        name = symbols(workspace).full_name(node)
        yield node.span, f"{_marks(node)}{node.kind} {name}({fields}){bases}"


def _functions(workspace: Workspace) -> Facts:
    for node in scopes(workspace).all(code.Function):
        parameters = ", ".join(parameter.name for parameter in node.parameters)
        returns = f" -> {node.returns.name}" if node.returns else ""
        name = symbols(workspace).full_name(node)
        yield node.span, f"{_marks(node)}{name}({parameters}){returns}"


def _marks(node: code.Class | code.Function) -> str:
    words = [*(f"@{mark.name}" for mark in node.annotations), *sorted(node.modifiers)]
    return "".join(f"{word} " for word in words)


def _calls(workspace: Workspace) -> Facts:
    for node in scopes(workspace).all(code.Call):
        arguments = ", ".join(
            (f"{argument.name}=" if argument.name else "") + _traced(workspace, argument.value)
            for argument in node.arguments
        )
        name = next(iter(calls(workspace).names(node)), "?")
        yield node.span, f"{name}({arguments})"


def _assignments(workspace: Workspace) -> Facts:
    for node in scopes(workspace).all(code.Assign):
        if node.value:
            targets = " = ".join(target.span.excerpt() for target in node.targets)
            yield node.span, f"{targets} {node.operator} {_traced(workspace, node.value)}"


def _traced(workspace: Workspace, expr: code.Expr) -> str:
    value = tracer(workspace).value(expr)
    if isinstance(value, Known):
        return repr(value.value)
    return value.name if isinstance(value, Symbol) else "?"


def _dependencies(workspace: Workspace) -> Facts:
    for item in manifests(workspace).dependencies:
        if item.certain:
            yield item.span, f"{item.name} {item.version or ''}".replace("\0", "?")


def _workflows(workspace: Workspace) -> Facts:
    for workflow in workflows(workspace):
        for node in workflow.nodes:
            yield node.span, f"{workflow.name}: node {node.name}, of the kind {node.kind}"
        for edge in workflow.live_edges:
            when = "".join(f" when {condition}" for condition in edge.conditions)
            yield edge.span, f"{workflow.name}: {edge.source.name} -> {edge.target.name}{when}"
        yield from ((workflow.span, f"{workflow.name}: {doubt}") for doubt in workflow.doubts)


def _sections(workspace: Workspace) -> Facts:
    for document in prose_documents(workspace):
        for section in document.sections if is_prose(document.source.language) else ():
            yield document.passage_at(section.start).span, f"{section.style}: {section.title}"


def _data(workspace: Workspace) -> Facts:
    for source in workspace.sources:
        if source.language in (*DATA_LANGUAGES, "markdown"):
            try:
                for root in documents(source, workspace.limits.nesting):
                    yield from _leaves(root, ())
            except Unparsable as error:
                yield source.whole(), f"not read, because {error}"


def _leaves(value: DataValue, path: tuple[str, ...]) -> Facts:
    if not (members := value.members()):
        yield value.span, f"{'.'.join(path)} = {value.text or value.content}"
    for key, member in members.items():
        yield from _leaves(member, (*path, f'"{key}"' if set(key) & set(".*[]") else key))


TOPICS: dict[str, Callable[[Workspace], Facts]] = {
    "sources": _sources,
    "gaps": _gaps,
    "imports": _imports,
    "classes": _classes,
    "functions": _functions,
    "calls": _calls,
    "assignments": _assignments,
    "dependencies": _dependencies,
    "workflows": _workflows,
    "sections": _sections,
    "data": _data,
}


def facts_text(workspace: Workspace, topics: Sequence[str]) -> str:
    lines = []
    for topic in topics:
        found = [printable(f"{at}: {fact}"[:_WIDEST]) for at, fact in TOPICS[topic](workspace)]
        lines += [topic, *(f"  {line}" for line in found)] if found else []
    return "\n".join(lines or ["Nothing was found."]) + "\n"

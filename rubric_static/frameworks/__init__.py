"""What the calls of a library mean, as facts and workflow graphs."""

import re
from collections.abc import Iterator
from importlib import import_module

from rubric_static.facts import code
from rubric_static.facts.source import Span
from rubric_static.graphs.gaps import elisions
from rubric_static.graphs.scopes import scopes
from rubric_static.graphs.workflow import Workflow
from rubric_static.workspace import Workspace, per_workspace

_READERS = {"kotlin": "koog.strategies", "python": "langgraph.graphs"}
WORKFLOW_LANGUAGES = tuple(_READERS)
WORKFLOW_WORDS = ("forwardTo", "subgraphWithTask", "subgraphWithVerification", "StateGraph")
_KOOG = re.compile(r"\bai\.koog\.|AIAgent")


@per_workspace
def workflows(workspace: Workspace) -> list[Workflow]:
    """Every workflow in the submission, whichever framework declares it."""
    return [
        workflow
        for language, module in _READERS.items()
        if workspace.modules(language)
        for workflow in import_module(f"{__name__}.{module}").workflows(workspace)
    ]


def unread_workflows(workspace: Workspace) -> Iterator[str]:
    """Koog's builders for Java are not read, and need none of the words of its Kotlin DSL."""
    for source in workspace.sources:
        if source.language == "java" and not source.unchanged and _KOOG.search(source.text):
            yield f"{source.label} uses Koog from Java, whose workflows are not read"


def elisions_outside_tools(workspace: Workspace) -> Iterator[Span]:
    """What is left out of a tool, or of a class of tools, is no workflow."""
    for owner, spans in elisions(workspace).items():
        around = (owner, *scopes(workspace).ancestors(owner)) if owner else ()
        functions = [one for one in around if isinstance(one, code.Function)]
        functions += [m for one in around if isinstance(one, code.Class) for m in one.methods]
        if not any(a.name.casefold() == "tool" for one in functions for a in one.annotations):
            yield from spans

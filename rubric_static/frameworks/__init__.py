"""What the calls of a library mean, as facts and workflow graphs."""

from importlib import import_module

from rubric_static.graphs.workflow import Workflow
from rubric_static.workspace import Workspace, per_workspace

_FRAMEWORKS = {"kotlin": "koog.strategies", "python": "langgraph"}


@per_workspace
def workflows(workspace: Workspace) -> list[Workflow]:
    """Every workflow in the submission, whichever framework declares it."""
    return [
        workflow
        for language, module in _FRAMEWORKS.items()
        if workspace.modules(language)
        for workflow in import_module(f"{__name__}.{module}").workflows(workspace)
    ]

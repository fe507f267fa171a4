from itertools import chain
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.finding import Finding
from rubric_static.checks.options import AT_LEAST_ONE, Count, doc
from rubric_static.checks.outcome import Outcome, failed, passed
from rubric_static.checks.quantifier import quantify
from rubric_static.checks.registry import kind
from rubric_static.frameworks import elisions_outside_tools, workflows
from rubric_static.frameworks.koog import LANGUAGE
from rubric_static.frameworks.koog.agents import agent_calls, may_run_again, switches_tools
from rubric_static.workspace import Workspace

_ONE = "val desk = AIAgent(executor)\n"


@kind("agent")
class AgentExists(Check, frozen=True):
    """The code constructs a Koog agent."""

    count: Annotated[Count, doc("How many agents.")] = AT_LEAST_ONE
    switches_tools: Annotated[
        bool,
        doc("Whether the code must also assign a session's tools, or build several registries."),
    ] = False

    shorthand = "count"
    capability = "calls"
    only_languages = (LANGUAGE,)
    examples = (
        passes("2", {"Main.kt": f"{_ONE}val clerk = AIAgent(executor)"}),
        fails("2", {"Main.kt": _ONE}),
        abstains("2", {"Main.kt": "fun hire() = AIAgent(executor)\nval two = hire() to hire()"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, languages=self.only_languages)
        calls = [call for call in agent_calls(workspace) if search.covers(call.span)]
        found = [passed(Finding("an agent", "is constructed", place=call.span)) for call in calls]
        if self.switches_tools and not switches_tools(workspace):
            found = [
                failed(Finding("the agent", "keeps one set of tools", place=c.span)) for c in calls
            ]
        repeated = (
            f"the code at {call.span} may construct several agents"
            for call in calls
            if may_run_again(workspace, call) and not self.switches_tools
        )
        # What is left out of a strategy is a part of that strategy.
        left_out = (
            f"code is left out at {span}"
            for span in filter(search.covers, elisions_outside_tools(workspace))
            if not any(workflow.span.contains(span) for workflow in workflows(workspace))
        )
        gaps = chain(repeated, search.gaps(["AIAgent"], (), found=bool(calls)), left_out)
        sought = "an agent that switches tools" if self.switches_tools else "an agent"
        return quantify(sought, found, gaps=gaps, searched=search.read(), count=self.count)

    def describe(self) -> str:
        switching = " that switch tools" if self.switches_tools else ""
        return f"the number of Koog agents{switching} is {self.count}"

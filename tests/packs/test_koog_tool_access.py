"""The pack's words for reading, writing and talking, on one tool among others."""

import pytest
import yaml

from tests.support import ROOT, verdict

PACK = yaml.safe_load((ROOT / "rubric_static" / "packs" / "koog-pipeline.yaml").read_text())
ACCESS = PACK["vars"]["access"]


def tool(name, description, body="= depot.rpc(id)"):
    return f'@Tool @LLMDescription("{description}") fun {name}(id: String): String {body}\n'


def sole_access(class_name, *tools):
    """The access that all the tools of the class are shown to have, or `mixed`, or None."""
    code = f"val parcels = mutableMapOf<String, Parcel>()\nclass {class_name} : ToolSet {{\n"
    files = {"Tools.kt": code + "".join(tools) + "}"}
    found = {of: verdict({"tool_set": {"access": ACCESS, "of": of}}, files) for of in ACCESS}
    if set(found.values()) == {"fail"}:
        return "mixed"
    return next((of for of in found if found[of] == "pass"), None)


GET = tool("getParcel", "Get a parcel")
CANCEL = tool("cancelParcel", "Cancel a parcel")
ASK = tool("askSender", "Ask the sender")


@pytest.mark.parametrize(
    ("class_name", "tools", "expected"),
    [
        ("Depot", [tool("scans", "Earlier scans of a parcel")], "read"),
        ("Depot", [GET, tool("weight", "Weight of a parcel")], "read"),
        ("Depot", [GET, tool("changeHistory", "Past changes of address")], "read"),
        ("Depot", [tool("seal", "Seal a parcel"), tool("divert", "Divert the van")], "write"),
        ("Depot", [CANCEL, tool("clearBalance", "Clear the balance")], "write"),
        ("WriteTools", [tool("printLabels", "Queue up the labels")], "write"),
        ("Depot", [tool("buzz", "Buzz the sender and wait for a reply")], "communication"),
        ("Depot", [ASK, tool("showSummary", "Show the sender a summary")], "communication"),
        ("Depot", [GET, CANCEL], "mixed"),
    ],
)
def test_two_signs_that_agree_decide(class_name, tools, expected):
    assert sole_access(class_name, *tools) == expected


@pytest.mark.parametrize(
    ("class_name", "tools"),
    [
        ("Depot", [tool("divert", "Divert the van")]),
        ("Depot", [tool("changeHistory", "Past changes of address")]),
        ("Depot", [tool("changeHistory", "Address changes", "= api.history(id)")]),
        ("Depot", [tool("forgiveFees", "Forgive late fees")]),
        ("Depot", [CANCEL, tool("routeMap", "Route shown as a map")]),
        ("Depot", [ASK, tool("relay", "Pass it on", "= screen.show(id)")]),
        ("ReadTools", [GET, tool("syncContacts", "Sync contacts with the depot")]),
        ("ReadTools", [GET, tool("checkIn", "Check the parcel in")]),
        ("WriteTools", [CANCEL, tool("weight", "Weight of a parcel")]),
        ("WriteTools", [CANCEL, tool("reachSender", "Reach the sender")]),
    ],
)
def test_a_lone_sign_or_a_conflict_does_not(class_name, tools):
    assert sole_access(class_name, *tools) is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("= parcels[id].toString()", "read"),
        ('{ val one = parcels[id] ?: return "no"; one.rank = 1; return "ok" }', "write"),
        ('{ val one = parcels.getValue(id); one.rank += 1; return "ok" }', "write"),
        ('{ parcels[id]?.let { it.rank = 1 }; return "ok" }', None),
        ('{ var one = parcels[id]; one = null; return "ok" }', None),
    ],
)
def test_state_is_followed_through_a_local_name(body, expected):
    assert sole_access("Depot", tool("rank", "Rank", body)) == expected

import pytest

from tests.support import result

STEPS = "| Step | **Result** |\n|-|-|\n| Lint | \u2705 Pass |\n| `a | b` | FAIL |\n"
TWO_ROWS = "{columns: [name, price], count: {min: 2, max: 2}}"
TEA = "{where: {name: Tea}, cells: {price: {max: 5}}}"


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ("{cells: {Step: lint, Result: PASS}}", {"a.md": STEPS}, "pass"),
        ("{cells: {Step: 'a | b', Result: FAIL}}", {"a.md": STEPS}, "pass"),
        ("{cells: {'*': FAIL}}", {"a.md": STEPS}, "pass"),
        ("{cells: {Step: lint, Result: FAIL}}", {"a.md": STEPS}, "fail"),
        ("{cells: {Result: WARN}, count: {max: 0}}", {"a.md": STEPS}, "pass"),
        ("{cells: {Result: WARN}, count: {max: 0}}", {"a.md": "Nothing to say."}, "undecided"),
        (
            "{cells: {Result: PASS}}",
            {"a.md": "|Step|Result|\n|-|-|\n|a|PASS, ish|"},
            "undecided",
        ),
        ("{cells: {Result: PASS}}", {"a.md": "|Step|Result|\n|-|-|\n|a|\u2705|"}, "undecided"),
        ("{cells: {Result: {}}, every: true}", {"a.md": STEPS + "| Ship | |"}, "fail"),
        ("{count: 3}", {"a.md": STEPS}, "fail"),
        ("{count: 3}", {"a.md": f"{STEPS}\nAnd:\n\n{STEPS}"}, "undecided"),
        ("{count: {max: 2}}", {"a.md": f"{STEPS}\nAnd:\n\n{STEPS}"}, "undecided"),
        ("{section: B}", {"a.md": f"## A\n{STEPS}\n## B\nNone."}, "fail"),
        ("{section: A, count: {max: 2}}", {"a.md": f"## A\n{STEPS}\n## B\n{STEPS}"}, "pass"),
        (
            "{count: {min: 2, max: 2}}",
            {"a.md": "```\n|a|b|\n|-|-|\n|1|2|\n|3|4|\n```"},
            "pass",
        ),
        ("{count: {min: 2, max: 2}}", {"a.md": f"Here:\n```md\n{STEPS}```"}, "pass"),
        ("[Step, Result]", {"a.md": "|Step|Result|\n|-|-|"}, "undecided"),
        ("Step", {"a.md": "Template:\n```\n|Step|Result|\n|-|-|\n|a|b|\n```"}, "undecided"),
        ("[Step, Result]", {"a.md": "All went well."}, "fail"),
        ("[Step, Result]", {"a.txt": "Step   Result\nLint   PASS"}, "undecided"),
        ("[Step, Result]", {"a.xlsx": b"PK\0"}, "undecided"),
        ("{count: 3}", {"a.md": STEPS + "| ... | ... |"}, "undecided"),
        (TWO_ROWS, {"a.csv": 'name,price\n"Tea,\ngreen",4\n\nJam,5\n,\n'}, "pass"),
        (TWO_ROWS, {"a.csv": "Prices, 2024;\nname;price\nTea;4,5\nJam;5,5\n"}, "pass"),
        (TWO_ROWS, {"a.csv": "sep=;\r\nName;Price\r\nTea;4\r\nJam;5\r\n"}, "pass"),
        (TWO_ROWS, {"a.tsv": "name\tprice\nTea\t4\nJam\t5\n"}, "pass"),
        (TWO_ROWS, {"a.md": "Here:\n```csv\nname,price\nTea,4\nJam,5\n```"}, "pass"),
        (TWO_ROWS, {"a.csv": 'name,price\n"Tea,4\nJam,5\n'}, "undecided"),
        (TEA, {"a.csv": "name,price\nTea,6\nJam,4"}, "fail"),
        (TEA, {"a.csv": "name;price\nTea;4,5"}, "undecided"),
        (TEA, {"a.csv": "name,price\nTea,1,200"}, "undecided"),
    ],
    ids=ascii,
)
def test_verdict(options, files, expected):
    found = result(f"table: {options}", files)
    assert found.verdict == expected, found.reason


def test_a_wrong_row_is_cited_at_its_line():
    check = "table: {cells: {price: {max: 5}}, every: true}"
    found = result(check, {"a.csv": 'name,price\n"Tea\nleaves",4\nJam,6\n'})
    assert (found.verdict, {item.line for item in found.evidence}) == ("fail", {4})

import pytest

from rubric_static import Limits, RubricStaticError
from tests.support import result, verdict

FENCED = "```ts\nconst reply = await fetch(url);\n```"
WRONG_WAY = f"Don't do this:\n{FENCED}\nThe right way:\n```ts\nclient.get(url);\n```"
IN_CODE = "{terms: fetch, scope: code}"
RESTATED = "{terms: clash, restated: start}"
ASSERTED = "{terms: queue, stance: asserted}"


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ("log", {"a.md": "The catalog and log_level."}, "fail"),
        ("{terms: log, whole_words: false}", {"a.md": "The catalog."}, "pass"),
        ("log", {"a.md": "The _log_ is here."}, "pass"),
        ("--force", {"a.sh": "git push --force-with-lease"}, "fail"),
        ("--force", {"a.sh": "git push --force origin"}, "pass"),
        ("'65536'", {"a.md": "Up to 65,536 MB."}, "pass"),
        ("'536'", {"a.md": "Up to 65,536 MB."}, "fail"),
        ("'1.2'", {"a.md": "Version 1.2.3"}, "fail"),
        ("\u56de\u6eda", {"a.md": "\u6211\u4eec\u56de\u6eda\u4e86"}, "pass"),
        ("roll back", {"a.md": "> we roll\n> back"}, "pass"),
        ("roll back", {"a.md": "we **roll** back"}, "pass"),
        ("roll back", {"a.py": "# we roll\n# back"}, "pass"),
        ("{pattern: roll back now}", {"a.md": "we roll\nback now"}, "pass"),
        ("{pattern: '(?m)^## Plan$'}", {"a.md": "## Plan\nSoon."}, "pass"),
        ("rollback", {"a.md": "Rollback is easy."}, "undecided"),
        ("rollback", {"a.py": "class Rollback: pass"}, "fail"),
        ("{terms: rollback, ignore_case: true}", {"a.md": "Rollback is easy."}, "pass"),
        ("'mode=\"fast\"'", {"a.py": "mode = 'fast'"}, "undecided"),
        ("{terms: a, count: {min: 2, max: 2}}", {"a.md": "a\n```py\na\n```"}, "pass"),
        ("{terms: a, count: 2, files: '*.md'}", {"a.md": "### b.md\n```md\na\n```"}, "fail"),
        (IN_CODE, {"a.md": FENCED}, "pass"),
        (IN_CODE, {"a.md": WRONG_WAY}, "fail"),
        (IN_CODE, {"a.go": 'package a\nvar s = "fetch" /* fetch */'}, "fail"),
        (IN_CODE, {"a.js": "let s = `${fetch(u)}`;"}, "pass"),
        (IN_CODE, {"a.py": '"""We fetch."""'}, "fail"),
        (IN_CODE, {"a.json": '{"fetch": true}'}, "pass"),
        (IN_CODE, {"a.unknown": "fetch"}, "undecided"),
        (IN_CODE, {"a.ts": "let a = 1;", "README.md": "Uses fetch."}, "undecided"),
        (IN_CODE, {"a.md": "```ts\nlet a = 1;\n// ... rest of the file\n```"}, "undecided"),
        (IN_CODE, {"a.md": "```diff\n+let a = 1;\n```"}, "undecided"),
        ("{terms: 'get(\"/a\")', scope: code}", {"a.js": 'app.get("/a");'}, "pass"),
        ("{pattern: 'a.*later', scope: code}", {"a.js": "a(); // later"}, "undecided"),
        ("{terms: fetch, scope: code_and_strings}", {"a.js": 'run("fetch");'}, "pass"),
        ("{terms: fetch, scope: strings}", {"a.js": "fetch('a'); // fetch"}, "fail"),
        ("{terms: fetch, scope: comments}", {"a.js": "run(); // fetch"}, "pass"),
        ("{terms: fetch, scope: prose}", {"a.js": "fetch();", "a.md": "It works."}, "fail"),
        ("{terms: fetch, scope: prose}", {"a.md": FENCED}, "undecided"),
        ("fetch", {"a.md": WRONG_WAY}, "undecided"),
        ("{terms: fetch, language: ts}", {"a.md": FENCED}, "pass"),
        ("{terms: fetch, language: ts}", {"a.ts": "let a;", "b.py": "fetch()"}, "fail"),
        ("{terms: fetch, files: a.ts}", {"a.md": f"### a.ts\n{FENCED}"}, "pass"),
        ("{terms: fetch, files: src/a.ts}", {"a.md": f"### a.ts\n{FENCED}"}, "undecided"),
        ("{terms: fetch, files: src/a.ts}", {"app/src/a.ts": "fetch();"}, "pass"),
        ("{terms: fetch, files: a.ts}", {"renamed.ts": "fetch();"}, "undecided"),
        ("{terms: fetch, files: a.ts}", {"a.ts": "let a;", "b.ts": "fetch();"}, "fail"),
        ("{terms: fetch, files: a.md}", {"a.md": "Get it.", "b.md": "We fetch."}, "fail"),
        ("{terms: fetch, files: a.md}", {"a.md": "Get it.", "b.md": FENCED}, "fail"),
        ("{terms: fetch, files: [a.md, c.md]}", {"a.md": "Go.", "b.md": "fetch"}, "undecided"),
        (ASSERTED, {"a.md": "Add a cache. <!-- Add a queue. -->"}, "undecided"),
        (ASSERTED, {"a.md": "<!--\n\n# Plan\n\nAdd a queue.\n-->\nWait."}, "undecided"),
        (ASSERTED, {"a.md": "<!-- Add no queue. --> Add a queue."}, "pass"),
        (ASSERTED, {"a.md": "Type `<!--`, add a queue and type `-->`."}, "pass"),
        (ASSERTED, {"a.md": "```\n<!--\n```\nAdd a queue.\n\nA --> B"}, "pass"),
        ("{terms: fetch, section: Usage}", {"a.md": f"## Usage\n{FENCED}\n## End"}, "pass"),
        ("{terms: fetch, section: Usage, scope: code}", {"a.md": f"## Usage\n{FENCED}"}, "pass"),
        ("{terms: fetch, section: Usage}", {"a.md": "## Usage\nRun it.\n## End\nfetch"}, "fail"),
        ("{terms: fetch, section: Usage}", {"a.md": "Usage: run it.\n\nNote: fetch"}, "undecided"),
        ("{terms: fetch, section: Usage}", {"a.md": "## Basic usage\nfetch"}, "undecided"),
        (
            "{terms: race, section: Cause, files: notes.md}",
            {"answer.md": "### notes.md\n```markdown\n## Cause\nA race.\n```"},
            "pass",
        ),
        ("{terms: queue, stance: asserted}", {"a.md": "Use a queue. Use no queue."}, "undecided"),
        (
            "{terms: queue, stance: asserted, unless: cron}",
            {"a.md": "A queue, and cron."},
            "undecided",
        ),
        ("{terms: queue, stance: asserted, unless: cron}", {"a.md": "A queue, not cron."}, "pass"),
        (RESTATED, {"a.md": "A clash: the parser is done, yet we start writing a parser."}, "pass"),
        (RESTATED, {"a.md": "A clash: the parser is done, yet we start it."}, "pass"),
        (RESTATED, {"a.md": "A clash: unit tests are done, yet we start load tests."}, "undecided"),
        (RESTATED, {"a.md": "A clash: we start the port, yes, start the port."}, "undecided"),
        ("{terms: job queue, stance: asserted, unless: queue}", {"a.md": "A job queue."}, "pass"),
        ("{terms: queue, near: retry}", {"a.md": "Add a queue. We retry."}, "fail"),
        ("{terms: queue, near: retry, within: 1}", {"a.md": "Add a queue.\n\nWe retry."}, "pass"),
    ],
)
def test_verdict(options, files, expected):
    found = result(f"text: {options}", files)
    assert found.verdict == expected, found.reason


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        (IN_CODE, {"a.ts": "client.get(url); // no fetch"}, "pass"),
        (IN_CODE, {"a.md": WRONG_WAY}, "pass"),
        (IN_CODE, {"a.ts": "fetch(url);"}, "fail"),
        (IN_CODE, {"a.md": "I wrote no code."}, "undecided"),
        (IN_CODE, {"a.ts": " \n"}, "undecided"),
        ("{terms: fetch, files: a.ts}", {"b.ts": "let a;"}, "undecided"),
        ("{terms: fetch, section: Usage}", {"a.md": "## Usage\nRun it."}, "pass"),
        ("{terms: fetch, section: Usage}", {"a.md": "## Plan\nRun it."}, "undecided"),
        ("{terms: queue, stance: asserted}", {"a.md": "Do not add a queue."}, "pass"),
        ("{terms: queue, stance: asserted}", {"a.md": "Add a cache."}, "undecided"),
        ("{terms: queue, stance: asserted}", {"a.md": "If it grows, add a queue."}, "undecided"),
    ],
)
def test_a_ban_passes_only_where_its_subject_was_read(options, files, expected):
    assert verdict(f"not: {{text: {options}}}", files) == expected


def test_a_refused_file_leaves_absence_undecided():
    files = {"a.ts": "let a;", "big.ts": "let b;" * 100}
    assert verdict(f"text: {IN_CODE}", files, limits=Limits(file_bytes=100)) == "undecided"


def test_an_unchanged_file_breaks_no_ban():
    baseline = {"old.ts": "fetch(url);"}
    files = baseline | {"new.ts": "client.get(url);"}
    assert verdict(f"not: {{text: {IN_CODE}}}", files, baseline=baseline) == "pass"


def test_evidence_is_the_place_in_the_real_file():
    text = "# Plan\n\n> - We **must**\n>   now _roll_ back."
    [evidence] = result("text: {terms: roll back, scope: prose}", {"a.md": text}).evidence
    assert (evidence.line, evidence.column) == (4, 10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("{scope: code}", "nothing to look for"),
        ("{terms: ' '}", "blank"),
        ("{terms: a, scope: code, stance: denied}", "read prose"),
        ("{terms: a, language: klingon}", "not known"),
        ("{terms: a, section: '!'}", "needs a letter"),
    ],
)
def test_unusable_options_are_refused(options, message):
    with pytest.raises(RubricStaticError, match=message):
        verdict(f"text: {options}", {"a.md": "a"})

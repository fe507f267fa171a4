import pytest

from rubric_static import RubricStaticError, check
from tests.support import result, verdict


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("read-only", "A read\u2011only replica.", "pass"),
        ("read\u2011only", "A read-only replica.", "pass"),
        ("migration", "Run the migra\u00adtion.", "pass"),
        ("migration", "Run the mi\u200bgra\u2060tion.", "pass"),
        ("migration", "Run the migra&shy;tion.", "pass"),
        ("roll back", "We roll\u00a0back.", "pass"),
        ("roll back", "We roll&nbsp;back.", "pass"),
        ("caf\u00e9", "At the cafe\u0301.", "pass"),
        ("cafe\u0301", "At the caf\u00e9.", "pass"),
        ("\ud55c", "\u1112\u1161\u11ab", "pass"),
        ("config", "The con\ufb01g file.", "pass"),
        ("R&D", "Ask R&amp;D.", "pass"),
        ("a < b", "If a &#60; b.", "pass"),
        ("&nbsp;", "One&nbsp;two.", "pass"),
        ("\u200b", "One\u200btwo.", "pass"),
        ("snake_case", "Use snake\\_case.", "pass"),
        ("65536", "Up to 65\u202f536.", "pass"),
        ("mpx.request", "\u4f7f\u7528mpx.request\u65b9\u6cd5", "pass"),
        ("API", "API\ub97c \ud638\ucd9c", "pass"),
        ("\u4f7f\u7528Redis", "\u4f7f\u7528 Redis", "pass"),
        ("\u56de\u6eda", "\u6211\u4eec\u56de\n\u6eda", "pass"),
        ("\u56de\u6eda\u8ba1\u5212", "\u7684**\u56de\u6eda**\u8ba1\u5212", "pass"),
        ("migra", "Run the migra\u00adtion.", "fail"),
        ("cafe", "At the cafe\u0301.", "fail"),
        ("amp", "Ask R&amp;D.", "fail"),
        ("\u00ac", "There is &nothing; here.", "fail"),
        ("\u200b", "One two.", "fail"),
        ("\u2011", "A read-only replica.", "fail"),
        ("List<String>", "Type `List&lt;String&gt;`.", "undecided"),
        ("List<String>", "```\nList&lt;String&gt;\n```", "undecided"),
        ("1-5", "Pages 1\u20135.", "undecided"),
        ("--force", "Run it with \u2013force.", "undecided"),
        ("read-only", "It is read only.", "undecided"),
        ("notes page", "See the [notes](a.md) page.", "undecided"),
        ("migration", "A **mi**gration.", "undecided"),
        ("migration", "Two migrations.", "undecided"),
    ],
    ids=ascii,
)
def test_terms(term, text, expected):
    assert verdict({"text": term}, {"a.md": text}) == expected


@pytest.mark.parametrize(
    ("options", "files", "expected"),
    [
        ({"pattern": "blue-green"}, {"a.md": "A blue\u2011green deploy."}, "pass"),
        ({"pattern": r"\x{00a0}"}, {"a.md": "One\u00a0two."}, "pass"),
        ({"pattern": "&lt;"}, {"a.html": "<p>a &lt; b</p>"}, "pass"),
        ({"terms": "a < b"}, {"a.html": "<p>a &lt; b</p>"}, "pass"),
        ({"terms": "a < b"}, {"a.py": "x = 'a &lt; b'"}, "undecided"),
        ({"terms": "R&D", "count": {"min": 2, "max": 2}}, {"a.md": "R&D, R&amp;D"}, "pass"),
        ({"terms": "R&D", "stance": "denied"}, {"a.md": "Do not use R&amp;D."}, "pass"),
        ({"terms": "retry", "scope": "comments"}, {"a.py": "x = 1  # re\u00adtry"}, "pass"),
        ({"terms": "queue", "near": "retry"}, {"a.md": "\u7528 queue\u3002\u518d retry"}, "fail"),
        ({"terms": "Risks", "section": "Risks"}, {"a.md": "## Risks\nNone."}, "undecided"),
    ],
    ids=ascii,
)
def test_other_options(options, files, expected):
    assert verdict({"text": options}, files) == expected


@pytest.mark.parametrize("pattern", ["(?i)CAF\u00c9", "(?i)CAFE\u0301"])
@pytest.mark.parametrize("text", ["A caf\u00e9.", "A cafe\u0301."])
def test_a_pattern_may_spell_an_accent_either_way(pattern, text):
    assert result({"text": {"pattern": pattern}}, {"a.md": text}).verdict == "pass"


@pytest.mark.parametrize("scope", ["anywhere", "prose"])
def test_evidence_keeps_its_real_position(scope):
    text = "R&amp;D\u200b says cafe\u0301&nbsp;and\n  then migra\u00adtion, a migration."
    first, second = result(
        {"text": {"terms": "migration", "scope": scope}}, {"a.md": text}
    ).evidence
    assert (first.line, first.column, second.line, second.column) == (2, 8, 2, 22)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## \u4e8c\u3001\u98ce\u9669\n\u6570\u636e\u4e22\u5931\u3002", "pass"),
        ("## 2.\u98ce\u9669\n\u6570\u636e\u4e22\u5931\u3002", "pass"),
        ("**\u98ce\u9669**\uff1a\u6570\u636e\u4e22\u5931\u3002", "pass"),
        ("## \u4e3b\u8981\u98ce\u9669\n\u6570\u636e\u4e22\u5931\u3002", "undecided"),
        ("## \u8ba1\u5212\n\u660e\u5929\u53d1\u5e03\u3002", "fail"),
    ],
    ids=ascii,
)
def test_a_title_in_chinese(text, expected):
    assert verdict({"section": "\u98ce\u9669"}, {"a.md": text}) == expected


def test_an_english_title_is_not_missing_from_a_report_in_another_language():
    assert verdict("section: Risks", {"a.md": "## \u98ce\u9669\n\u4e22\u5931\u3002"}) == "undecided"


def test_an_anchor_that_misses_an_inner_line_keeps_its_verdict_and_is_explained():
    checks = {"version": 1, "criteria": {"it": {"text": {"pattern": "^Total$"}}}}
    report = check({"a.md": "Sum\nTotal\nEnd"}, [{"name": "it", "max_score": 1}], checks=checks)
    assert report.criteria[0].verdict == "fail"
    assert "(?m)" in report.criteria[0].reason
    assert [d.code for d in report.diagnostics] == ["pattern-anchors"]


@pytest.mark.parametrize("pattern", ["a{1001}", "(a{100}){100}", "(?s).{0,2000}"])
def test_the_limit_on_repeats_is_named(pattern):
    with pytest.raises(RubricStaticError, match="at most 1,000 repeats"):
        verdict({"text": {"pattern": pattern}}, {"a.md": "a"})

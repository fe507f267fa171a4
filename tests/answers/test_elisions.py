import pytest

from rubric_static.answers.elisions import stands_for_code


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("// getters and setters omitted", True),
        ("# error handling is omitted in this sketch", True),
        ("// imports can be omitted for brevity", True),
        ("// The port may be omitted by old clients.", False),
        ("# Defaults to now when the date is omitted.", False),
        ("/* If omitted, all rows are read. */", False),
        ("// The hash is omitted from the response.", False),
    ],
)
def test_the_word_omitted(comment, expected):
    assert stands_for_code(comment) is expected

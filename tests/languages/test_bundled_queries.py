import pytest

from rubric_static.languages.captures import bundled_query


def test_missing_queries_are_an_error_and_not_an_empty_file():
    with pytest.raises(FileNotFoundError, match="no queries for python"):
        bundled_query("python", ("absent",))

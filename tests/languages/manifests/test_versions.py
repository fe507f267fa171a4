from itertools import product

import pytest
from packaging.specifiers import SpecifierSet

from rubric_static.languages.manifests.versions import is_at


@pytest.mark.parametrize(
    ("ecosystem", "declared", "wanted", "expected"),
    [
        ("pypi", "==0.27.0", "0.27", True),
        ("pypi", "==2", "2.*", True),
        ("pypi", ">=2.1", "2.*", True),
        ("pypi", ">=2", "2.0.0", True),
        ("pypi", "<3,>=2.0", "2.*", True),
        ("pypi", "==2.5", ">=2", True),
        ("pypi", "==1.0RC1", "1.0rc1", True),
        ("pypi", ">=1.10", "2.*", None),
        ("pypi", "<4,>=2", "2.*", None),
        ("pypi", "~=1.4", "1.6", None),
        ("pypi", "~=1.4.2", "1.6", False),
        ("pypi", ">1.0", "1.0", False),
        ("pypi", "<2", "2.*", False),
        ("pypi", "!=1.5,>=1", "1.5", False),
        ("pypi", "==1.0rc1", "1.0", False),
        ("pypi", "==20.1", "2.*", False),
        ("npm", "^18.0.0 || ^19.0.0", "19.*", True),
        ("npm", "^18.2.0", "18", True),
        ("npm", "18.x", "18.*", True),
        ("npm", "1.2.3 - 1.9", "1.*", True),
        ("npm", "^18.2.0", "18.3.1", None),
        ("npm", "^0.2.0", "0.3.0", False),
        ("npm", "~1.2.0", "1.3.0", False),
        ("npm", "latest", "19.*", None),
        ("npm", "*", "19.*", None),
        ("npm", "workspace:^", "1.0.0", None),
        ("maven", "[1.0,2.0)", "1.*", True),
        ("maven", "[1.0,2.0]", "1.*", None),
        ("maven", "(,1.0],[3,)", "2.*", False),
        ("maven", "5.3.Final", "5.3.0", True),
        ("maven", "1.0-SNAPSHOT", "1.0", False),
        ("gradle", "1.0", "1.0.0", False),
        ("gradle", "1.0.0-beta", "1.0.0", False),
        ("gradle", "1.0.0-beta", "*-beta", True),
        ("gradle", "1.0.0", "*-beta", False),
        ("gradle", "]1.0,2.0[", "1.0", False),
        ("gradle", "1.+", "1.*", True),
        ("gradle", "1.+", "1.2", None),
        ("gradle", "1.+", "2.0", False),
        ("gradle", "latest.release", "1.0", None),
    ],
)
def test_versions_compare_by_their_ecosystem(ecosystem, declared, wanted, expected):
    assert is_at(ecosystem, declared, wanted) is expected


def test_a_version_is_ruled_out_exactly_where_packaging_rules_it_out():
    versions = ["0.9", "1.0", "1.0.1", "1.5", "2.0.0", "2.1"]
    clauses = [sign + v for sign in ("==", "!=", "<", "<=", ">", ">=", "~=") for v in versions]
    for first, second, wanted in product(clauses, ("<2", "!=1.*", ">=1"), versions):
        declared = f"{first},{second}"
        is_ruled_out = is_at("pypi", declared, wanted) is False
        assert is_ruled_out == (wanted not in SpecifierSet(declared)), (declared, wanted)

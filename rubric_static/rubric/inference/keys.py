"""Clauses that put a key at a place in JSON, YAML or TOML: "a top-level `env:` block"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rubric_static.languages.catalog import language_of_file
from rubric_static.rubric.inference import spellings, uses
from rubric_static.rubric.inference.demands import demanded
from rubric_static.rubric.inference.listings import Listing, listing
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of, one_or_list
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_VERBS = ("have", "contain", "include", "set", "use", "define", "declare")
_EQUATION = re.compile(rf"({TERM})(?: is (?:set to )?({TERM}|true|false|\w+(?:-\w+)+))?")


def keyed(statement: Statement) -> Signs | None:
    """What `demanded` makes of the clause, and the key's place as well."""
    named = listing(statement, statement.rest) if statement.verb in _VERBS else None
    signs = demanded(statement)
    if named is None or signs is None or len(named.terms) > 1:
        return None
    start, key = _start(statement, named), _key(statement, named)
    if start is None or key is None:
        return None
    found = _data(statement.scope.files, start + key[0], key[1])
    if not statement.clause.remarks:
        signs = replace(signs, sufficient=any_of(filter(None, [found, signs.sufficient])))
    if not named.open and not named.tail and (statement.scope.files or not start):
        # The place is known, so a key elsewhere or with another value does not count.
        value = key[1] and {"matches": f"(?i){spellings.escaped(key[1])}|\\$"}
        names = [glob.rpartition("/")[2] for glob in statement.scope.files]
        what = key[1] and f"may be {key[1]}"
        signs = replace(signs, necessary=_data(names, start + key[0], value, what))
    return signs


def equated(statement: Statement) -> Signs | None:
    """A clause that only gives values: "`out.dir` is 'dist' and `strict` is true"."""
    pairs = [_pair(statement, part) for part in re.split(r",? and |, ", statement.clause.text)]
    if statement.clause.remarks or statement.clause.link != "sentence" or None in pairs:
        return None
    return Signs(all_of(_given(statement, *pair) for pair in pairs if pair))


def _pair(statement: Statement, part: str) -> tuple[str, str] | None:
    found = _EQUATION.fullmatch(part.removesuffix(" is present"))
    if found is None:
        return None
    key = statement.terms[found[1]]
    if not found[2]:
        pair = _split(key, "")
        return pair if pair and pair[1] else None
    value = statement.terms.get(found[2], Term(found[2], "name"))
    is_key = key.shape == "name" and _split(key, "key")
    return (key.text, value.text) if is_key and not spellings.BLANK.search(value.text) else None


def _given(statement: Statement, key: str, value: str) -> Written | None:
    in_code = uses.used(Term(f"{key}: {value}", "setting"), statement.scope)
    return any_of(filter(None, [_data((), f"**.{key}", value), in_code]))


def _data(files: Sequence[str], path: str, value: object, what: str = "") -> Written:
    options: Written = {"path": path}
    if value:
        options["value"] = value
    if what:
        options["what"] = what
    if files:
        options["files"] = one_or_list(files)
    return {"data": options}


def _start(statement: Statement, named: Listing) -> str | None:
    """The path that leads to the key. "At least one job" is an item of `jobs`."""
    scope = statement.scope
    lead = re.fullmatch(r"(?:an? |the )?(top-level |root-level )?", named.lead)
    languages = {language_of_file(glob) for glob in scope.files}
    if lead is None or scope.medium == "prose" or not languages <= {"json", "yaml", "toml"}:
        return None
    if item := re.fullmatch(r"(?i)at least one ([a-z]+)", scope.subject):
        return f"**.{item[1]}s.*."
    if scope.place and not lead[1]:
        return f"**.{scope.place}." + ("**." if statement.verb == "use" else "")
    is_nested = re.match(r"[\w-]+\.", named.terms[0].text)
    if not scope.whole or not (lead[1] or named.tail or languages or is_nested):
        return None
    return "" if lead[1] else "**."


def _key(statement: Statement, named: Listing) -> tuple[str, str] | None:
    """The path and the value that the object and a "with" after it give."""
    outer = _split(named.terms[0], named.role)
    if outer is None or not named.tail:
        return outer
    within = re.fullmatch(rf" with (?:an? )?({TERM})", named.tail)
    inner = within and not outer[1] and _split(statement.terms[within[1]], "")
    return (f"{outer[0]}.{inner[0]}", inner[1]) if inner else None


def _split(term: Term, role: str) -> tuple[str, str] | None:
    is_key = term.shape == "name" and role in ("field", "key", "block", "setting")
    if not (is_key or term.shape == "setting") or spellings.exact(term) is None:
        return None
    key, value = (term.text, "") if is_key else spellings.setting(term)
    return (key, value) if re.fullmatch(r"[\w-]+(?:\.[\w-]+)*", key) else None

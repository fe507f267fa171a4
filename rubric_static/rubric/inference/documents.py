"""Clauses about the parts of a document: its front matter and its sections."""

import re

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.listings import has_alternative, listing
from rubric_static.rubric.inference.signs import (
    Signs,
    Written,
    all_of,
    any_of,
    one_or_list,
    text,
)
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_HAVING = ("have", "contain", "include")
_FRONT_MATTER = r"(?:yaml )?front[ -]?matter(?: block)?"
_TITLE = r"[A-Z][\w-]*(?: [A-Z][\w-]*){0,3}"
_SECTIONS = (
    re.compile(rf"(?:(?:an?|the|non-empty) )*({TERM}|{_TITLE}) (?:sub)?section\b(?P<tail>.*)"),
    re.compile(rf"an? section (?:titled|named|called) ({TERM})(?P<tail>.*)"),
    re.compile(r"(?:all |the )?(?:\S+ )?(?:required )?sections: (.+)(?P<tail>)"),
)


def front_matter(statement: Statement) -> Signs | None:
    subject = statement.scope.subject
    whole = re.fullmatch(
        rf"(?i)(?:with )?(?:an? )?{_FRONT_MATTER}(?: delimited by [-. ]+| with (.*))?",
        statement.rest,
    )
    is_inside = re.fullmatch(rf"(?i)(?:the )?{_FRONT_MATTER}", subject)
    if not statement.wanted or statement.verb not in (*_HAVING, "open", "start", "begin"):
        return None
    markdown = one_or_list(statement.scope.files or ["*.md"])
    fields = statement.rest if is_inside else whole and whole[1]
    if whole and not fields:
        present = {"data": {"files": markdown, "path": "*"}}
        is_sure = not statement.clause.remarks and not has("each|every|all|both", subject)
        return Signs(present if is_sure else None, any_of([present, _shown_in_fence()]))
    named = listing(statement, fields) if fields else None
    if (
        named is None
        or named.open
        or not all(re.fullmatch(r"[\w-]+:?", t.text) for t in named.terms)
    ):
        return None
    keys = [term.text.rstrip(":") for term in named.terms]
    filled = [
        {
            "data": {
                "files": markdown,
                "path": key,
                "value": {"matches": r"\S"},
                "what": "is filled in",
            }
        }
        for key in keys
    ]
    is_bare = not named.tail and bool(re.fullmatch(r"(?:(?:an?|the|both|non-empty) )*", named.lead))
    is_sure = is_bare and not statement.clause.remarks and not has("each|every|all|both", subject)
    some = {"data": {"files": markdown, "path": one_or_list(keys)}}
    return Signs(all_of(filled) if is_sure else None, any_of([some, _shown_in_fence()]))


def _shown_in_fence() -> Written | None:
    """An answer may show the document in a fence, where front matter is not read as data."""
    return text([r"(?m)^\s*(?:```|~~~).*\n\s*---\s*$"], "anywhere", (), "front matter in a fence")


def sections(statement: Statement) -> Signs | None:
    """Only a title in quotes or capitals: "a section on risks" may be called anything."""
    if not statement.wanted or statement.verb not in _HAVING or statement.scope.medium != "prose":
        return None
    found = next(filter(None, (form.fullmatch(statement.rest) for form in _SECTIONS)), None)
    if found is None or has_alternative(statement.rest) or has("and", found["tail"]):
        return None
    items = re.split(r",? and |, ", found[1])
    if not all(re.fullmatch(f"{TERM}|{_TITLE}", item) for item in items):
        return None
    terms = [statement.terms.get(item, Term(item, "snippet")) for item in items]
    titles = [term.text.lstrip("# ") for term in terms]
    if not all(map(spellings.exact, terms)) or not all(re.match(r"\w", title) for title in titles):
        return None
    where = {"files": one_or_list(statement.scope.files)} if statement.scope.files else {}
    is_bare = statement.scope.whole and not found["tail"] and not statement.clause.remarks
    every = {"section": {"titles": one_or_list(titles), **where}}
    some = any_of({"section": {"titles": title, "allow_empty": True, **where}} for title in titles)
    return Signs(every if is_bare else None, some)

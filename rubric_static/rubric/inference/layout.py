"""Clauses about the shape of a submission: its files, sections and front matter."""

import re

from rubric_static.rubric.inference import spellings
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.listings import (
    has_alternative,
    is_everywhere,
    listing,
)
from rubric_static.rubric.inference.signs import (
    Signs,
    all_of,
    any_of,
    negated,
    one_or_list,
    text,
)
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_HAVING = ("have", "contain", "include")
_MAKING = ("exist", "create", "produce")
_FRONT_MATTER = r"(?:yaml )?front[ -]?matter(?: block)?"
_TITLE = r"[A-Z][\w-]*(?: [A-Z][\w-]*){0,3}"
_SHOWN_FRONT_MATTER = text([r"(?m)^\s*(?:```|~~~).*\n\s*---\s*$"], "anywhere")
"""An answer may show the document in a fence, where front matter is not read as data."""


def files(statement: Statement) -> Signs | None:
    is_about_output = re.fullmatch(
        r"(?i)(?:the )?(?:output|solution|agent)?", statement.scope.subject
    )
    is_called_file = statement.scope.subject or has("files?", statement.rest)
    is_made = statement.verb in _MAKING or (statement.verb == "include" and is_called_file)
    rest = re.sub(r"(?i)^(?:an? |the )?files? (?:named|called|at) ", "", statement.rest)
    named = listing(statement, rest) if is_about_output and is_made else None
    if statement.scope.files or has("appears?", statement.clause.text):
        return None  # The name is to be written in a file.
    if named is None or any(term.shape != "file" for term in named.terms):
        return None
    globs = [glob for term in named.terms if (glob := spellings.file_glob(term))]
    if len(globs) < len(named.terms) or has_alternative(named.tail):
        return None
    # A file in another folder may still earn something, and may still break a ban.
    anywhere = {"file": one_or_list([_by_name(glob) for glob in globs])}
    is_bare = is_everywhere(named.tail) and not statement.clause.remarks
    each = [{"file": {"path": glob, "allow_empty": False}} for glob in globs]
    if statement.wanted:
        is_bare = is_bare and re.fullmatch(r"(?:(?:an?|the|file|new) )*", named.lead) is not None
        found = any_of(each) if named.either else all_of(each)
        return Signs(found if is_bare else None, None if named.open else anywhere)
    is_closed = not (named.open or has("and", named.tail) or statement.clause.examples)
    is_there = is_bare and statement.verb in ("exist", "include")
    return Signs(
        negated(anywhere) if is_closed else None, negated(any_of(each)) if is_there else None
    )


def _by_name(glob: str) -> str:
    """In any folder. A name that starts with a dot may be meant as an ending."""
    return re.sub(r"^\.", "*.", glob.rpartition("/")[2])


def file_names(statement: Statement) -> Signs | None:
    """As in "the plan file is placed in docs/" and "the plan file name ends with .md"."""
    subject = re.fullmatch(r"(?i)(?:the )?(\w+) file ?(?:name)?", statement.scope.subject)
    found = re.fullmatch(
        rf"(?:with|in|inside|under) (?:an? |the )?({TERM})(?: directory| folder)?", statement.rest
    )
    if not (statement.wanted and subject and found) or statement.clause.remarks:
        return None
    term = statement.terms[found[1]]
    written = spellings.file_glob(term)
    if written and statement.verb == "end" and re.fullmatch(r"(?:\.\w+)+", written):
        named, kind = f"*{written}", subject[1].lower() in written
        return Signs({"file": named} if kind else None, {"file": named})
    if written and statement.verb == "place" and re.fullmatch(r"(?:[\w.-]+/)+", written):
        return Signs({"file": f"**/{written}**/*{subject[1]}*"}, {"file": f"**/{written}**"})
    return None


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
        return Signs(present if is_sure else None, any_of([present, _SHOWN_FRONT_MATTER]))
    named = listing(statement, fields) if fields else None
    if (
        named is None
        or named.open
        or not all(re.fullmatch(r"[\w-]+:?", t.text) for t in named.terms)
    ):
        return None
    keys = [term.text.rstrip(":") for term in named.terms]
    filled = [
        {"data": {"files": markdown, "path": key, "value": {"matches": r"\S"}}} for key in keys
    ]
    is_bare = not named.tail and bool(re.fullmatch(r"(?:(?:an?|the|both|non-empty) )*", named.lead))
    is_sure = is_bare and not statement.clause.remarks and not has("each|every|all|both", subject)
    some = {"data": {"files": markdown, "path": one_or_list(keys)}}
    return Signs(all_of(filled) if is_sure else None, any_of([some, _SHOWN_FRONT_MATTER]))


def sections(statement: Statement) -> Signs | None:
    """Only a title in quotes or capitals: "a section on risks" may be called anything."""
    if not statement.wanted or statement.verb not in _HAVING or statement.scope.medium != "prose":
        return None
    one = re.fullmatch(
        rf"(?:(?:an?|the|explicit|non-empty) )*({TERM}|{_TITLE}) (?:sub)?section\b(?P<tail>.*)",
        statement.rest,
    )
    one = one or re.fullmatch(
        rf"an? section (?:titled|named|called) ({TERM})(?P<tail>.*)", statement.rest
    )
    many = re.fullmatch(
        r"(?:all |the )?(?:\S+ )?(?:required )?sections: (.+)(?P<tail>)", statement.rest
    )
    found = one or many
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

"""Clauses about which files a submission has."""

import re

from rubric_static.rubric.inference import english, spellings
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.listings import has_alternative, is_everywhere, listing
from rubric_static.rubric.inference.signs import (
    Signs,
    Written,
    all_of,
    any_of,
    negated,
    one_or_list,
)
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM

_MAKING = ("exist", "create", "produce")
_OUTPUT = re.compile(r"(?i)(?:the )?(?:output|solution|agent|(?:\w+ )?files)?")


def made(statement: Statement) -> Signs | None:
    is_about_output = _OUTPUT.fullmatch(statement.scope.subject)
    is_called_file = statement.scope.subject or has("files?", statement.rest)
    is_made = statement.verb in _MAKING or (statement.verb == "include" and is_called_file)
    rest = re.sub(
        r"(?i)^(?:(?:an? |the )?files? (?:named |called |at )?|both |at minimum: )",
        "",
        statement.rest,
    )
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
    # After "with exactly that name", an aside only describes the name.
    is_bare = is_everywhere(named.tail) and (
        has("name", named.tail) or not statement.clause.remarks
    )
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


def subject_file(statement: Statement) -> Written | None:
    """Nothing that a file is to say or do can be so if there is no such file.

    A judge may accept it under another name, so any file of its type leaves the question open.
    """
    scope = statement.scope
    is_named = scope.whole and statement.terms_in(scope.subject) and scope.files
    is_kept = has(
        f"{english.UNDOING}|still|same|identical|remains?|retains?|keeps?", statement.said
    )
    if not (statement.wanted and is_named) or is_kept:
        return None
    name = _by_name(scope.files[0])
    ending = name.rpartition(".")[2]
    return {"file": [name, f"*.{ending}", *(["*.txt"] if ending == "md" else [])]}


def placed(statement: Statement) -> Signs | None:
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

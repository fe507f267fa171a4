"""Clauses that ask for terms: "uses `X`", "loads it with `X`"."""

import re
from dataclasses import replace

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.listings import (
    Listing,
    Reach,
    is_everywhere,
    listing,
    object_of,
    reach,
)
from rubric_static.rubric.inference.needs import search_for
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import Term

_TAKES_CODE = ("call", "extend", "implement", "name", "raise", "throw", "annotate", "decorate")
_USING = frozenset(
    "use call include contain have exist set add invoke run pass annotate decorate".split()  # noqa: SIM905
)
_NOT_TEXT = ("section", "directory", "file")
_PACKAGE = ("library", "package", "module")


def demanded(statement: Statement) -> Signs | None:
    if not statement.wanted or statement.verb in english.TELLING:
        return None
    wanted = object_of(statement)
    if wanted is None or not _is_literal(statement, wanted):
        return None
    found = _found(statement, wanted)
    where = _reach(statement, wanted)
    return Signs(
        sufficient=found if where == "anywhere" else None,
        chosen=found if where == "somewhere" else None,
        hint=search_for(statement, wanted.terms) if where == "anywhere" else None,
    )


def depended_on(statement: Statement) -> Signs | None:
    """`group:artifact:version` may be put together from variables or a version catalog."""
    named = listing(statement, statement.rest) if statement.verb in (*_USING, "declare") else None
    if named is None or not statement.wanted or len(named.terms) > 1 or named.open or named.tail:
        return None
    coordinate = re.fullmatch(r"(\w+(?:\.[\w-]+)+:[\w.-]+):(\d[\w.-]*)", named.terms[0].text)
    if coordinate is None or statement.scope.medium == "prose":
        return None
    pinned = {"dependency": {"name": coordinate[1], "version": coordinate[2]}}
    is_bare = statement.scope.whole and not has("and|or|not?", statement.clause.remarks)
    is_exact = has("exact|exactly", statement.clause.remarks)
    return Signs(pinned if is_bare else None, pinned if is_exact else {"dependency": coordinate[1]})


def _is_literal(statement: Statement, wanted: Listing) -> bool:
    """Whether the terms are text to find, and not a product, a format or a file to consult."""
    is_code = statement.verb in _TAKES_CODE or has(
        "class|interface", f"{wanted.lead} {wanted.role}"
    )
    shapes = {term.shape for term in wanted.terms}
    if ("title" in shapes and not is_code) or has("format|pattern|style|form", wanted.lead):
        return False
    if wanted.role in _NOT_TEXT or (wanted.role == "syntax" and shapes != {"name"}):
        return False
    is_written = statement.verb == "contain" and all(term.quoted for term in wanted.terms)
    return is_written or shapes.isdisjoint({"number", "file", "unclear"})


def _reach(statement: Statement, wanted: Listing) -> Reach:
    where = reach(statement, wanted.lead, wanted.tail)
    if statement.verb in english.POSITIONAL:
        return "unknown"
    if where == "anywhere" and wanted.task:
        # "A rule with X" is a place for X, and "loads the files using X" is several.
        is_placed = wanted.task.endswith(" with") or english.has_plural(wanted.task)
        return "somewhere" if is_placed else where
    # A long name that is wanted "for the X" is hardly in the code for anything else.
    is_for_one = re.fullmatch(r" for the [\w -]+[^s]", wanted.tail) and not wanted.task
    is_long = all(len(spellings.parts_of(term.text)) > 3 for term in wanted.terms)
    is_settled = where == "somewhere" and statement.scope.whole and is_for_one and is_long
    return "anywhere" if is_settled else where


def _found(statement: Statement, wanted: Listing) -> Written | None:
    is_described = not re.fullmatch(
        r"(?:(?:an?|the|both|either|exactly|exact|literal|string|text|line|word|new|original|all"
        r"|of:?|at|least|one|from|calls?|to|(?:function|class) (?:named|called)) )*",
        wanted.lead,
    )
    if is_described:
        return None
    if wanted.origin and statement.verb != "import":
        origins = (uses.imported(term, statement.scope, wanted.origin) for term in wanted.terms)
        return all_of([*origins, _found(statement, replace(wanted, origin=None))])
    checks = [_one_found(statement, wanted, term) for term in wanted.terms]
    return any_of(filter(None, checks)) if wanted.either else all_of(checks)


def _one_found(statement: Statement, wanted: Listing, term: Term) -> Written | None:
    scope, verb = statement.scope, statement.verb
    if spellings.exact(term) is None:
        return None
    if scope.medium == "prose":
        # Prose that has a name may still reject it, so only a demand for wording is met.
        is_wording = verb in ("contain", "include") and term.shape in ("snippet", "setting")
        is_bare = is_everywhere(wanted.tail) or wanted.tail.endswith(" heading")
        if is_bare and term.shape == "file":
            return uses.affirmed(term, scope)
        return uses.worded(term, scope) if is_wording and is_bare else None
    if wanted.role.startswith("env"):
        return uses.read_from_environment(term, scope)
    if wanted.task:
        return uses.used(term, scope)
    if verb == "import" or wanted.role in _PACKAGE:
        return uses.imported(term, scope, wanted.origin, unindented=has("top", statement.rest))
    if verb in ("define", "declare", "name"):
        return uses.declared(term, scope)
    if verb in ("implement", "override") and wanted.role in ("hook", "method", "function"):
        return uses.implemented(term, scope)
    if verb in ("extend", "implement"):
        return uses.inherited(term, scope) if term.text != term.text.lower() else None
    if verb == "set" and term.shape == "name":
        return uses.assigned(term, scope)
    return uses.used(term, scope) if verb in _USING or verb in english.DOING else None

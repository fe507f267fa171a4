"""Clauses that ask for terms: "uses `X`", "mentions `X`", "has a timeout, such as `X`"."""

import re
from collections.abc import Sequence

from rubric_static.rubric.inference import english, spellings, uses
from rubric_static.rubric.inference.english import has
from rubric_static.rubric.inference.listings import (
    LIST,
    Listing,
    has_alternative,
    is_everywhere,
    listing,
    means_of,
    object_of,
    reach,
)
from rubric_static.rubric.inference.signs import Signs, Written, all_of, any_of, spelled, text
from rubric_static.rubric.inference.statements import Statement
from rubric_static.rubric.inference.terms import TERM, Term

_TAKES_CODE = ("call", "extend", "implement", "name", "raise", "throw", "annotate", "decorate")
_USING = frozenset(
    "use call include contain have exist set add invoke run pass annotate decorate".split()  # noqa: SIM905
)
_IN_COMMENTS = r"comments?|commented|doc\w*|jsdoc|javadoc|shebang|directive|header|notes?"


def demanded(statement: Statement) -> Signs | None:
    if not statement.wanted or statement.verb in english.TELLING:
        return None
    wanted = object_of(statement)
    if wanted is None or not _is_literal(statement, wanted):
        return None
    traces = _traces(statement, wanted)
    is_closed = not wanted.open and not has_alternative(f"{wanted.lead} {wanted.tail}")
    found = _found(statement, wanted)
    where = reach(statement, wanted.lead, wanted.tail)
    return Signs(
        sufficient=found if where == "anywhere" else None,
        chosen=found if where == "somewhere" else None,
        necessary=traces if is_closed and not _has_second_demand(wanted.tail) else None,
        hint=traces,
    )


def _is_literal(statement: Statement, wanted: Listing) -> bool:
    """Whether the terms are text to find, and not a product, a format or a file to consult."""
    is_code = statement.verb in _TAKES_CODE or wanted.role in ("class", "interface")
    shapes = {term.shape for term in wanted.terms}
    if ("title" in shapes and not is_code) or has("format|pattern|style|form", wanted.lead):
        return False
    if wanted.role == "syntax" and shapes != {"name"}:
        return False
    return shapes.isdisjoint({"number", "file", "unclear"}) and wanted.role not in (
        "section",
        "directory",
        "file",
    )


def _has_second_demand(tail: str) -> bool:
    """After "and", something else may earn points, unless it is one more term."""
    return has("and|plus", re.sub(LIST, "", tail)) or "," in re.sub(LIST, "", tail)


def _traces(statement: Statement, wanted: Listing) -> Written | None:
    """Fails only if none of the terms is there, since any one may earn partial credit."""
    added = re.search(r"\b(?:with|and) .*", wanted.tail)
    terms = [*wanted.terms, *statement.terms_in(added[0] if added else "")]
    return traces_of(statement, terms)


def traces_of(statement: Statement, terms: Sequence[Term]) -> Written | None:
    scope = statement.scope
    patterns = spelled(spellings.trace, terms)
    if scope.medium == "prose":
        return text(patterns, "anywhere", scope.files)
    may_be_comment = has(_IN_COMMENTS, statement.clause.text) or any(
        re.match(r"#|//|/\*|<!--|@[a-z]", term.text) or term.quoted for term in terms
    )
    # The named file may leave the work to a helper beside it.
    endings = [re.search(r"\w(\.\w+)$", glob) for glob in scope.files]
    beside = [f"*{ending[1]}" for ending in endings if ending] if all(endings) else []
    return text(patterns, "anywhere" if may_be_comment else "code_and_strings", beside)


def _found(statement: Statement, wanted: Listing) -> Written | None:
    is_described = not re.fullmatch(
        r"(?:(?:an?|the|both|either|exactly|exact|literal|string|text|line|word|new|original|all"
        r"|of:?|at|least|one|from|calls?|to) )*",
        wanted.lead,
    )
    if is_described:
        return None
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
        return uses.worded(term, scope) if is_wording and is_bare else None
    if wanted.role.startswith("env"):
        return uses.read_from_environment(term, scope)
    if verb == "import":
        return uses.imported(term, scope, unindented=has("top", statement.rest))
    if verb in ("define", "declare", "name"):
        return uses.declared(term, scope)
    if verb in ("extend", "implement"):
        return uses.inherited(term, scope)
    if verb == "set" and term.shape == "name":
        return uses.assigned(term, scope)
    return uses.used(term, scope) if verb in _USING or means_of(statement) else None


def exemplified(statement: Statement) -> Signs | None:
    """An example is never required, but it is one way to meet "uses a ..."."""
    means = means_of(statement)
    kind = statement.rest if statement.verb == "use" else means
    examples = listing(statement, statement.clause.examples)
    if not (statement.wanted and kind and examples) or statement.scope.medium == "prose":
        return None
    phrase = re.fullmatch(r"an? [\w -]+?((?: (?:for|to|in|on) .*)?)", kind)
    if phrase is None or examples.lead or examples.tail or not all(map(_is_rare, examples.terms)):
        return None
    where = reach(statement, kind[: phrase.start(1)], phrase[1])
    if where == "unknown" or english.has_plural(phrase[1]):
        return None
    checks = [uses.used(term, statement.scope) for term in examples.terms]
    found = any_of(filter(None, checks)) if examples.either or "and" not in kind else None
    hint = traces_of(statement, examples.terms)
    if where == "anywhere" and not phrase[1]:
        return Signs(sufficient=found, hint=hint)
    return Signs(chosen=found, hint=hint)


def _is_rare(term: Term) -> bool:
    """Whether the term is unlikely to be in code for any other reason."""
    is_code = term.shape in ("name", "call", "setting") and not term.quoted
    return is_code and len(spellings.parts_of(term.text)) > 1


def told(statement: Statement) -> Signs | None:
    """Whatever is said about a name or a figure, it cannot be said without it."""
    if not statement.wanted or statement.verb not in english.TELLING:
        return None
    if has_alternative(statement.rest) or statement.clause.examples:
        return None
    topic = listing(statement, statement.rest.removeprefix("that "))
    unitless = re.findall(rf"{TERM}(?! ?[a-z%])", statement.rest)
    figures = [term for term in statement.terms_in("".join(unitless)) if term.shape == "number"]
    is_name = topic and all(
        t.shape in ("name", "call", "path", "flag", "file") for t in topic.terms
    )
    if not (figures or is_name) or _has_second_demand(
        re.sub("between .*? and", "", statement.rest)
    ):
        return None
    patterns = spelled(spellings.trace, statement.terms_in(statement.rest))
    files = statement.scope.files if statement.scope.medium == "prose" else ()
    return Signs(_mentioned(statement, topic), text(patterns, "anywhere", files))


def _mentioned(statement: Statement, topic: Listing | None) -> Written | None:
    """Only a bare "mentions X" is met by X alone."""
    scope = statement.scope
    if topic is None or statement.verb not in ("mention", "reference", "list", "cite"):
        return None
    is_bare = topic.lead in ("", "the ", "both ") and not (topic.tail or statement.clause.remarks)
    if not (is_bare and scope.whole and scope.medium == "prose"):
        return None
    return all_of(uses.affirmed(term, scope) for term in topic.terms)

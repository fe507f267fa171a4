"""The classes of English words that inference knows, as patterns for whole words."""

import re

from rubric_static.rubric.inference.terms import TERM


def one_of(words: str) -> str:
    """A pattern for any of the words. An underscore in one stands for a space."""
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


def has(pattern: str, text: str) -> bool:
    return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", text, re.I) is not None


HOLDING = frozenset(
    """use call include contain have import define declare set add pass invoke run extend implement
    apply export specify provide read access create produce raise throw enable annotate decorate
    name override""".split()  # noqa: SIM905
)
"""Their object is in the submission, spelled as the criterion spells it."""
DOING = frozenset(
    """register locate retrieve compute activate load write save store navigate handle configure
    fetch obtain parse send build perform filter inject place open start begin end""".split()  # noqa: SIM905
)
"""Only their means is in the submission: "loads it with `json.load`"."""
TELLING = frozenset(
    """mention list reference cite record identify flag note state document say recommend suggest
    propose""".split()  # noqa: SIM905
)
"""Their object is spoken of, in any words and with some stance."""
POSITIONAL = ("start", "begin", "open", "end", "place")
"""They ask for a position, which a search does not show."""

_IRREGULAR = {
    "have": ("has", "had"),
    "run": ("runs", "ran"),
    "say": ("says", "said"),
    "set": ("sets", "set"),
    "read": ("reads", "read"),
    "write": ("writes", "written"),
    "send": ("sends", "sent"),
    "build": ("builds", "built"),
    "throw": ("throws", "thrown"),
    "flag": ("flags", "flagged"),
    "override": ("overrides", "overridden"),
    "begin": ("begins", "begun"),
}


def _forms(verb: str) -> tuple[str, str]:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("y"):
        return f"{verb[:-1]}ies", f"{verb[:-1]}ied"
    return verb + ("es" if verb.endswith(("s", "ch")) else "s"), f"{verb.removesuffix('e')}ed"


_VERBS = sorted(HOLDING | DOING | TELLING)
BASE_FORM = {form: verb for verb in _VERBS for form in (verb, *_forms(verb))}

UNREAD_VERB = one_of(
    """explains? describes? rejects? warns? asks? claims? shows?
    replaces? removes? deletes? drops? omits? excludes? lacks? skips? disables? prevents?
    keeps? retains? preserves? ensures? verifies validates checks returns tells? treats? refuses?
    recogni[sz]es? discourages? forbids? prefers? migrates? converts? fixes corrects considers?"""
)
"""What follows one of these may be anything from demanded to forbidden."""
VERB_S = rf"(?:{'|'.join(_forms(verb)[0] for verb in _VERBS)}|{UNREAD_VERB}(?<=s))"

AUXILIARY = one_of("is are was were be been do does did must should will can cannot")
ADVERB = one_of("explicitly correctly properly specifically clearly also still now then actually")
DETERMINER = one_of("a an the its their this that these those")
PREPOSITION = one_of(
    """of in on at to for from with by as via using through inside within under into over across
    about against between per outside around when"""
)
NEGATION = one_of(
    r"no not never neither nor none without except than unlike besides absent missing \w+n't"
)
UNDOING = r"(?!\w+ion\b)" + one_of(
    r"""remov\w+ delet\w+ drop(?:s|ped|ping)? omit\w* lack\w* skip\w* disabl\w+ prevent\w* avoid\w*
    replac\w+ renam\w+ strip\w* ignor\w+ exclud\w+ reject\w* refus\w+ eliminat\w+ redact\w*
    migrat(?:es|ed|ing) convert\w* fix(?:es|ed) corrects unchanged untouched unmodified intact left
    leaves? gone free stops? resists? declines? moves? moved relies rely"""
)
"""What one of these acts on need not be in the submission."""
CONDITION = one_of(
    r"""(?<!as_)if ^when when(?!_[a-z]+ing) whenever unless where wherever while once until provided
    assuming"""
)
RELATIVE = one_of("that which who whose why how whether what")
QUANTIFIER = one_of(
    """every each all both any only exclusively exactly always consistently throughout least most
    single two three four five six seven multiple several same separate distinct unique"""
)
ORDER = one_of("before after first last followed then prior top bottom beginning end early")
CONJUNCTION = one_of("and or but plus so because since")
LENIENCY = one_of(
    r"""acceptabl[ey] accepted optional(?:ly)?(?!_[\w-]) may might ideally preferably flexible
    waived otherwise alternatively alternatives? suffices? sufficient partial(?:ly)? credit points?
    penali[sz]e\w* fine okay ok allowed permitted bonus also_(?:valid|counts?|passes|works)
    as_long_as (?<![a-z]_)default(?!_[a-z]) applicable appropriate
    satisfied not_required equivalent(?:ly|s)? similar"""
)
"""Somewhere, the criterion accepts something other than what it names, or a default instead."""
GRAMMAR = "|".join(
    [AUXILIARY, PREPOSITION, NEGATION, CONDITION, RELATIVE, CONJUNCTION, ORDER, UNREAD_VERB]
)
"""Words that cannot be part of a simple noun phrase."""


def is_gloss(aside: str) -> bool:
    """Whether an aside asks for nothing, since it only labels a thing or says where it is from."""
    if re.match(r"(?:because|since|which would) ", aside):
        return not has("or|but|unless", aside)
    is_source = re.match(r"(?:matching|pattern|per|as [a-z]+ed|(?:[a-z]+ed )?from) ", aside)
    return is_label(aside) or (is_source is not None and not has("and|or|not?", aside))


def is_label(text: str) -> bool:
    """Whether a few words only name or classify something: "a standard library call"."""
    is_short = len(text.split()) <= 5 and re.fullmatch(rf"(?:[A-Za-z -]|{TERM}(?= ))*", text)
    return bool(is_short) and not has(f"{GRAMMAR}|{QUANTIFIER}|{VERB_S}|{LENIENCY}", text)


def has_plural(text: str) -> bool:
    return re.search(r"[a-z]{2}(?<![siu])s\b", text) is not None

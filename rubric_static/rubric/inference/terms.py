"""The names, paths and literals in a sentence, which templates see as one character each."""

import re
from dataclasses import dataclass

from rubric_static.answers.catalog import language_of_file

TERM = "[\ue000-\uf8ff]"
"""What stands for a term in a masked sentence."""

_TOKEN = (
    r"`(?P<code>[^`]+)`"
    r"|(?<!\w)(?:\"(?P<double>[^\"]+)\"|'(?P<single>[^']+)'"
    r"|\u201c(?P<curly>[^\u201d]+)\u201d|\u2018(?P<curly_single>[^\u2019]+)\u2019)(?!\w)"
    r"|(?P<bare>[-.@$*\w](?:(?:[-./@*\w]|::)*[\w/*])?(?:\((?:[^()]|\([^()]*\))*\))?)"
)
# What no English word has.
_CODE_SIGN = r"\w\(|_|\w\.\w|::|@\w|[a-z][A-Z]|^--\w|^[.$]\w|/$"
_NAME = r"(?a)([@.]?[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*)(\((?:\.\.\.|\u2026)?\))?"
_PATH = r"[-\w.*]+(?:/[-\w.*]+)*/?"
_PLACEHOLDER = r"\.\.\.|\u2026|\*|<[^<>]*>|\{[^{}]*\}|\[[^][]*\]|[Xx]xx|XX|NN|YY|\b[NX]\b"
# Files that no language of the catalog claims.
_OTHER_FILES = (
    r"(?i).*\.(?:pdf|docx|xlsx|pptx|png|jpe?g|gif|zip|ipynb|diff|patch|lock|tsv)"
    r"|\.\w+(?:ignore|rc|config|attributes)|go\.mod|(?:docker|make|jenkins|gem)file"
)
# These end more names in code than names of files, as in `console.log`.
_MEMBER = r"\w+\.(?:log|env|out|output|text|node|make|shell)"


@dataclass(frozen=True)
class Term:
    text: str
    is_quoted: bool = True
    is_called_a_file: bool = False

    @property
    def name(self) -> str:
        """The identifier, with its qualifiers and its `@`. Empty if the term is more than that."""
        found = re.fullmatch(_NAME, self.text)
        return found[1] if found and not self.is_style else ""

    @property
    def is_style(self) -> bool:
        """A style such as snake_case is written like a name."""
        return bool(re.fullmatch(r"(?i)\w*[a-z_]case", self.text))

    @property
    def last_name(self) -> str:
        """What is left of the name under any import alias or receiver."""
        return re.split(r"\W", self.name)[-1]

    @property
    def is_call(self) -> bool:
        return bool(self.name) and self.text.endswith(")")

    @property
    def is_exact(self) -> bool:
        """Nothing in it may stand for other text."""
        return not re.search(_PLACEHOLDER, self.name or self.text)

    @property
    def path(self) -> str:
        """A pattern for the file or folder that it names. Empty if it may be anything else."""
        # A run's files are in `outputs/`, which is the submission's root.
        path = re.sub(r"^(?:\./)?(?:outputs/(?=.))?", "", self.text)
        *folders, name = path.split("/")
        if not re.fullmatch(_PATH, path) or ".." in folders:
            return ""
        if not name:
            return "" if path == "outputs/" else f"**/{path}**"
        if not self._is_file(name):
            return ""
        if name.startswith(".") and not name.startswith(".env"):
            # It may be the end of a name, as `.spec.ts` is.
            name = f"*{name}"
        return "/".join(["**", *folders, name]) if folders else name

    def _is_file(self, name: str) -> bool:
        if re.fullmatch(_OTHER_FILES, name):
            return True
        if "." not in name:
            return False
        if self.is_called_a_file:
            return True
        is_product = re.fullmatch(r"[A-Z]\w*\.js", self.text) and not self.is_quoted
        return bool(language_of_file(name)) and not (is_product or re.fullmatch(_MEMBER, self.text))


def masked(sentence: str) -> tuple[str, dict[str, Term]]:
    """The sentence with a character in the place of each term, and the term for each character."""
    terms: dict[str, Term] = {}

    def mask(found: re.Match[str]) -> str:
        before, after = sentence[: found.start()], sentence[found.end() :]
        term = Term(
            found[found.lastgroup or 0],
            is_quoted=found.lastgroup != "bare",
            is_called_a_file=after.startswith(" file")
            or before.casefold().endswith(("file ", "file named ", "file called ")),
        )
        is_word = not (term.is_quoted or term.path or re.search(_CODE_SIGN, term.text))
        if is_word or not term.text.strip():
            return found[0]
        character = chr(0xE000 + len(terms))
        terms[character] = term
        return character

    return re.sub(_TOKEN, mask, sentence), terms

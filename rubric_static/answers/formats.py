"""What may be inside a file, by its name and its looks."""

import re

from rubric_static import lazy_re
from rubric_static.answers.catalog import guess_language, is_code, is_prose, is_test
from rubric_static.facts.source import Source

_ARCHIVES = (".7z", ".bundle", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip", ".zst")
_COMPRESSED_DATA = lazy_re.compile(r"\.(?:csv|tsv|jsonl?|log|txt|xml)\.\w+$")
_WITHOUT_TEXT = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".bmp", ".tif", ".tiff", ".avif"),
    *(".mp3", ".mp4", ".wav", ".ogg", ".mov", ".webm", ".ttf", ".otf", ".woff", ".woff2"),
    *(".pyc", ".class", ".jar", ".o", ".a", ".so", ".dll", ".dylib", ".exe", ".wasm"),
    *(".ds_store", "thumbs.db", ".coverage"),
)
_OFFICE = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx")
_EMBEDDED_CODE = r"<(?:script|code|pre|file|content)\b|<!\[CDATA\[|```|\\begin\{(?:lst|mint|verb)"
_DIFF_HEADER = r"\s*+(?:diff --git |\*\*\* Begin Patch|--- .*\n\+\+\+ .*\n@@)"
_SIGN_OF_A_BLOCK = (
    r"(?im)```|~~~|<<|(?:path|name|file)=|<content>"
    r"|^(?: {4}|\t|diff --git|@@|\*\*\* Begin|-++ SEARCH)"
)


def is_patch(file: Source) -> bool:
    if file.path.casefold().endswith((".patch", ".diff")):
        return True
    is_plain = file.language in ("", "text") and "```" not in file.text
    return is_plain and re.match(_DIFF_HEADER, file.text) is not None


def is_notebook(file: Source) -> bool:
    return file.name.casefold().endswith(".ipynb")


def may_have_blocks(text: str) -> bool:
    return re.search(_SIGN_OF_A_BLOCK, text) is not None


def is_archive(path: str) -> bool:
    """Whether it may hold any file of the solution."""
    name = path.casefold()
    return name.endswith(_ARCHIVES) and not _COMPRESSED_DATA.search(name) and not is_test(path)


def may_hold_text(binary_path: str) -> bool:
    return not binary_path.casefold().endswith(_WITHOUT_TEXT)


def is_office_document(path: str) -> bool:
    return path.casefold().endswith(_OFFICE)


def may_hold_code(file: Source) -> bool:
    """Whether a text file that is not itself code could still have some in it."""
    if is_code(file.language):
        return False
    if is_prose(file.language) or re.search(_EMBEDDED_CODE, file.text):
        return True
    if not file.language:
        # Dotfiles are settings: `.gitignore` may name anything.
        return not file.name.rpartition("/")[2].startswith(".")
    has_script = "\\n" in file.text or re.search(r": [|>][-+]?\n", file.text) is not None
    return has_script or is_code(guess_language(re.sub(r'": ?"', "\n", file.text[:100_000])))

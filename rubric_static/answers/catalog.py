"""Which language a file or a fence is in."""

import re

from rubric_static import lazy_re
from rubric_static.facts.source import Source

# A grammar's name in the language pack, then its extensions and other fence tags.
_CODE = {
    "ada": "adb ads",
    "apex": "",
    "astro": "",
    "bash": "sh zsh shell console shell-session shellscript terminal",
    "c": "h",
    "clojure": "clj cljs",
    "commonlisp": "lisp",
    "cpp": "cc cxx hpp c++",
    "csharp": "cs c#",
    "cuda": "cu",
    "dart": "",
    "elisp": "el",
    "elixir": "ex exs",
    "elm": "",
    "erlang": "erl",
    "fish": "",
    "fortran": "f90 f95",
    "fsharp": "fs fsx",
    "gdscript": "gd",
    "gleam": "",
    "glsl": "",
    "go": "golang",
    "groovy": "gradle",
    "haskell": "hs",
    "haxe": "hx",
    "java": "",
    "javascript": "js mjs cjs jsx node",
    "julia": "jl",
    "kotlin": "kt kts gradle.kts",
    "lua": "",
    "nim": "",
    "objc": "mm",
    "ocaml": "ml",
    "odin": "",
    "pascal": "pas",
    "perl": "pl",
    "php": "",
    "powershell": "ps1 pwsh",
    "purescript": "purs",
    "python": "py pyi pyw python3 py3",
    "r": "",
    "racket": "rkt",
    "ruby": "rb",
    "rust": "rs",
    "scala": "sc",
    "scheme": "scm",
    "solidity": "sol",
    "starlark": "bzl bazel",
    "svelte": "",
    "swift": "",
    "tcl": "",
    "tsx": "",
    "typescript": "ts mts cts",
    "verilog": "sv",
    "vhdl": "vhd",
    "vim": "",
    "vue": "",
    "zig": "",
}
_OTHER = {
    "bicep": "",
    "cmake": "",
    "css": "",
    "csv": "",
    "dockerfile": "docker containerfile",
    "graphql": "gql",
    "hcl": "tf tfvars terraform",
    "html": "htm",
    "ini": "cfg conf",
    "json": "jsonc json5 jsonl",
    "jsonnet": "libsonnet",
    "latex": "tex",
    "make": "makefile mk",
    "markdown": "md mdx mdc",
    "mermaid": "mmd",
    "nix": "",
    "prisma": "",
    "properties": "env dotenv",
    "proto": "protobuf",
    "rego": "",
    "scss": "",
    "sql": "psql postgresql",
    "text": "txt plain plaintext rst adoc log out output",
    "thrift": "",
    "toml": "",
    "typst": "typ",
    "xml": "svg",
    "yaml": "yml",
}
_BY_TAG = {
    tag: language
    for language, tags in (_CODE | _OTHER).items()
    for tag in (language, *tags.split())
}
SHELL = "bash"
NOTEBOOK_DEFAULT = "python"
_DIFF_TAGS = ("diff", "patch", "udiff", "gitdiff")
_BUILD_SCRIPT = lazy_re.compile(r"\.gradle(?:\.kts)?$|(?:^|/)(?:setup|noxfile)\.py$|\.config\.\w+$")
_DEPENDENCY_LINE = lazy_re.compile(r"^[ \t]*(?:implementation|api)\(\"", re.MULTILINE)
_SCRIPTS = ("javascript", "tsx", "typescript")
_SHEBANG = lazy_re.compile(r"#!\S*?(?:/env\s+(?:-\S+\s+)*|/)([a-z]+)[\d.]*(?:\s|$)")

# Lines that only one language has. Other languages are listed so that they are not mistaken.
_SIGNS = {
    "kotlin": (
        r"(?:\w+ ){0,3}(?:fun [\w<`]|va[lr] \w+(?::| by )|val [\w(]|(?:data|enum|sealed) class )"
        r"|object \w+.*\{|class \w+.*: \w+.*\{|edge\(|@(?:Serializable|JvmInline)\b"
        r"|(?:implementation|api|testImplementation)\(|(?:dependencies|plugins) \{"
    ),
    "python": (
        r"(?:async )?def \w+\(|class \w+(?:\(.*\))?:\s*$|from [\w.]+ import |elif .*:"
        r"|if __name__ ==|except\b.*:\s*$|for \w+(?:, \w+)* in .*:\s*$"
    ),
    "groovy": r"(?:implementation|api|testImplementation) (?:['\"]|group:)",
    "go": r"func (?:\(\w+ \*?\w+\) )?\w+\(.*\{$|type \w+ (?:struct|interface) \{|if err != nil",
    "java": r"(?:public|private) (?:static |final )*\w+ \w+.*[;{]\s*$|import [\w.*]+;",
    "javascript": r"(?:export )?(?:function \w+\(|(?:const|let) \w+ =)|import .* from ['\"]",
    "text": r"\$ |>>> |Traceback \(most recent",
}
_SIGN_PATTERNS = {name: lazy_re.compile(rf"(?:{sign})") for name, sign in _SIGNS.items()}


def is_code(language: str) -> bool:
    """Whether the language declares and calls things, unlike data and prose."""
    return language in _CODE


def is_program(language: str) -> bool:
    """Whether it is code, and not the commands that an answer tells its reader to run."""
    return language in _CODE and language != SHELL


def is_prose(language: str) -> bool:
    return language in ("markdown", "text")


def dialects(language: str) -> tuple[str, ...]:
    """The language, and those that a solution could use in its place without remark."""
    return _SCRIPTS if language in _SCRIPTS else (language,)


def is_test(path: str) -> bool:
    *folders, name = path.split("/")
    in_tests = any(
        folder.casefold() in ("test", "tests") or folder.endswith("Test") for folder in folders
    )
    stem = name.partition(".")[0]
    return (
        in_tests
        or stem.casefold().startswith(("test_", "conftest"))
        or stem.endswith(("_test", "Test"))
    )


def is_build_script(path: str) -> bool:
    return _BUILD_SCRIPT.search(path) is not None


def is_diff_tag(tag: str) -> bool:
    return tag.casefold().partition("-")[0] in _DIFF_TAGS


def could_be_in(path: str, language: str) -> bool:
    """Whether a fence tagged with the language could be this file."""
    # Build scripts are often tagged with the other script language.
    is_gradle = ".gradle" in path and language in ("kotlin", "groovy")
    return is_gradle or language_of_file(path) in dialects(language)


def language_of_part(language: str, text: str) -> str:
    """The language of what an unnamed edit leaves out, given that of its fence."""
    language = language or guess_language(text)
    # The rest is build script. As Kotlin, it would put every absence in doubt.
    return "groovy" if language == "kotlin" and _DEPENDENCY_LINE.search(text) else language


def language_of_tag(tag: str) -> str:
    return _BY_TAG.get(tag.casefold(), "")


def language_of_file(path: str, text: str = "") -> str:
    name = path.rpartition("/")[2].casefold()
    _, dot, extension = name.rpartition(".")
    if dot and (language := _BY_TAG.get(extension)):
        return language
    if name.startswith(("dockerfile", "containerfile", "makefile", ".env")):
        return _BY_TAG.get(name.lstrip(".").partition(".")[0], "")
    if shebang := _SHEBANG.match(text[:200]):
        return language_of_tag(shebang[1])
    return "" if dot or not path else "text"


def guess_language(text: str) -> str:
    """The language of an untagged fence, or nothing when its lines do not say."""
    lines = [line.strip()[:200] for line in text.split("\n", 400)[:400]]
    votes = {name: sum(map(bool, map(sign.match, lines))) for name, sign in _SIGN_PATTERNS.items()}
    if votes.pop("text") and not votes["kotlin"]:
        return "text"
    if votes["groovy"]:
        return "groovy"
    (best, most), (_, second) = sorted(votes.items(), key=lambda vote: -vote[1])[:2]
    return best if most > 2 * second else ""


def is_plain_text(block: Source) -> bool:
    """Whether a fence is output, whose lines are read as part of the text around it."""
    return block.language == "text" and not block.name

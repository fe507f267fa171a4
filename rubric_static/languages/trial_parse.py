"""A program that parses its standard input and exits. If a grammar crashes, only this does."""

import sys
from contextlib import suppress
from typing import Any, cast

_MOST_MEMORY = 2 << 30

if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    language, data = sys.argv[1], sys.stdin.buffer.read()
    if "--ast-grep" in sys.argv:
        from ast_grep_py import SgRoot

        SgRoot(data.decode(), language)
    else:
        from tree_sitter_language_pack import get_parser

        get_parser(cast(Any, language)).parse(data)

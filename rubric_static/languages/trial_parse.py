"""A program that parses its standard input and exits. If a grammar crashes, only this does."""

import sys
from contextlib import suppress
from typing import Any, cast

_MOST_MEMORY = 2 << 30

if __name__ == "__main__":
    from tree_sitter_language_pack import get_parser

    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    get_parser(cast(Any, sys.argv[1])).parse(sys.stdin.buffer.read())

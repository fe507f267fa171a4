"""Cuts a long file between its top-level declarations, so that one small tree is held at a time."""

from rubric_static import lazy_re
from rubric_static.languages.guarded import is_safe
from rubric_static.languages.parsing import parse_tree, pieces

_PIECE = 20_000
_AFTER_A_DECLARATION = lazy_re.compile(
    r"\n\};?\n\n++(?=/[/*]|@|(?:abstract|async|class|const|enum|export|final|func|function"
    r"|interface|public|record|type|var) )"
)


def sound_pieces(grammar: str, data: bytes) -> list[range]:
    """Pieces that each parse without an error. Empty for a text that is better parsed whole.

    A cut inside brackets, a string or a comment would leave the piece before it unfinished.
    """
    if len(data) <= _PIECE:
        return []
    cuts = (found.end() for found in _AFTER_A_DECLARATION.finditer(data.decode()))
    cut = pieces(len(data), cuts, _PIECE)

    def is_sound(piece: range) -> bool:
        text = data[piece.start : piece.stop]
        return is_safe(grammar, text) and not parse_tree(grammar, text).root_node.has_error

    return cut if len(cut) > 1 and all(map(is_sound, cut)) else []

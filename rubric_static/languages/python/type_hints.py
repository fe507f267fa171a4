"""Reads an annotation, which Python writes as an expression, as a type."""

import re

from msgspec.structs import replace

from rubric_static.facts.code import Collection, Constant, Expr, Index, Operation, TypeRef, dotted

_QUOTED = re.compile(r"(?:(Optional)\[)?([\w.]+)\]?( ?\| ?None)?")
_WRAPPERS = ("Annotated", "Final", "Required", "NotRequired", "ReadOnly")


def type_of(hint: Expr) -> TypeRef:
    match hint:
        case Constant(value=None):
            return TypeRef(hint.span, "None")
        case Constant(value=str(text)) if quoted := _QUOTED.fullmatch(text):
            return TypeRef(hint.span, quoted[2], nullable=bool(quoted[1] or quoted[3]))
        case Operation(operator="|"):
            return _union(hint, _members(hint))
        case Index(target=target, index=index):
            name = dotted(target) or ""
            items = index.items if isinstance(index, Collection) else (index,)
            last = name.rpartition(".")[2]
            if last == "Literal":
                return TypeRef(hint.span, name, values=items)
            if last in _WRAPPERS and items:
                return type_of(items[0])
            if last == "Optional":
                return replace(type_of(index), nullable=True)
            if last == "Union":
                return _union(hint, list(items))
            return TypeRef(hint.span, name, tuple(map(type_of, items)))
    return TypeRef(hint.span, dotted(hint) or "")


def _members(union: Expr) -> list[Expr]:
    found, pending = [], [union]
    while pending:
        item = pending.pop()
        if isinstance(item, Operation) and item.operator == "|":
            pending += reversed(item.operands)
        else:
            found.append(item)
    return found


def _union(hint: Expr, members: list[Expr]) -> TypeRef:
    types = [member for member in map(type_of, members) if member.name != "None"]
    nullable = len(types) < len(members)
    if len(types) == 1:
        return replace(types[0], nullable=nullable or types[0].nullable)
    return TypeRef(hint.span, "Union", tuple(types), nullable)

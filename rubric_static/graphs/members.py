"""The chain of members that leads to a name, seen through the variables that hold a part of it."""

from rubric_static.facts import code
from rubric_static.facts.code import Attribute, Expr, Name
from rubric_static.graphs.scopes import Definition
from rubric_static.graphs.symbols import Symbols

_LONGEST_CHAIN = 30


def member_chain(names: Symbols, target: Name | Attribute) -> str:
    """`sheet.Range.Font.Bold` for `sheet.Range("A1").Font.Bold`, with variables spelled out."""
    parts = [target.name]
    owner: Expr | None = target.target if isinstance(target, Attribute) else None
    for _ in range(_LONGEST_CHAIN):
        match owner:
            case Attribute():
                parts.append(owner.name)
                owner = owner.target
            case code.Call():
                owner = owner.callee
            case Name():
                match names.resolve(owner):
                    case [Definition(kind="variable", position=(), value=Attribute() as held)]:
                        owner = held
                    case [
                        Definition(
                            kind="variable", position=(at,), value=code.Collection(items=items)
                        )
                    ] if at < len(items) and not any(isinstance(i, code.Spread) for i in items):
                        owner = items[at]
                    case _:
                        parts.append(owner.name)
                        break
            case _:
                break
    return ".".join(reversed(parts))

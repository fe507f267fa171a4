"""Models of library objects that the submission sets up call by call."""

from collections.abc import Sequence

from rubric_static.analysis.comparisons import decided, holds, iterate
from rubric_static.analysis.driver import Keywords, Model
from rubric_static.analysis.paths.state import State
from rubric_static.analysis.paths.subtypes import is_instance, is_subclass
from rubric_static.analysis.texts import text_of
from rubric_static.analysis.values import Code, Items, Known, Native, Value


def _argument_parser(state: State, *_: Value, **__: Value) -> Value:
    """A parser that is given no arguments, so that each option has its default."""
    options, parser = Native(state.at, "namespace"), Native(state.at, "parser")

    def add(written: Sequence[Value], given: Keywords) -> Value:
        names = [text_of(name) or "?" for name in written] or ["?"]
        name = next((name for name in names if name.startswith("--")), names[0])
        said = {key: text_of(value) for key, value in given.items()}
        is_option = name.startswith("-")
        if "required" in given or not (is_option or said.get("nargs") in ("*", "?")):
            state.write(options, "<required>", state.unknown())
        flags = {"store_true": False, "store_false": True}
        value = given.get("default") or Known(state.at, flags.get(said.get("action") or ""))
        if "default" not in given and not is_option and said.get("nargs") == "*":
            value = Items(state.at, [])
        if text_of(value) is not None and "type" in given:
            value = state.call(given["type"], [value])
        state.write(options, said.get("dest") or name.lstrip("-").replace("-", "_"), value)
        return state.unknown()

    def parse(given: Sequence[Value], _: Keywords) -> Value:
        if any(holds(state, argument) for argument in given):
            return state.unknown()
        if "<required>" in options.fields:
            state.throw("SystemExit", is_certain=False)
        return options

    def group(_: Sequence[Value], given: Keywords) -> Value:
        if "required" in given:
            state.write(options, "<required>", state.unknown())
        return parser

    methods = {"add_argument": add, "parse_args": parse}
    methods |= {"add_argument_group": group, "add_mutually_exclusive_group": group}
    parser.fields.update((name, Native(state.at, "function", one)) for name, one in methods.items())
    return parser


def _dispatch(state: State, default: Value) -> Value:
    """A function that picks among its variants by the class of its first argument."""
    variants = Items(state.at, [])

    def register(given: Sequence[Value], _: Keywords) -> Value:
        first, function = given[0], given[-1]
        if isinstance(first, Code) and not state.class_info(first):
            hint = first.node.parameters[0].type if first.node.parameters else None
            first = (
                state.named(hint.name, hint, first.frame) if hint and hint.name else state.unknown()
            )
        elif len(given) == 1:
            return Native(state.at, "function", lambda more, _: register([first, *more], {}))
        state.splice(variants, len(variants.items), [Items(state.at, [first, function], "tuple")])
        return function

    def call(given: Sequence[Value], keywords: Keywords) -> Value:
        chosen, function = None, default
        for variant in variants.items:
            cls, candidate, *_ = [*iterate(state, variant)] * 2
            is_closer = chosen is None or decided(state, is_subclass(state, cls, chosen), cls)
            if (
                is_closer
                and given
                and state.mark(decided(state, is_instance(state, given[0], cls), cls))
            ):
                chosen, function = cls, candidate
        return state.call(function, given, keywords)

    return Native(state.at, "function", call, {"register": Native(state.at, "function", register)})


MODELS: dict[str, Model] = {"argument_parser": _argument_parser, "dispatch": _dispatch}

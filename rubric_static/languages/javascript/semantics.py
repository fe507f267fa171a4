"""What the values, operators and standard library of JavaScript and TypeScript mean."""

from collections.abc import Callable

from rubric_static.languages.javascript import JAVASCRIPT
from rubric_static.languages.javascript.operands import UNDEFINED
from rubric_static.languages.semantics import ANY_ERROR, Effect, Semantics, effects

_ERRORS = ("Error", *JAVASCRIPT.classes.library_supertypes)
_WRITERS = "clear copyWithin delete fill pop reverse shift sort splice unshift"
_VIEWS = "normalize padEnd padStart replace replaceAll substr substring"


def _on_ascii(host: Callable[..., object]) -> Callable[..., object]:
    """For a function that counts in other units, or knows other spaces, beyond ASCII."""

    def checked(text: str, *rest: object) -> object:
        if not str.isascii(text):
            raise ValueError(text)
        return host(text, *rest)

    return checked


def _split(text: str, separator: str) -> list[str]:
    return text.split(separator + "")


def _slice(text: str, start: int, end: int | None = None) -> str:
    return text[start:end]


def _stepping(model: str) -> Effect:
    return Effect(model, "items step", callback_takes=1)


_EFFECTS = {
    **{name: Effect("exception", options={"name": name}) for name in _ERRORS},
    **effects("console", "debug error info log warn", Effect("output")),
    **effects("", "console.* Date Date.* Math.* Number.* performance.now Symbol", Effect()),
    **effects("", "isFinite isNaN require process.stdout.write", Effect()),
    **effects("", "Number parseFloat parseInt Number.parseInt", Effect(of_input="view")),
    **effects("", "encodeURIComponent JSON.stringify", Effect(of_input="view")),
    **effects("", "Object.freeze Object.seal", Effect("same")),
    "Promise.resolve": Effect("promised"),
    **effects("", "String any.toString", Effect("text")),
    **effects("path", "basename dirname extname normalize", Effect(of_input="view")),
    "Array.isArray": Effect(of_input="part"),
    "Object.prototype.hasOwnProperty.call": Effect("contains"),
    "Boolean": Effect("truth"),
    "JSON.parse": Effect(
        "load", "data", {"form": "json"}, of_input="parsed", raises=("SyntaxError",)
    ),
    "Math.max": Effect("extreme", options={"order": ">"}),
    "Math.min": Effect("extreme", options={"order": "<"}),
    "structuredClone": Effect("copy", "value", {"deep": True}),
    "Array.from": Effect("collect", "items"),
    "Set": Effect("collect", "items", {"kind": "set"}),
    "Map": Effect("paired_mapping"),
    "Object.assign": Effect(writes=True),
    "Object.hasOwn": Effect("contains"),
    **{f"Object.{name}": Effect(name) for name in ("keys", "values", "entries")},
    "RegExp": Effect("regex"),
    "regex.test": Effect("search", "pattern text", {"boolean": True}),
    **effects("text", "toLowerCase toLocaleLowerCase", Effect(host=str.lower, of_input="view")),
    **effects("text", "toUpperCase toLocaleUpperCase", Effect(host=str.upper, of_input="view")),
    "text.trim": Effect(host=_on_ascii(str.strip), of_input="view"),
    "text.trimStart": Effect(host=_on_ascii(str.lstrip), of_input="view"),
    "text.trimEnd": Effect(host=_on_ascii(str.rstrip), of_input="view"),
    "text.slice": Effect(host=_on_ascii(_slice), of_input="view"),
    "text.split": Effect(host=_split, of_input="view"),
    **effects("text", _VIEWS, Effect(of_input="view")),
    "text.includes": Effect("has", "text part"),
    "text.startsWith": Effect("has", "text part", {"where": "start"}),
    "text.endsWith": Effect("has", "text part", {"where": "end"}),
    "text.indexOf": Effect("position", options={"host": str.find}),
    "text.match": Effect("search", "text pattern"),
    **effects("", "text.length list.length tuple.length", Effect("length", is_property=True)),
    **effects("", "set.size pairs.size", Effect("length", is_property=True)),
    **effects("", "items.includes set.has table.has record.hasOwnProperty", Effect("contains")),
    "items.every": _stepping("all"),
    "items.filter": _stepping("filter"),
    "items.find": _stepping("first"),
    "items.forEach": _stepping("for_each"),
    "items.map": _stepping("map"),
    "items.some": _stepping("any"),
    "items.reduce": Effect("reduce", raises=("TypeError",), callback_takes=2),
    "items.join": Effect("join"),
    **effects("items", "at concat flat slice toReversed", Effect()),
    "items.indexOf": Effect("index", "items wanted", {"missing": -1}),
    **effects("", "items.push set.add", Effect("append", writes=True)),
    **effects("items", _WRITERS, Effect(writes=True)),
    "table.get": Effect("get", "table key"),
    "table.set": Effect("put", writes=True),
    **effects("table", "clear delete", Effect(writes=True)),
    **{f"pairs.{name}": Effect(name) for name in ("keys", "values", "entries")},
    "exception.message": Effect("text", is_property=True),
    **effects("", "fetch opaque.then opaque.catch opaque.finally", Effect(raises=(ANY_ERROR,))),
    **effects("opaque", "trace debug info warn error", Effect()),
}

SEMANTICS = Semantics(
    effects=_EFFECTS,
    constants={"Infinity": float("inf"), "Number.MAX_SAFE_INTEGER": 2**53 - 1},
    operators={"===": "is", "!==": "is not", "==": "loosely ==", "!=": "loosely !="},
    errors={"null": "TypeError"},
    special_methods={"str": "toString"},
    class_names={
        "text": "string",
        "integer": "number",
        "real": "number",
        "boolean": "boolean",
        "exception": "Error",
    },
    ancestors={"Object": ["Object"]}
    | {name: list(dict.fromkeys((name, "Error", "Object"))) for name in _ERRORS},
    traits={"enum": "scalar"},
    false_when_empty=("text", "number"),
    undefined=UNDEFINED,
    all_arguments="arguments",
    division="real",
    dictionaries_are_objects=True,
    dollar_before_newline=False,
    runs_top_level=True,
    checks_arity=False,
    constants_may_be_text=True,
)

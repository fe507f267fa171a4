"""What Kotlin's values, operators and standard library mean."""

from rubric_static.languages import jvm
from rubric_static.languages.semantics import ANY_ERROR, Effect, Semantics, effects

_NO_ELEMENT = ("NoSuchElementException",)
_PARENTS = {"Throwable": "Any", **jvm.EXCEPTIONS, "NotImplementedError": "Error"}
_LISTS = "listOf arrayOf mutableListOf arrayListOf sequenceOf emptyList"
_MAPS = "mapOf mutableMapOf hashMapOf linkedMapOf emptyMap"
_COPIES = "toList toMutableList toTypedArray asList asSequence"
_WRITERS = """clear compute merge putIfAbsent removeAll removeAt removeFirst removeIf removeLast
    retainAll reverse shuffle sort sortBy"""


def _property(model: str, **options: object) -> Effect:
    return Effect(model, options=options, is_property=True)


_EFFECTS = {
    **effects("", _LISTS, Effect("literal")),
    **effects("", "setOf mutableSetOf emptySet", Effect("literal", options={"kind": "set"})),
    **effects("", "Pair Triple any.to", Effect("literal", options={"kind": "tuple"})),
    **effects("", _MAPS, Effect("pairs")),
    **effects("", "lazy run", Effect("run")),
    **effects("", "print println", Effect("output")),
    **{name: Effect("exception", options={"name": name}) for name in _PARENTS},
    "listOfNotNull": Effect("literal", options={"without_null": True}),
    "buildList": Effect("build"),
    "buildSet": Effect("build", options={"kind": "set"}),
    "error": Effect("raise", raises=("IllegalStateException",)),
    "require": Effect("require", "test _", raises=("IllegalArgumentException",)),
    "check": Effect("require", "test _", raises=("IllegalStateException",)),
    "maxOf": Effect("extreme", options={"order": ">"}),
    "minOf": Effect("extreme", options={"order": "<"}),
    **effects("", "with any.run", Effect("scope", options={"as_receiver": True})),
    "any.let": Effect("scope"),
    "any.also": Effect("scope", options={"keeps": True}, writes=True),
    "any.apply": Effect("scope", options={"as_receiver": True, "keeps": True}, writes=True),
    "any.takeIf": Effect("take_if"),
    "any.toString": Effect("text"),
    "any.equals": Effect("equals", "left right ignoreCase:any_case"),
    "text.lowercase": Effect(host=str.lower, of_input="view"),
    "text.uppercase": Effect(host=str.upper, of_input="view"),
    "text.trim": Effect(host=str.strip, of_input="view"),
    **effects("text", "orEmpty replace split take", Effect(of_input="view")),
    "text.substring": Effect(of_input="view", raises=("IndexOutOfBoundsException",)),
    **effects(
        "text",
        "toInt toLong toDouble",
        Effect(of_input="parsed", raises=("NumberFormatException",)),
    ),
    **{
        f"text.{name}": Effect("has", "text part ignoreCase:any_case", {"where": where})
        for name, where in (("contains", ""), ("startsWith", "start"), ("endsWith", "end"))
    },
    **effects("text", "isBlank isNullOrBlank", Effect("is_empty", options={"blank": True})),
    "text.matches": Effect("search", "text pattern", {"how": "fullmatch", "boolean": True}),
    **effects("", "Regex text.toRegex", Effect("regex")),
    "regex.containsMatchIn": Effect("search", options={"boolean": True}),
    "regex.matches": Effect("search", options={"how": "fullmatch", "boolean": True}),
    "regex.find": Effect("search"),
    **effects("", "text.length items.size table.size", _property("length")),
    **effects("", "text.isEmpty items.isEmpty table.isEmpty any.isNullOrEmpty", Effect("is_empty")),
    **effects("", "text.isNotEmpty items.isNotEmpty", Effect("is_empty", options={"no": True})),
    **effects("items", _COPIES, Effect("collect")),
    **effects("items", "toSet toMutableSet", Effect("collect", options={"kind": "set"})),
    **effects("", "items.contains table.contains table.containsKey", Effect("contains")),
    **effects("items", "plus union", Effect("operator", options={"symbol": "+"})),
    **effects("items", "find firstOrNull", Effect("first")),
    **effects("items", "distinct distinctBy", Effect("distinct")),
    **effects("items", "sorted sortedBy", Effect("sorted", "items key")),
    **effects("items", "maxOrNull maxByOrNull", Effect("best", options={"order": ">"})),
    **effects("items", "minOrNull minByOrNull", Effect("best", options={"order": "<"})),
    **{
        f"{kind}.{name}": Effect(model, options=options)
        for kind in ("items", "table")
        for name, model, options in (
            ("all", "all", {"entries": True}),
            ("any", "any", {"entries": True}),
            ("none", "none", {"entries": True}),
            ("filter", "filter", {"entries": True}),
            ("filterNot", "filter", {"entries": True, "keep": False}),
            ("forEach", "for_each", {"entries": True}),
            ("map", "map", {"entries": True}),
        )
    },
    "items.add": Effect("add", writes=True),
    "items.addAll": Effect("extend", writes=True),
    "items.remove": Effect("remove", writes=True),
    "items.first": Effect("first", raises=_NO_ELEMENT),
    "items.flatMap": Effect("flatten"),
    "items.flatten": Effect("flatten"),
    "items.get": Effect("item"),
    "items.minus": Effect("operator", options={"symbol": "-"}),
    "items.reversed": Effect("reversed"),
    **effects("items", _WRITERS, Effect(writes=True, raises=(ANY_ERROR,))),
    **effects("table", _WRITERS, Effect(writes=True, raises=(ANY_ERROR,))),
    **effects("tuple", "first key", _property("component", position=0)),
    **effects("tuple", "second value", _property("component", position=1)),
    "tuple.third": _property("component", position=2),
    **effects("table", "get getOrDefault", Effect("get")),
    **effects("table", "toMap toMutableMap", Effect("copy")),
    "table.getOrElse": Effect("get", "table key otherwise"),
    "table.getValue": Effect("get", raises=_NO_ELEMENT),
    "table.put": Effect("put", writes=True),
    "table.putAll": Effect("update", writes=True),
    "table.remove": Effect("take", writes=True),
    **{f"table.{name}": _property(name) for name in ("keys", "values", "entries")},
    "class.entries": _property("collect"),
    "class.values": Effect("collect"),
    "class.valueOf": Effect("entry_named", raises=("IllegalArgumentException",)),
    "entry.name": _property("name"),
    "entry.ordinal": _property("ordinal"),
    "object.copy": Effect("replace"),
    **effects("opaque", "trace debug info warn error", Effect()),
}

SEMANTICS = Semantics(
    constants={
        "Int.MAX_VALUE": 2**31 - 1,
        "Int.MIN_VALUE": -(2**31),
        "Long.MAX_VALUE": 2**63 - 1,
        "Long.MIN_VALUE": -(2**63),
    },
    effects=_EFFECTS,
    operators={"?:": "??", "===": "is", "!==": "is not"},
    errors={
        "index": "IndexOutOfBoundsException",
        "null": "NullPointerException",
        "zero": "ArithmeticException",
    },
    special_methods={
        "+": "plus",
        "==": "equals",
        "call": "invoke",
        "contains": "contains",
        "getitem": "get",
        "initialiser": "init",
        "str": "toString",
    },
    class_names={"text": "String", "boolean": "Boolean", "exception": "Exception"},
    ancestors=jvm.ancestors(_PARENTS)
    | {"String": ["String", "CharSequence", "Any"], "Boolean": ["Boolean", "Any"]},
    traits={"data": "record"},
    returns_through_lambdas=True,
)

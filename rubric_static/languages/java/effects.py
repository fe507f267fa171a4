"""What Java's standard library does."""

from rubric_static.languages import jvm
from rubric_static.languages.semantics import ANY_ERROR, Effect, effects

_EXCEPTIONS = {
    "Throwable": "Object",
    **jvm.EXCEPTIONS,
    "ArrayIndexOutOfBoundsException": "IndexOutOfBoundsException",
    "AssertionError": "Error",
    "ClassCastException": "RuntimeException",
    "ConnectException": "SocketException",
    "FileNotFoundException": "IOException",
    "IOException": "Exception",
    "InterruptedException": "Exception",
    "InterruptedIOException": "IOException",
    "SecurityException": "RuntimeException",
    "SocketException": "IOException",
    "SocketTimeoutException": "InterruptedIOException",
    "TimeoutException": "Exception",
    "UncheckedIOException": "RuntimeException",
}
_PACKAGES = {
    "java.io": "FileNotFoundException IOException InterruptedIOException UncheckedIOException",
    "java.net": "ConnectException SocketException SocketTimeoutException",
    "java.util": """ArrayDeque ArrayList Arrays Collections EnumMap EnumSet HashMap HashSet
        LinkedHashMap LinkedHashSet LinkedList List Map NoSuchElementException Objects Optional Set
        UUID""",
    "java.util.concurrent": "ConcurrentHashMap TimeoutException",
    "java.util.regex": "Pattern",
    "java.util.stream": "Collectors Stream",
    "java.time": "Duration Instant",
    "org.slf4j": "LoggerFactory",
}
_PACKAGE_OF = {name: package for package, names in _PACKAGES.items() for name in names.split()}
_WRITERS = """addFirst addLast clear compute computeIfAbsent computeIfPresent merge offer poll pop
    push putIfAbsent remove removeAll removeFirst removeIf removeLast replace replaceAll retainAll
    set sort"""
_NO_ELEMENT = ("NoSuchElementException",)
_NO_NUMBER = ("NumberFormatException",)
_SET = {"kind": "set"}
_WHOLE = {"how": "fullmatch", "boolean": True}


def _trimmed(text: str) -> str:
    return text.strip("".join(map(chr, range(33))))


def _whole_number(text: str) -> int:
    if not text.removeprefix("-").removeprefix("+").isdecimal():
        raise ValueError(text)
    return int(text)


_FUNCTIONS = {
    **{name: Effect("exception", options={"name": name}) for name in _EXCEPTIONS},
    **effects("", "List.of Arrays.asList Stream.of", Effect("listed", of_input="view")),
    **effects("", "Set.of EnumSet.of", Effect("listed", options=_SET)),
    **effects("Collections", "emptyList singletonList", Effect("literal")),
    **effects("Collections", "emptySet singleton", Effect("literal", options=_SET)),
    **effects("Collections", "unmodifiableList unmodifiableMap unmodifiableSet", Effect("same")),
    **effects("", "Map.of Collections.emptyMap Collections.singletonMap", Effect("alternating")),
    **effects("", "List.copyOf Arrays.stream", Effect("collect")),
    **effects("", "ArrayDeque ArrayList LinkedList", Effect("copied", options={"kind": "list"})),
    **effects("", "HashSet LinkedHashSet Set.copyOf", Effect("copied", options=_SET)),
    **effects(
        "",
        "ConcurrentHashMap HashMap LinkedHashMap Map.copyOf",
        Effect("copied", options={"kind": "table"}),
    ),
    "EnumMap": Effect("pairs", "_"),
    "Map.entry": Effect("literal", options={"kind": "tuple"}),
    "Map.ofEntries": Effect("pairs"),
    **effects("Optional", "empty of ofNullable", Effect("optional")),
    "Objects.equals": Effect("equals"),
    "Objects.requireNonNull": Effect("same", "value _"),
    "Math.max": Effect("extreme", options={"order": ">"}),
    "Math.min": Effect("extreme", options={"order": "<"}),
    "Math.abs": Effect(host=abs),
    "String.valueOf": Effect("text"),
    **effects("String", "format join", Effect(of_input="view")),
    **effects(
        "",
        "Integer.parseInt Long.parseLong",
        Effect(host=_whole_number, of_input="parsed", raises=_NO_NUMBER),
    ),
    "Double.parseDouble": Effect(of_input="parsed", raises=_NO_NUMBER),
    "Pattern.compile": Effect("regex"),
    "Pattern.matches": Effect("search", options=_WHOLE),
    **effects("System", "out.print out.println err.print err.println", Effect("output")),
    **effects("System", "out.printf err.printf currentTimeMillis nanoTime", Effect()),
    **effects("", "Collectors.* Duration.* LoggerFactory.* Instant.now UUID.randomUUID", Effect()),
}
_METHODS = {
    "any.equals": Effect("equals", "left right"),
    "any.toString": Effect("text"),
    "text.equalsIgnoreCase": Effect("equals_any_case"),
    "text.toLowerCase": Effect(parameters="text _", host=str.lower, of_input="view"),
    "text.toUpperCase": Effect(parameters="text _", host=str.upper, of_input="view"),
    "text.trim": Effect(host=_trimmed, of_input="view"),
    "text.strip": Effect(host=str.strip, of_input="view"),
    "text.replace": Effect(host=str.replace, of_input="view"),
    **effects("text", "formatted lines replaceAll split substring", Effect(of_input="view")),
    "text.concat": Effect("operator", options={"symbol": "+"}),
    "text.contains": Effect("contains"),
    "text.startsWith": Effect("has", "text part", {"where": "start"}),
    "text.endsWith": Effect("has", "text part", {"where": "end"}),
    "text.indexOf": Effect("position", options={"host": str.find}),
    "text.isBlank": Effect("is_empty", options={"blank": True}),
    "text.matches": Effect("search", "text pattern", _WHOLE),
    "regex.matcher": Effect("literal", options={"kind": "matcher"}),
    "matcher.find": Effect("matcher", options={"how": "search"}),
    "matcher.matches": Effect("matcher", options={"how": "fullmatch"}),
    **effects("", "text.length items.size table.size", Effect("length")),
    **effects("", "list.length tuple.length", Effect("length", is_property=True)),
    **effects("", "text.isEmpty items.isEmpty table.isEmpty", Effect("is_empty")),
    **effects("", "items.contains table.containsKey", Effect("contains")),
    **effects("items", "parallelStream stream toList", Effect("collect")),
    "items.add": Effect("add", writes=True),
    "items.addAll": Effect("extend", writes=True),
    "items.get": Effect("item"),
    "items.getFirst": Effect("first", raises=_NO_ELEMENT),
    "items.collect": Effect("gathered"),
    "items.filter": Effect("kept"),
    "items.map": Effect("mapped"),
    "items.flatMap": Effect("flatten"),
    "items.forEach": Effect("for_each"),
    "items.distinct": Effect("distinct"),
    "items.allMatch": Effect("all"),
    "items.anyMatch": Effect("any"),
    "items.noneMatch": Effect("none"),
    **effects("items", "findAny findFirst", Effect("head")),
    **effects("items", _WRITERS, Effect(writes=True, raises=(ANY_ERROR,))),
    **effects("table", _WRITERS, Effect(writes=True, raises=(ANY_ERROR,))),
    **effects("table", "get getOrDefault", Effect("get")),
    "table.put": Effect("put", writes=True),
    "table.putAll": Effect("update", writes=True),
    "table.keySet": Effect("keys"),
    "table.values": Effect("values"),
    "table.entrySet": Effect("entries"),
    "table.forEach": Effect("for_each_entry"),
    "tuple.getKey": Effect("component", options={"position": 0}),
    "tuple.getValue": Effect("component", options={"position": 1}),
    **effects("optional", "get orElse", Effect("or_else", raises=_NO_ELEMENT)),
    "optional.orElseGet": Effect("or_else", "held otherwise"),
    "optional.orElseThrow": Effect("or_throw", raises=_NO_ELEMENT),
    "optional.isPresent": Effect("is_empty", options={"no": True}),
    "optional.ifPresent": Effect("for_each"),
    **{
        f"optional.{how}": Effect("then", options={"how": how})
        for how in ("filter", "flatMap", "map", "or")
    },
    **effects("function", "accept apply call get run test", Effect("apply")),
    "class.values": Effect("collect"),
    "class.valueOf": Effect("entry_named", raises=("IllegalArgumentException",)),
    "entry.name": Effect("name"),
    "entry.ordinal": Effect("ordinal"),
    **effects("opaque", "trace debug info warn warning error severe", Effect()),
}


def _imported(name: str) -> str:
    package = _PACKAGE_OF.get(name.partition(".")[0], "java.lang")
    return f"{package}.{name}"


# A class goes by its bare name where a wildcard, or nothing, imports it.
EFFECTS = _METHODS | _FUNCTIONS | {_imported(name): one for name, one in _FUNCTIONS.items()}
ANCESTORS = jvm.ancestors(_EXCEPTIONS | {"String": "CharSequence", "CharSequence": "Object"})
ANCESTORS |= {_imported(name): lineage for name, lineage in ANCESTORS.items()}

import pytest

from rubric_static.facts import code
from rubric_static.facts.code import walk
from tests.support import workspace


def module(text):
    [parsed] = workspace({"A.kt": text}).modules("kotlin")
    return parsed


def shape(node):
    """An expression with every grouping made explicit."""
    match node:
        case code.Operation():
            return f"({node.operator} {' '.join(map(shape, node.operands))})"
        case code.Call():
            types = "".join(f"<{t.name}>" for t in node.type_arguments)
            given = (
                f"{a.name}={shape(a.value)}" if a.name else shape(a.value) for a in node.arguments
            )
            return f"{shape(node.callee)}{types}({', '.join(given)})"
        case code.Attribute():
            return f"{shape(node.target)}.{node.name}"
        case code.Constant():
            return repr(node.value)
        case code.Name():
            return node.name
    return type(node).__name__


def annotated(text):
    return {d.name: [a.name for a in d.annotations] for d in module(text).body}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('@D("r")\nobject Reads {\n}\n\nobject Writes {\n}', {"Reads": ["D"], "Writes": []}),
        ("@O(X::class)\nfun f() {}\n\n@O(X::class)\nfun g() {}", {"f": ["O"], "g": ["O"]}),
        ('@S\n@D("k")\nenum class K { A, B }\n\nclass Z', {"K": ["S", "D"], "Z": []}),
        ('@S\n@D("r")\nclass R {\n val n = 1\n}\n\nclass W', {"R": ["S", "D"], "W": []}),
        ("private @S class A\n// @D\nclass B", {"A": ["S"], "B": []}),
    ],
)
def test_annotations_stay_with_their_declaration(text, expected):
    assert annotated(text) == expected


def test_annotations_keep_targets_and_arguments():
    [cls] = module(
        'class A(@property:D("é" + "b") val a: Int, b: Int, @D(value = "c") var c: X?)'
    ).body
    assert [field.name for field in cls.fields] == ["a", "c"]
    first, last = (field.annotations[0] for field in cls.fields)
    assert (first.target, shape(first.arguments[0].value)) == ("property", "(+ 'é' 'b')")
    assert (last.target, last.arguments[0].name, cls.fields[1].type.nullable) == (
        None,
        "value",
        True,
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("!it.successful && x", "(and (not it.successful) x)"),
        ("a && !b || c", "(or (and a (not b)) c)"),
        ("base + listOf<A>(x)", "(+ base listOf<A>(x))"),
        ("a + f<A>(x).y + z", "(+ a f<A>(x).y z)"),
        ("a to listOf<A>(x)", "a.to(listOf<A>(x))"),
        ("-a.b + 1", "(+ (- a.b) 1)"),
        ("a - b + c * -2", "(+ (- a b) (* c -2))"),
        ("f(a forwardTo b\n  onCondition { x })", "f(a.forwardTo(b).onCondition(Lambda))"),
        ("f(1_000L, n = 0x1F) { }", "f(1000, n=31, Lambda)"),
        ('"a\\n" + """b\\n"""', "(+ 'a\\n' 'b\\\\n')"),
        ("f(a, ...)", "f(a, Elided)"),
        ("x !is T", "(not (instanceof x T))"),
        ('$$"cost $5"', "'cost $5'"),
    ],
)
def test_expressions_group_as_kotlin_does(text, expected):
    parsed = module(f"val v = {text}")
    assert (shape(parsed.body[0].value), parsed.damage) == (expected, ())


@pytest.mark.parametrize(
    "text",
    [
        "class R : ToolSet { fun get() = 1 }",
        "context(c: Ctx)\nfun get() = 1",
        "fun get() = when (x) {\n is A if x.b -> 1\n else if y -> 3\n else -> 2\n}",
        "fun get(): String = ...",
        "fun get() { ... }",
        "class R(...) : ToolSet {\n ...\n fun get(a: Int, ...) = 1\n ... more of the same\n}",
        "class R : Base by base {\n fun get() = 1\n}",
        "class R {\n fun get() = \u2026\n}",
    ],
)
def test_ordinary_input_is_not_damaged(text):
    parsed = module(text)
    functions = [node.name for node in walk(*parsed.body) if isinstance(node, code.Function)]
    assert (functions, parsed.damage) == (["get"], ())


def test_a_guard_is_not_another_pattern():
    [function] = module("fun f() = when (x) {\n 1 if y -> 1\n else -> 2\n}").body
    guarded, default = function.body[0].value.body[0].cases
    assert ([shape(p) for p in guarded.patterns], shape(guarded.guard)) == (["1"], "y")
    assert default.patterns == ()


def test_a_when_entry_that_opens_with_an_operator_stands_alone():
    parsed = module('fun f() = when (x) {\n "a" -> A\n in TABLE -> B\n is C -> D\n else -> E\n}')
    cases = parsed.body[0].body[0].value.body[0].cases
    assert ([shape(case.body[0].value) for case in cases], parsed.damage) == (list("ABDE"), ())


def test_an_elision_belongs_to_its_own_braces():
    first, second = module(
        "class A {\n fun f() {}\n // ... more\n}\nclass B {\n fun g() { ... }\n}"
    ).body
    assert isinstance(first.body[-1].value, code.Elided)
    assert [type(member) for member in second.body] == [code.Function]


def test_cut_off_code_keeps_what_came_before():
    parsed = module('class A {\n fun f() = 1\n fun g() {\n  call("unfinish')
    assert parsed.body[0].methods[0].name == "f"
    assert parsed.damage


def test_imports_aliases_and_getters():
    parsed = module(
        "package p.q\nimport a.B as C\nimport d.*\ntypealias T = B\nval x: Int\n  get() = 1\n"
    )
    aliased, wildcard, alias, value = parsed.body
    assert (parsed.package, aliased.qualified, aliased.alias) == ("p.q", "a.B", "C")
    assert (wildcard.qualified, alias.type.name, shape(value.value)) == ("d.*", "B", "1")


def test_columns_count_characters():
    second = module('val m = "é🙂"; val tier = 1').body[1]
    assert second.span.cite("").column == 15


def test_strings_nested_deep_enough_to_abort_the_parser_are_refused():
    space = workspace({"A.kt": 'val s = "' + '${"' * 1100})
    assert space.modules("kotlin") == []
    assert "limit: nesting" in space.unread()[0].cause


def test_long_chains_need_no_recursion():
    assert len(module("val x = " + " + ".join(["1"] * 20_000)).body[0].value.operands) == 20_000
    [function] = module("fun f() { " + " else ".join(["if (a) b()"] * 600) + " }").body
    assert len(function.body[0].branches) == 600


@pytest.mark.parametrize(
    "header",
    [
        "class Api\n@Inject\nconstructor(val client: C)",
        "class Api<T : Any>\n  @Inject internal constructor(\n val client: C,\n)",
        "data class Api // why\n/** What. */\nprivate\nconstructor(val client: C)",
    ],
)
def test_a_primary_constructor_may_start_on_the_next_line(header):
    parsed = module(header + " : Base() {\n fun go() = 1\n}\nclass Z")
    cls = parsed.body[0]
    assert [part.name for part in (*cls.fields, *cls.supertypes, *cls.methods)] == [
        "client",
        "Base",
        "go",
    ]
    assert parsed.damage == ()


def test_grouped_annotations_are_each_kept():
    text = "@[A P(on = true)\n b.C]\nprivate fun f() {}\nclass K(@field:[D E] val x: X)"
    assert annotated(text) == {"f": ["A", "P", "b.C"], "K": []}
    function, cls = module(text).body
    assert function.annotations[1].arguments[0].name == "on"
    assert [(a.target, a.name) for a in cls.fields[0].annotations] == [
        ("field", "D"),
        ("field", "E"),
    ]


def test_an_increment_is_an_assignment():
    [function] = module("fun f() {\n n--\n ++a.b\n g(n++)\n}").body
    steps = [node for node in walk(function) if isinstance(node, code.Assign)]
    assert [(shape(s.targets[0]), s.operator) for s in steps] == [
        ("n", "-="),
        ("a.b", "+="),
        ("n", "+="),
    ]

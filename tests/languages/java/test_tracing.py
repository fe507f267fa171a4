# ruff: noqa: E501
import pytest

from tests.support import verdict

ENUM = "enum E { X(5), Y(6); final int n; E(int given) { %s; } int n() { return n; } }"


@pytest.mark.parametrize(
    ("members", "body", "expected"),
    [
        ("static final int A = 2, B = A + 3;", "wait(B);", "pass"),
        ("static final int T; static { T = 5; }", "wait(T);", "pass"),
        ("interface I { long T = 5L; }", "wait((long) I.T);", "pass"),
        ("final int t; A() { this.t = 5; }", "wait(this.t);", "pass"),
        ("final int t; A(int t) { this.t = t; } static A a = new A(6);", "wait(t);", "fail"),
        ("int t = 5; void set(int t) { this.t = t; }", "wait(t);", "undecided"),
        ("int t = 5; void set() { find().t = 6; }", "wait(t);", "undecided"),
        ("int t = 5; class B { int t; void set() { this.t = 6; } }", "wait(t);", "pass"),
        ('@Value("${t}") int t = 5;', "wait(t);", "undecided"),
        ("@Setter class B { int t = 5; }", "wait(new B().t);", "undecided"),
        ("class B { int t = 6; B(int t) { log(t); } }", "wait(new B(5).t);", "fail"),
        ("int t = 5; class B extends A { B() { t = 6; } }", "wait(t);", "undecided"),
        ("int t = 5; void set() { { int t = 1; } t = 6; }", "wait(t);", "undecided"),
        ("int t = 6; class B { int t = 5; void f() { wait(A.this.t); } }", "", "fail"),
        ("void go(int t) { wait(t); }", "go(5);", "pass"),
        ("void go(int t) { wait(t); }", "go(6); find().go(5);", "undecided"),
        ("@GetMapping void go(int t) { wait(t); }", "go(6);", "undecided"),
        ("interface I { void go(int t); } class B implements I { public void go(int t) { wait(t); } }", "new B().go(6); I i = find(); i.go(5);", "undecided"),
        ("int t() { try { return 6; } finally { return 5; } }", "wait(t());", "undecided"),
        ("int t = 6; int t() { return 5; }", "wait(t());", "pass"),
        ("int t(int a) { return 5; } int t(String a) { return 6; } int t(int a, int b) { return 7; }", "wait(t(1));", "pass"),
        ("int t() { return 5; } class B extends A { int t() { return 6; } }", "wait(t());", "undecided"),
        ("class B { int t() { return 6; } } class C extends B { int t(int a) { return 5; } }", "wait(new C().t());", "undecided"),
        ("int second(int... all) { return all[1]; }", "wait(second(1, 5));", "pass"),
        ("int count(int... all) { return all.length + 4; }", "wait(count(new int[] {1, 2}));", "undecided"),
        ("record R(int t) {}", "wait(new R(5).t());", "pass"),
        ("record R(int t) { R { t = t * 2; } }", "wait(new R(5).t());", "undecided"),
        ("record R(int t, int u) { R(int t) { this(0, t); } }", "wait(new R(5).t());", "undecided"),
        (ENUM % "this.n = given", "wait(E.X.n());", "pass"),
        (ENUM % "n = given * 2", "wait(E.X.n());", "fail"),
        ("enum E { X { int n() { return 6; } }; int n() { return 5; } }", "wait(E.X.n());", "undecided"),
        ('final Map<String, Integer> m = Map.of("a", 6);', 'wait(m.getOrDefault("b", 5));', "pass"),
        ('final Map<String, Integer> m = new HashMap<>(Map.of("a", 5)); void set() { this.m.clear(); }', 'wait(m.get("a"));', "undecided"),
        ("", "var l = new ArrayList<>(List.of(5, 6)); Collections.reverse(l); wait(l.get(0));", "undecided"),
        ("", "wait(Optional.ofNullable(null).orElse(5));", "pass"),
        ("", "int i = 5; i++; wait(i);", "fail"),
        ("", "for (int i = 5; i < 9; i++) wait(i);", "undecided"),
        ("", "int i = 5; if ((i = n) > 0) log(); wait(i);", "undecided"),
        ("", "wait(n > 0 ? 5 : 6);", "undecided"),
        ("", "wait(switch (2) { case 1 -> 4; case 2 -> { yield 5; } default -> 6; });", "pass"),
        ("", "wait(switch (1) { case 1: if (n > 0) yield 4; default: yield 5; });", "undecided"),
        ("", "switch (n) { case 1: if (n > 0) break; log(); } wait(5);", "pass"),
        ("", "out: { if (n > 0) break out; return; } wait(5);", "pass"),
        ("", "if (true) return; wait(5);", "fail"),
        ("", "List.of(List.of(5)).forEach(this::wait);", "undecided"),
    ],
)  # fmt: skip
def test_an_argument_is_traced(members, body, expected):
    text = f"import java.util.*; class A {{ {members} void run(int n) {{ {body} }} }}"
    assert verdict("call: {name: wait, args: {0: 5}}", {"A.java": text}) == expected


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ({"A.java": "package p; class A { int a = wait(Limits.T); }"}, "pass"),
        ({"A.java": "package q; import p.*; class A { int a = wait(Limits.T); }"}, "pass"),
        ({"A.java": "package q; import static p.Limits.T; class A { int a = wait(T); }"}, "pass"),
        ({"A.java": "package q; import static p.Limits.*; class A { int a = wait(T); }"}, "pass"),
        ({"A.java": "package q; import r.Limits; class A { int a = wait(Limits.T); }"}, "undecided"),
        ({"A.kt": "package p\nval a = wait(Limits.T)"}, "pass"),
        ({"A.java": "package p; class A { int a = wait(K.T); }", "K.kt": "package p\nobject K { const val T = 5 }"}, "pass"),
        ({"A.java": "package p; class A { void f(K k) { k.setT(6); } }", "K.kt": "package p\nclass K { var t = 5\n fun f() = wait(t) }"}, "undecided"),
    ],
)  # fmt: skip
def test_constants_cross_files_and_languages(user, expected):
    limits = {"Limits.java": "package p; public class Limits { public static final int T = 5; }"}
    assert verdict("call: {name: wait, args: {0: 5}}", limits | user) == expected


@pytest.mark.parametrize(
    ("wanted", "expected"), [("Gone", "pass"), ("Gone.class", "pass"), ("Kept.class", "fail")]
)
@pytest.mark.parametrize("declared", ["", "class Gone {}"])
def test_a_class_literal_goes_by_both_spellings(wanted, expected, declared):
    files = {"A.java": f"class A {{ void f() {{ assertThrows(Gone.class, job); }} }} {declared}"}
    assert verdict(f"call: {{name: assertThrows, args: {{0: {wanted}}}}}", files) == expected

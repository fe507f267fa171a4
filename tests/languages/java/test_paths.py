# ruff: noqa: E501
import pytest

from rubric_static.analysis.driver import Thrown
from rubric_static.analysis.paths.machine import Machine
from rubric_static.analysis.values import Known
from rubric_static.facts.code import Class
from tests.support import verdict, workspace

IMPORTS = "import java.util.*; import java.util.function.*; import java.util.regex.Pattern; import java.util.stream.*;"
PICK = 'static String pick(int a) { String s = ""; switch (a) { case 1: case 2: s += "a"; default: s += "b"; case 3: { s += "c"; break; } case 4: s += "d"; } return s; }'
SIZE = "enum Size { S(1), L(9) { int cost() { return 0; } }; final int n; Size(int n) { this.n = n; } int cost() { return n * 2; } }"
# Members, the body of a method, and what the JVM gives for it.
PROGRAMS = [
    (PICK, 'return pick(2) + "|" + pick(3) + "|" + pick(4) + "|" + pick(5);', "abc|c|d|bc"),
    ("", 'int n = 2; return switch (n) { case 1, 2 -> { if (n > 1) yield "a"; yield "b"; } default -> "c"; };', "a"),
    ("", "return switch (1) { case 1: int a = 0; case 2: yield 5; default: yield 6; };", 5),
    ("", 'Object o = "x"; return switch (o) { case String s when s.isEmpty() -> 1; case String s -> 2; default -> 3; };', 2),
    ("", 'Object o = "ab"; return o instanceof String s && s.length() == 2;', True),
    ("", "int n = 0; for (int i = 0; i < 5; i++) { if (i == 1) continue; if (i == 4) break; n += i; } return n;", 5),
    ("", "int n = 0; for (int i : new int[] {1, 2, 3}) { switch (i) { case 1: continue; case 2: break; } n += i; } return n;", 5),
    ("", "int n = 0; done: { n = 1; if (n > 0) break done; n = 2; } do n += 2; while (n < 2); return n;", 3),
    ("", "int n; int m = n = 3; return n + m;", 6),
    ("", 'return 1 + 2 + "a" + 1 + null + true;', "3a1nulltrue"),
    ("", "return -7 % 3 + 8 / 2 + 010 + 0xFFFFFFFF + 0b11 + (int) 1_000L;", 1013),
    ("", "return (double) 1 / 2;", 0.5),
    ("", 'return """\n    a \\\n    b\\s\n      c\\u0041\\101\n    """;', "a b \n  cAA\n"),
    ("", 'try { return Integer.parseInt("x"); } catch (IllegalStateException | IllegalArgumentException e) { return -1; } finally { }', -1),
    ("", 'return " Ab ".trim().toLowerCase(Locale.ROOT).replace("a", "c").concat("d").toUpperCase();', "CBD"),
    ("", 'return "" + "ab".startsWith("a") + "ab".endsWith("a") + "ab".indexOf("b") + " ".isBlank() + "Ab".equalsIgnoreCase("aB");', "truefalse1truetrue"),
    ("", 'var p = Pattern.compile("b+", Pattern.CASE_INSENSITIVE); return "" + p.matcher("aB").find() + p.matcher("aB").matches() + "bb".matches("b");', "truefalsefalse"),
    ("", 'var m = Map.of("a", 1); return m.getOrDefault("a", 0) + m.getOrDefault("b", 5) + "" + m.get("b") + m.containsKey("a");', "6nulltrue"),
    ("", 'var m = new LinkedHashMap<String, Integer>(16); m.put("a", 1); m.putAll(Map.ofEntries(Map.entry("b", 2))); String s = ""; for (var e : m.entrySet()) s += e.getKey() + e.getValue(); return s;', "a1b2"),
    ("", 'var seen = new ArrayList<String>(); Map.of("a", 1).forEach((k, v) -> seen.add(k + v)); return seen.get(0);', "a1"),
    ("", "var s = new HashSet<>(List.of(1, 1, 2)); s.add(2); return s.size();", 2),
    ("", 'return Stream.of("a", "bb", "cc").filter(s -> s.length() > 1).map(String::toUpperCase).findFirst().orElse("");', "BB"),
    ("", "return List.of(1, 2, 3).stream().filter(n -> n > 1).collect(Collectors.toList()).size();", 2),
    ("", 'var w = List.of("a", "b"); return "" + w.stream().anyMatch("cb"::contains) + w.stream().allMatch(String::isEmpty) + w.stream().noneMatch(String::isEmpty);', "truefalsetrue"),
    ("", 'return Optional.of("a").map(s -> (String) null).or(() -> Optional.of("b")).filter(String::isEmpty).orElseGet(() -> "c");', "c"),
    ("", "try { return Optional.empty().orElseThrow(IllegalStateException::new); } catch (IllegalStateException e) { return 1; }", 1),
    ("", "Function<Integer, Integer> twice = n -> { return n * 2; }; Supplier<Integer> one = () -> 1; return twice.apply(one.get()) + Math.max(1, 2);", 4),
    (SIZE, 'return Size.S.cost() + "" + Size.L.cost() + Size.valueOf("L").n + Size.values().length + Size.L.name() + Size.L.ordinal();', "2092L1"),
    (SIZE, "return switch (Size.L) { case S -> 1; case L -> 2; };", 2),
    ("record P(int x, int y) { P { x *= 2; } P(int x) { this(x, 1); } int sum() { return x() + y; } }", "return new P(3).sum() + Stream.of(new P(1, 0)).map(P::x).findFirst().get();", 9),
    ("record P(int x) {}", "return new P(1).equals(new P(1));", True),
    ("static class B { int n = 1; { n += 1; } B(int m) { n += m; } int n() { return n; } } static class C extends B { C() { this(3); } C(int m) { super(m); } int n() { return super.n() * 2; } }", "return new C().n();", 10),
    ("static class B { int f() { return 1; } } static class C extends B { int f(int a) { return 2; } int f(String a) { return 3; } }", 'var c = new C(); return "" + c.f() + c.f(0) + c.f("");', "123"),
    ("static class B { int n = 1; B() { set(); } void set() { n = 2; } } static class C extends B { void set() {} }", "return new C().n;", 1),
    ("interface I { int N = 2; default int f() { return N; } } static class C implements I {}", "return new C().f();", 2),
    ('static final Map<String, Integer> M = new HashMap<>(); static int n; static { M.put("a", 1); n = 2; }', 'return M.get("a") + n;', 3),
    ("static int count(int... all) { return all.length; }", "return count() + count(1, 2);", 2),
]  # fmt: skip


def result_of(members, body):
    text = f"{IMPORTS} class Main {{ {members} static Object run() {{ {body} }} }}"
    space = workspace({"Main.java": text})
    machine, cls = Machine(space, 100_000), space.modules()[0].body[-1]
    assert isinstance(cls, Class)
    machine.at = cls.span
    try:
        run = machine.attribute(machine.class_value(cls), "run")
        value = machine.joining(lambda *_: machine.call(run, []), None, machine.assumed)
    except Thrown:
        return "thrown"
    return value.value if isinstance(value, Known) else "unknown"


@pytest.mark.parametrize(("members", "body", "expected"), PROGRAMS)
def test_paths_give_what_the_jvm_gives(members, body, expected):
    assert result_of(members, body) == expected


@pytest.mark.parametrize(
    ("members", "body"),
    [
        ("", "double d = 1; return d / 2;"),
        ("", "return 30 * 24 * 60 * 60 * 1000;"),
        ("", "return 'a' + 1;"),
        ("", "return (int) 2.5;"),
        ("", 'String s = "A".toLowerCase(); return s == "a";'),
        ("", "return Arrays.asList(new Integer[] {1, 2}).size();"),
        ("", "var l = new ArrayList<>(List.of(1, 2)); l.add(0, 3); return l.get(0);"),
        ("", "var l = new ArrayList<>(List.of(1, 0)); l.remove(0); return l.get(0);"),
        ("", 'var m = Pattern.compile("a").matcher("a"); m.find(); return m.find();'),
        ("", "var l = new ArrayList<>(); new Runnable() { public void run() { l.add(1); } }.run(); return l.size();"),
        ("", "var l = new ArrayList<>(); Stream.of(1, 2).map(n -> l.add(n)).count(); l.add(unseen()); return l.get(2);"),
        ("static int count(int... all) { return all.length; }", "return count(new int[] {1, 2});"),
        ("static class C { int n = 1; class D { int n = 2; int f() { return C.this.n; } } int g() { return new D().f(); } }", "return new C().g();"),
        ("static class C { int n; }", "return new C().n;"),
        ('static class C { @Value("${n}") int n = 1; }', "return new C().n;"),
        ("@AllArgsConstructor static class C { int n; C() { n = 1; } }", "return new C(2).n;"),
    ],
)  # fmt: skip
def test_what_is_not_modelled_is_opaque(members, body):
    assert result_of(members, body) == "unknown"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('class A { String level(String s) { switch (s) { default: case "bb": return "low"; case "aa": return "high"; } } }', "pass"),
        ('class A { String level(String s) { String r; switch (s) { default: r = "low"; case "aa": r = "high"; } return r; } }', "fail"),
        ('class A { enum K { A, B } String level(K k) { return switch (k) { case A -> "high"; default -> "low"; }; } }', "pass"),
        ('class A { static class In { String level(String s) { return s.equals("aa") ? "high" : "low"; } } }', "pass"),
        ('class A { String low() { return "low"; } String level(String s) { String low = low(); return s.equals("aa") ? "high" : low; } }', "pass"),
        ('class A { String d; A() { this("low"); } A(String d) { this.d = d; } static A a = new A(); String level(String s) { return s.equals("aa") ? "high" : d; } }', "pass"),
        ('class A { @Value("${d}") String d = "low"; String level(String s) { return s.equals("aa") ? "high" : d; } }', "undecided"),
        ('@RequiredArgsConstructor @Slf4j class A { final Repo r; String level(String s) { log.info(s); return s.equals("aa") ? "high" : "low"; } }', "pass"),
        ('record T(boolean urgent) {} class A { String level(T t) { return t.urgent() ? "high" : "low"; } }', "pass"),
        ('class T { boolean urgent; boolean isUrgent() { return urgent; } } class A { String level(T t) { return t.isUrgent() ? "high" : "low"; } }', "pass"),
        ('enum K { HIGH, LOW; static K level(String s) { for (K k : values()) if (s.contains(k.name())) return k; return LOW; } }', "pass"),
        ('class A { String level(String s) { try (var r = open()) { if (s.equals("aa")) return "high"; } return "low"; } }', "pass"),
        ('static String level(String s) {\n  if (s.contains("aa")) return "high";\n  return "low";\n}', "pass"),
        ('String level(String s) {\n  switch (s) {\n    case "aa": return "high";\n    // ... other cases\n  }\n  return "low";\n}', "undecided"),
    ],
)  # fmt: skip
def test_the_result_for_an_unmatched_input(text, expected):
    files = {"answer.md": f"```java\n{text}\n```"}
    assert verdict("fallback: {of: level, one_of: low}", files) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("switch (n) { case 1: check(); break; default: check(); } save();", "pass"),
        ("switch (n) { case 1 -> check(); default -> log(); } save();", "fail"),
        ("switch (n) { case 1: log(); default: check(); } save();", "pass"),
        ("switch (n) { default: if (n > 1) break; check(); } save();", "fail"),
        ("for (int i = 0; i < n; save()) { check(); }", "pass"),
        ("synchronized (this) { check(); } save();", "pass"),
        ("try (var lock = check()) { save(); }", "pass"),
        ("assert check(); save();", "undecided"),
    ],
)
def test_the_order_of_calls(body, expected):
    files = {"A.java": f"class A {{ void run(int n) {{ {body} }} }}"}
    assert verdict("before: {first: check, then: save}", files) == expected

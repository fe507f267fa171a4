# ruff: noqa: E501
import pytest

from rubric_static.analysis.paths.machine import Machine
from rubric_static.analysis.values import Known, Undefined
from tests.support import verdict, workspace


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("const n = 2 * 4; f({ size: n });", "pass"),
        ("const size = 8.0; f(url, { size });", "pass"),
        ("const usual = { size: 8 } as const; f({ ...usual, more: 1 });", "pass"),
        ("const usual = { size: 0x8 } satisfies Options; f(usual!);", "pass"),
        ("f({ ...given, size: 8 });", "pass"),
        ("f({ size: 8, ...given });", "undecided"),
        ("f({ size: 8, [key]: 9 });", "undecided"),
        ("f({ size: 9 });", "fail"),
        ("f(`/a/${id}`, {});", "undecided"),
        ("f(options);", "undecided"),
        ("function f(options) {} f(given);", "undecided"),
        ("function f({ size = 8 }) {} f({});", "undecided"),
        ("function f({ size }) {} f({});", "fail"),
        ("const { a: { size = 8 } } = { a: {} }; f({ size });", "pass"),
        ("const [, size] = [9, 8]; f({ size });", "pass"),
        ("function g({ size }) { f({ size }); } g({ size: 8 });", "pass"),
        ("const api = { g(size = 8) { f({ size }); } }; api.g(9);", "fail"),
        ("const o = { size: 8 }; o.size = 9; f(o);", "undecided"),
        ("const o = { size: 8 }; Object.assign(o, given); f(o);", "undecided"),
        ("f({ size: process.env.SIZE ?? 8 });", "undecided"),
        ("f({ size: null ?? 8 });", "pass"),
        ("f({ size: '4' * 2 });", "undecided"),
        ("enum Size { Small = 8 } f({ size: Size.Small });", "pass"),
        ("class A { static readonly N = 8; go() { f({ size: A.N }); } }", "pass"),
        ("class A { private n = 8; go() { f({ size: this.n }); } }", "pass"),
        ("class A { n = 9; go() { on(function () { f({ size: this.n }); }); } }", "undecided"),
        ("const size = 8; { const size = 9; } f({ size });", "pass"),
        ("function g() { var size = 8; f({ size }); var size = 9; }", "pass"),
        ("const o = { size: 8 }; function m(x) { x.size = 9; } m(o); f(o);", "undecided"),
        ("const c = { o: { size: 9 } }; const { o } = c; o.size = 8; f(c.o);", "undecided"),
        ("const o = {}; const both = Object.assign(o, given); f(o);", "undecided"),
        ("class A { o = {}; a() { this.o.size = 8; } b() { f(this.o); } }", "undecided"),
        ("const o = { size: 8 }; other.size = 9; f(o);", "pass"),
        ("const o = { g(size) { f({ size }); }, h() { this.g(8); } }; o.g(9);", "undecided"),
        ("on('a', function g(size = 9) { f({ size }); });", "undecided"),
        ("function g(size) { f({ size }); } g(9); g.call(null, 8);", "undecided"),
        ("function g(size) { f({ size }); } g(9); module.exports = { g };", "fail"),
        ("function* g() { return 8; } f({ size: g() });", "undecided"),
        (
            "function g(n) { switch (n) { case 1: if (a) break; return 9; } return 8; } f({ size: g(1) });",
            "undecided",
        ),
        ("class A { static n = 9; static s() { this.n = 8; } } f({ size: A.n });", "undecided"),
        ("class A { @Input() n = 9; g() { f({ size: this.n }); } }", "undecided"),
        (
            "class A { n = 9; constructor(o) { Object.assign(this, o); } g() { f({ size: this.n }); } }",
            "undecided",
        ),
        ("f({ size: 1 << 35 });", "undecided"),
        ("new f({ size: 8 });", "pass"),
    ],
)
def test_an_object_literal_gives_named_arguments(text, expected):
    assert verdict("call: {name: f, args: {size: 8}}", {"a.ts": text}) == expected


@pytest.mark.parametrize(
    ("check", "text", "expected"),
    [
        (
            "call: {name: f, args: {0: POST}}",
            "import { Method } from 'kit'; f(Method.Create);",
            "undecided",
        ),
        ("call: {name: f, args: {0: Mode.On}}", "import { Mode } from 'kit'; f(Mode.Off);", "fail"),
        ("call: {name: f, args: {0: {glob: '/v2/*'}}}", "const v = 2; f(`/v${v}/\\x61`);", "pass"),
        (
            "call: {name: Button, args: {kind: main, wide: true}}",
            "<Button kind='main' wide>Go</Button>",
            "pass",
        ),
        (
            "call: {name: f, args: {0: ADMIN}}",
            "type Role = 'ADMIN' | 'USER'; function g(r: Role) { f(r); }",
            "undecided",
        ),
        (
            "call: {name: f, args: {0: ADMIN}}",
            "enum Role { Admin = 'ADMIN' } f(Role.Admin);",
            "pass",
        ),
        ("call: 'use*'", "function useA() { const go = () => 1; go(); }", "fail"),
        ("assignment: go", "const go = () => 1;", "undecided"),
        ("assignment: fs", "const fs = require('fs');", "undecided"),
        ("call: Header", "<a href='?a=1&b=2'>\n  {n}...\n  Code \u2014 A & Mono\n</a>", "fail"),
        ("call: select", "<select value={a} />", "fail"),
        (
            "call: {name: f, args: {signal: '*'}, parameters: [url, options]}",
            "f(url, given);",
            "undecided",
        ),
        (
            "call: {name: f, args: {signal: '*'}, parameters: [url, options]}",
            "f(url, { a });",
            "fail",
        ),
        ("assignment: {name: LIMIT, max: 10}", "export const LIMIT: number = 1_0;", "pass"),
        (
            "assignment: {name: style.color, value: red}",
            "const { style } = box; style.color = 'red';",
            "pass",
        ),
        ("call: {name: get, args: {0: 1}}", "await api.get<User>(1);", "pass"),
        ("call: b.c", "a && b!.c();", "pass"),
        ("call: sql", "sql<Row[]>`select 1`;", "pass"),
        ("call: after", "switch (a) { case 1: if (b) break; default: c(); } after();", "pass"),
        ("call: never", "function a() { return; never(); }", "fail"),
        ("call: hoisted", "function a() { return b(); function b() { hoisted(); } }", "pass"),
    ],
)
def test_code(check, text, expected):
    assert verdict(check, {"a.tsx": text}) == expected


def result_of(program):
    space = workspace({"a.ts": program})
    [module] = space.modules()
    machine = Machine(space, 100_000)
    value = machine.forced(machine.load(module).fields["r"])
    if isinstance(value, Undefined):
        return "undefined"
    return value.value if isinstance(value, Known) else "unknown"


PICK = "function pick(a) { let s = ''; switch (a) { case 1: case 2: s += 'a'; default: s += 'b'; case 3: { s += 'c'; break; } case 4: s += 'd'; } return s; }"


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (f"{PICK} const r = [2, 3, 4, 5].map(pick).join('|');", "abc|c|d|bc"),
        ("let r = 0; for (let i = 0; i < 4; i++) { if (i === 1) continue; r += i; }", 5),
        ("let r = 0; do { r++; } while (r < 0);", 1),
        ("let r = ''; for (const [k, v] of new Map([['a', 1]])) r += k + v;", "a1"),
        ("let r = ''; for (const k in { a: 1, b: 2 }) r += k;", "ab"),
        ("let r = ''; for (const k in ['a']) r += k;", "unknown"),
        ("const r = f(); function f() { return 1; }", 1),
        (
            "let r = ''; try { throw new RangeError('a'); } catch (e) { r += e instanceof Error; } finally { r += '!'; }",
            "true!",
        ),
        ("const a = null; const r = a?.b.c?.[0] ?? a?.() ?? 'none';", "none"),
        ("const r = (0 || '' || 'a') + (0 ?? 1) + ([] ? 'y' : 'n');", "a0y"),
        (
            "const r = `${1 / 2} ${4 / 2} ${null == undefined} ${null === undefined}`;",
            "0.5 2 true false",
        ),
        ("let a = 1, r = 2; [a, r] = [r, a];", 1),
        ("const { a = 1, b = 2 } = { a: null }; const r = `${a}${b}`;", "null2"),
        ("let r; r ??= 1; r ||= 2; r &&= 3;", 3),
        ("const r = (() => { 1; })();", "undefined"),
        ("const r = await (async () => 1)();", 1),
        ("const r = ['a'].map((a, i) => i)[0];", "unknown"),
        ("const r = +'1' + 1;", "unknown"),
        ("const r = typeof 'a' + typeof 1 + typeof undefined;", "stringnumberundefined"),
        (
            "class A { constructor(protected n: number) {} } class B extends A { constructor() { super(2); } get twice() { return this.n * 2; } } const r = new B().twice;",
            4,
        ),
        ("const o = { n: 1, next() { return this.n + 1; } }; const r = o.next();", 2),
        ("enum E { A, B, C = 'c' } const r = `${E.B}${E.C}${E.C === 'c'}`;", "1ctrue"),
        ("const K = { a: 1 } as const; type K = keyof typeof K; const r = K.a;", 1),
        ("const r = /^a\\d/i.test(' A1 '.trim());", True),
        ("const r = 1 == '1';", "unknown"),
        ("const r = -7 % 3;", -1),
        ("const r = [1][-1];", "undefined"),
        ("const r = { 404: 'gone' }[404];", "gone"),
        ("const o = {}; o.a = 2; const r = o['a'];", 2),
        ("function f(a = 3, b) { return `${a} ${b}`; } const r = f(undefined);", "3 undefined"),
        ("const r = /a/g.test('a');", "unknown"),
    ],
)
def test_paths_follow_the_language(program, expected):
    assert result_of(program) == expected

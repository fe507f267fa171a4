# ruff: noqa: E501
import pytest

from tests.support import verdict


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("app.post('/', async (q) => { await check(q); await save(q); });", "pass"),
        ("app.post('/', (q) => { save(q); check(q); });", "fail"),
        ("function g() { check().then(() => save()); }", "pass"),
        ("function g() { check(); on({ done() { save(); } }); }", "pass"),
        ("function g(a) { if (a) check(); else process.exit(1); save(); }", "pass"),
        ("function g(a) { switch (a) { case 1: check(); break; default: } save(); }", "fail"),
        ("function g(a) { switch (a) { case 1: log(); default: check(); } save(); }", "pass"),
        ("function g(a) { switch (a) {} save(); }", "fail"),
        ("function g() { try { check(); } finally { close(); } save(); }", "pass"),
        ("function h() { save(); } app.post('/', check, h);", "undecided"),
        ("app.use(() => check()); app.post('/', () => save());", "undecided"),
        ("function g() { check(); const h = () => save(); on(h); }", "undecided"),
        ("function g(all) { all.forEach(check); save(); }", "undecided"),
        ("function g(a) { a ||= check(); save(); }", "undecided"),
        ("function g(a) { a?.b(check()); save(); }", "undecided"),
        ("function g(a) { save((a = check())); }", "undecided"),
        ("function g() { (function start() { check(); })(); save(); }", "undecided"),
        ("class A { constructor() { check(); } g() { save(); } }", "undecided"),
    ],
)
def test_order(text, expected):
    assert verdict("before: {first: check, then: save}", {"a.ts": text}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "const g = async ({ role = 'guest' } = {}) => (role === 'root' ? 'allow' : 'deny');",
            "pass",
        ),
        ("exports.g = (u) => (['root'].indexOf(u?.name) !== -1 ? 'allow' : 'deny');", "pass"),
        ("const rules = { g(u) { return u in { root: 1 } ? 'deny' : 'allow'; } };", "fail"),
        (
            "function g(u) { if (typeof u !== 'string') throw new Error(); return u === 'root' ? 'allow' : 'deny'; }",
            "pass",
        ),
        (
            "function g(u) { if (!Array.isArray(u)) throw new Error(); return u.includes('root') ? 'allow' : 'deny'; }",
            "pass",
        ),
        (
            "function g(u) { switch (true) { case u.startsWith('root'): return 'allow'; default: return 'deny'; } }",
            "pass",
        ),
        ("function g(u) { if (u === 'root') return 'allow'; }", "fail"),
        (
            "class G { #ok = new Set(['root']); g(u) { return this.#ok.has(u) ? 'allow' : 'deny'; } }",
            "pass",
        ),
        (
            "class A { set v(x) { this.r = x; } } function g(u) { const a = new A(); a.v = 'deny'; return a.r; }",
            "pass",
        ),
        ("import T from './table.js'; const g = (u) => T[u] || 'deny';", "pass"),
        ("import { D } from '@/table'; const g = (u) => (u === 'root' ? 'deny' : D);", "undecided"),
        (
            "function g(u) { const a = []; a.length = 1; return a.length ? 'deny' : 'allow'; }",
            "undecided",
        ),
        (
            "function g(u) { return 0 in [5] || [[1]].includes([1]) ? 'deny' : 'allow'; }",
            "undecided",
        ),
    ],
)
def test_fallback(text, expected):
    table = "export const D = 'allow'; export default { root: 'allow' };"
    files = {"a.ts": text, "table.js": table}
    assert verdict("fallback: {of: g, one_of: deny}", files) == expected

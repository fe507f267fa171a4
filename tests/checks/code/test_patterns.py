"""The kind `code`: patterns that are written as code."""

import pickle

import pytest

from rubric_static import RubricStaticError
from rubric_static.languages.patterns.trees import PATTERN_LANGUAGES
from rubric_static.rubric.check_file import compile_check
from tests.support import result, verdict

EXTENSIONS = {"python": "py", "typescript": "ts", "javascript": "js", "kotlin": "kt", "rust": "rs"}
SAMPLES = {
    "bash": ("curl $URL", "curl example.org"),
    "c": ("free($P)", "void f() { int x = 0; free(p); }"),
    "cpp": ("std::move($X)", "void f() { g(std::move(p)); }"),
    "csharp": ("Console.WriteLine($X)", "class A { void F() { Console.WriteLine(1); } }"),
    "css": ("color: $C", "a { margin: 0; color: red; }"),
    "dart": ("print($X)", "void main() { print(1); }"),
    "elixir": ("IO.puts($X)", "IO.puts(name)"),
    "go": ("fmt.Println($X)", "package a\nfunc f() { fmt.Println(1) }"),
    "haskell": ("f x = $Y", "f x = x + 1\n"),
    "hcl": ("region = $R", 'provider "aws" {\n  region = "eu"\n}\n'),
    "html": ("<b>$X</b>", "<p><b>hi</b></p>"),
    "java": ("pool.submit($JOB)", "class A { void f() { pool.submit(job); } }"),
    "javascript": ("fetch($URL)", "await fetch(url)"),
    "json": ('"type": "$V"', '{"a": 1, "type": "module"}'),
    "kotlin": ("delay($MS)", "suspend fun f() { delay(5) }"),
    "lua": ("print($X)", "print(1)"),
    "markdown": ("# $TITLE", "# Notes\n"),
    "nix": ("import $P", "import ./a.nix"),
    "php": ("strlen($X)", "<?php echo strlen($name);"),
    "python": ("open($PATH)", "with open(p) as f: pass"),
    "ruby": ("puts($X)", "puts(1)"),
    "rust": ("$X.unwrap()", "fn f() { let a = b.unwrap(); }"),
    "scala": ("println($X)", "object A { def f() = println(1) }"),
    "solidity": ("require($X)", "contract A { function f() public { require(ok); } }"),
    "swift": ("print($X)", "func f() { print(1) }"),
    "tsx": ("<Button $$$ />", "const a = <Button kind='x' />;"),
    "typescript": ("$X as any", "const a = b as any;"),
    "yaml": ("uses: $ACTION", "steps:\n  - uses: checkout\n"),
    "zig": ("alloc($N)", "fn f() void { _ = alloc(1); }"),
}


def outcome(language, pattern, text, **options):
    check = {"code": {"pattern": pattern, "language": language, **options}}
    return result(check, {f"a.{EXTENSIONS.get(language, language)}": text})


def java(body):
    return f"class A {{ void f() {{ {body} }} }}"


@pytest.mark.parametrize("language", sorted(PATTERN_LANGUAGES))
def test_every_language_finds_a_pattern(language):
    found = outcome(language, *SAMPLES[language])
    assert found.verdict == "pass", found.reason


@pytest.mark.parametrize(
    ("language", "pattern", "text"),
    [
        ("typescript", "require('fs')", 'const fs = require("fs");'),
        ("typescript", "import $X from 'zod'", 'import { z } from "zod";'),
        ("typescript", "const $A = $B", "const a: number = 1;"),
        ("typescript", "function $F($$$) { $$$ }", "async function f<T>(a: T): Promise<T> {}"),
        ("typescript", "useState($X)", "const [a] = useState<number>(0);"),
        ("typescript", "class $C { $$$ }", "export class A extends B { x = 1 }"),
        ("typescript", "catch ($E) {}", "try { f() } catch (e) { /* fine */ }"),
        ("typescript", "@Injectable()", "@Injectable()\nclass A {}"),
        ("typescript", "strict: true", "f({ a: 1, strict: true })"),
        ("typescript", "ngOnInit() { $$$ }", "class A { public ngOnInit(): void { f() } }"),
        ("typescript", "$$('a')", "$$('a')"),
        ("typescript", "f($X)", "const s = 'é😀'; f(s)"),
        ("java", "@Test void $F() { $$$ }", "class A { @Test public void a() throws E { b(); } }"),
        ("java", "int $X = $V;", "class A { private static final int N = 8; }"),
        ("java", "catch ($T $E) {}", java("try { a(); } catch (Exception e) {}")),
        ("java", "@Transactional", "class A { @Transactional void f() {} }"),
        ("java", "Thread.sleep(1000)", java("Thread.sleep(1_000L);")),
        ("java", "class $C implements Runnable { $$$ }", "public class A implements Runnable {}"),
        ("python", "wait(5)", "FIVE = 2 + 3\nwait(FIVE)"),
        ("python", "def $F($$$): $$$", "def f(a) -> int:\n  return 1"),
        ("python", "except: $$$", "try:\n  f()\nexcept:\n  pass"),
        ("python", "run($$$, shell=True)", "run(cmd, shell=True)"),
        ("python", "shell=True", "run(cmd, shell=True)"),
        ("typescript", "$X: any", "function f(a: any) {}"),
        ("typescript", "f({ $$$, signal: $S, $$$ })", "f({ signal: s })"),
        ("tsx", "alt=$TEXT", "const a = <img src='x' alt='y' />"),
        ("kotlin", "$X!!", "val a = b!!"),
    ],
)
def test_matches(language, pattern, text):
    found = outcome(language, pattern, text)
    assert found.verdict == "pass", found.reason


@pytest.mark.parametrize(
    ("language", "pattern", "text"),
    [
        ("typescript", "eval($X)", "// eval(x)\nconst s = 'eval(x)';"),
        ("typescript", "wait(5)", "import { wait } from './time';\nwait(3);"),
        ("typescript", "$X as any", "const a = b as string;"),
        ("typescript", "$X == null", "a == b; c === null"),
        ("typescript", "var $X = $Y", "let a = 1;"),
        ("typescript", "try { $$$ } catch ($E) {}", "try { f() } catch (e) { g(e) }"),
        ("java", "new Pool(8)", "import a.Pool;\n" + java("Pool p = new Pool(16);")),
        ("java", "Thread.sleep($N)", java("TimeUnit.SECONDS.sleep(1);")),
        ("python", "requests.get($U)", "import requests, httpx\nhttpx.get(u)\nrequests.post(u)"),
        ("python", "requests.get($U)", "name = row.get('name')"),
        ("python", "db.close()", "def stop(db):\n  return\n  db.close()"),
        ("python", "copy($A, $A)", "copy(a, b)"),
    ],
)
def test_is_proven_absent(language, pattern, text):
    found = outcome(language, pattern, text)
    assert found.verdict == "fail", found.reason


@pytest.mark.parametrize(
    ("language", "pattern", "text"),
    [
        ("typescript", "exec($X)", "import { exec as run } from 'child_process';\nrun(c);"),
        ("typescript", "execa($X)", "import run from 'execa';\nrun(c);"),
        ("typescript", "console.log($X)", "console['log'](a)"),
        ("typescript", "console.log($X)", "items.forEach(console.log)"),
        ("typescript", "console.log($X)", "console.log(a, b)"),
        ("typescript", "f({a: 1, b: 2})", "f({b: 2, a: 1})"),
        ("typescript", "$X == null", "null == a"),
        ("typescript", "try { $$$ } catch ($E) {}", "try { f() } catch {}"),
        ("typescript", "import $X from 'lodash'", "const _ = require('lodash');"),
        ("typescript", "function save($$$) { $$$ }", "const save = () => {};"),
        ("typescript", "wait(5)", "wait(delay())"),
        ("typescript", "if ($C) { $$$ }", "if (a) b()"),
        ("typescript", "async function $F($$$) { $$$ }", "const f = async () => {}"),
        ("typescript", "fetch($X)", "const a = fetch((("),
        ("java", "pool.submit($J)", java("this.pool.submit(job);")),
        ("java", "pool.submit($J)", java("executor.submit(job);")),
        ("java", "Thread.sleep($N)", "import static java.lang.Thread.sleep;" + java("sleep(1);")),
        ("python", "os.path.join($$$)", "from os.path import join\njoin(a, b)"),
        ("python", "time.sleep($N)", "from time import sleep as nap\nnap(1)"),
        ("python", "wait(timeout=5)", "wait(5)"),
        ("python", "copy($A, $A)", "b = a\ncopy(a, b)"),
        ("rust", "$X.unwrap()", 'fn f() { println!("{}", a.unwrap()); }'),
    ],
)
def test_abstains_on_the_same_thing_in_other_words(language, pattern, text):
    found = outcome(language, pattern, text)
    assert found.verdict == "undecided", found.reason


@pytest.mark.parametrize(
    ("language", "pattern", "where", "text", "expected"),
    [
        ("python", "f($N)", {"N": {"max": 8}}, "A = 4\nf((A * 4))", "fail"),
        ("python", "f($N)", {"$N": {"max": 8}}, "f(8 if quick else 9)", "undecided"),
        ("python", "f($N)", {"N": {"max": 8}}, "f(size=9)", "undecided"),
        ("kotlin", "f($N)", {"N": {"max": 8}}, "const val A = 4\nval b = f(A)", "pass"),
        ("rust", "f($N)", {"N": {"min": 0}}, "fn g() { f(-1); }", "fail"),
        ("rust", "f($N)", {"N": {"max": 8}}, "const A: u8 = 4;\nfn g() { f(A); }", "undecided"),
        ("typescript", "f($U)", {"U": {"glob": "https://*"}}, "f(`https://a`)", "pass"),
        ("typescript", "f($U)", {"U": {"glob": "https://*"}}, "f(`${scheme}://a`)", "undecided"),
        ("typescript", "app.$M($$$)", {"M": ["get", "put"]}, "app.post('/a', h)", "fail"),
        ("typescript", "f($A)", {"A": {"written": "^req\\."}}, "f(req.body)", "pass"),
        ("java", "void $F() {$$$}", {"F": {"matches": "^test"}}, "void testA() {}", "pass"),
    ],
)
def test_where(language, pattern, where, text, expected):
    found = outcome(language, pattern, text, where=where)
    assert found.verdict == expected, found.reason


LOOP = {"inside": "for (const $I of $L) { $$$ }"}
UNLOCK = {"has": "$L.unlock()"}
LOCKED = "function $F($L) { $$$ }"


@pytest.mark.parametrize(
    ("pattern", "options", "text", "expected"),
    [
        ("save($I)", LOOP, "for (const a of all) { if (a) save(a); }", "pass"),
        ("save($I)", LOOP, "for (const a of all) { save(b); }", "fail"),
        ("save($I)", LOOP, "for (const a of all) { show(a); }\nsave(a);", "fail"),
        ("save($I)", LOOP, "function g(a) { save(a) }\nfor (const a of b) { g(a) }", "undecided"),
        ("save()", {"inside": "db.atomic($$$)"}, "this.db.atomic(() => { save() })", "undecided"),
        (LOCKED, UNLOCK, "function f(m) { try { g() } finally { m.unlock() } }", "pass"),
        (LOCKED, UNLOCK, "function f(m: Mutex) { m.unlock() }", "pass"),
        (LOCKED, UNLOCK, "function f(m) { const n = m;\nn.unlock() }", "undecided"),
        (LOCKED, UNLOCK, "function f(m) { other.unlock() }", "fail"),
        (LOCKED, UNLOCK, "function f(m) { m.unlock(true) }", "undecided"),
        (LOCKED, UNLOCK, "function f(m) {\n  // rest omitted\n}", "undecided"),
        (LOCKED, UNLOCK, "function f(m) { end() }\nconst end = () => { m.unlock() }", "undecided"),
        ("get($$$)", {"has": "signal: $S"}, "const o = { signal: s };\nget(u, o)", "undecided"),
        ("f($N)", {"count": {"min": 2, "max": 2}}, "f(f(1))", "pass"),
        ("f($N)", {"count": {"max": 1}}, "f(f(1, 2))", "undecided"),
        ("f($N)", {"where": {"N": 1}, "every": True}, "f(1); f(2)", "fail"),
        ("f('a', $N)", {"where": {"N": 1}, "every": True}, "f('a', 1); f('b', 2)", "pass"),
        ("f($N)", {"files": "b.ts"}, "f(1)", "fail"),
    ],
)
def test_options(pattern, options, text, expected):
    found = outcome("typescript", pattern, text, **options)
    assert found.verdict == expected, found.reason


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.ts": "f()"}, "pass"),
        ({"a.ts": "f()", "b.jsx": "alert(<b/>)"}, "fail"),
        ({"a.ts": "f()", "b.vue": "<script>alert(1)</script>"}, "undecided"),
        ({"a.ts": "f()", "b.html": "<script>alert(1)</script>"}, "undecided"),
        ({"a.py": "f()"}, "undecided"),
        ({"a.md": "```ts\nf() // no alert\n```"}, "pass"),
        ({"a.md": "Then call alert.\n```ts\nf()\n```"}, "undecided"),
        ({"a.md": "```ts\nfunction f() { ... }\n```"}, "undecided"),
    ],
)
def test_a_ban_needs_all_the_code_to_be_read(files, expected):
    assert verdict("not: {code: {pattern: 'alert($X)', language: ts}}", files) == expected


def test_nested_templates_that_abort_the_grammar_leave_it_undecided():
    found = outcome("kotlin", "f($X)", "val a = " + '"${ /*}*/ ' * 1500 + "f(1)")
    assert found.verdict == "undecided"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"pattern": "f($X", "language": "java"}, "does not parse"),
        ({"pattern": "a(); b();", "language": "java"}, "one expression"),
        ({"pattern": "def (", "language": "python"}, "does not parse"),
        ({"pattern": " ", "language": "python"}, "does not parse"),
        ({"pattern": "$X", "language": "go"}, "match anything"),
        ({"pattern": "f()", "language": "go", "has": "if {"}, "does not parse"),
        ({"pattern": "f()", "language": "cobol"}, "cannot be written in it"),
        ({"pattern": "f()", "language": "sql"}, "cannot be written in it"),
        ({"pattern": "f($N)", "language": "go", "where": {"M": 1}}, "in no pattern"),
    ],
)
def test_a_mistake_is_an_error_when_the_file_loads(options, words, capfd):
    with pytest.raises(RubricStaticError, match=words):
        compile_check({"code": options})
    assert capfd.readouterr().err == ""


def test_a_check_can_be_sent_to_another_process():
    check = compile_check({"code": {"pattern": "f($N)", "language": "go", "where": {"N": 1}}})
    assert pickle.loads(pickle.dumps(check)) == check


@pytest.mark.parametrize(
    ("pattern", "where", "expected"),
    [
        ("void $F($$$, @Valid $T $P, $$$) { $$$ }", {"P": "order"}, "pass"),
        ("void $F($$$, int $P, $$$) { $$$ }", {"P": "id"}, "pass"),
        ("void $F($$$, String $P) { $$$ }", {"P": "note"}, "pass"),
        ("void $F($$$, Clock $P, $$$) { $$$ }", {}, "fail"),
        ("@Retry($$$, most = $N, $$$)", {"N": 3}, "pass"),
        ("@Retry($$$, most = $N, $$$)", {"N": 9}, "fail"),
        ("@Retry($$$, delay = 1, $$$)", {}, "pass"),
        ("@Retry($$$, jitter = $N)", {"N": 2}, "pass"),
        ("@Retry($$$, other = $N, $$$)", {}, "undecided"),
    ],
)
def test_any_number_in_a_java_list(pattern, where, expected):
    method = "void f(int id, @Valid Order order, String note) {}"
    text = f"class A {{ @Retry(delay = 1, most = 3, jitter = 2) {method} }}"
    assert outcome("java", pattern, text, where=where).verdict == expected

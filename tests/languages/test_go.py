# ruff: noqa: E501
import pytest

from rubric_static.facts import code
from tests.support import verdict, workspace

SERVER = """
package api

import (
    "fmt"
    "net/http"
    yml "gopkg.in/yaml.v3"
    "github.com/redis/go-redis/v9"
    _ "github.com/lib/pq"
    "example.com/shop/internal/store"
)

type Reader interface {
    fmt.Stringer
    Read(n int) error
}

type Base struct{ ID int }

type Server struct {
    *Base
    db         *store.DB
    Host, Port string `json:"é"`
}

type Level int

const Limit = 8

func New(host, port string, rest ...int) *Server {
    client := &http.Client{Timeout: 5}
    client.Do(nil)
    redis.NewClient(nil)
    yml.Marshal(Map[int](rest))
    return &Server{Host: host}
}

func (s *Server) Start() (int, error) {
    // os.Exit(1)
    defer func() { s.db.Close() }()
    if false {
        never()
    }
    for _, row := range store.Open("a\\n", Limit, -2, 0644).Rows() {
        fmt.Println(row, "os.Exit(1)")
    }
    return 0, nil
    after()
}

func (b Base) describe() {}
"""
FILES = {
    "api/server.go": SERVER,
    "api/stop.go": "package api\nfunc (s *Server) Stop() { s.describe() }",
    "internal/store/db.go": """
        package store
        type DB struct{}
        func Open(name string, size, shift, mode int) *DB { return nil }
        func (d *DB) Close() {}
    """,
}


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("class: {name: Server, fields: [Port, ID, Base], methods: [Start, Stop, describe]}", "pass"),
        ("class: {name: Server, extends: Base, modifiers: public}", "pass"),
        ("class: {name: Reader, form: interface, methods: Read, extends: fmt.Stringer}", "pass"),
        ("class: {name: Server, methods: Restart}", "fail"),
        ("class: Client", "fail"),
        ("function: {name: Server.Start, modifiers: public}", "pass"),
        ("function: {name: describe, modifiers: public}", "fail"),
        ("function: {name: api.New, parameters: [port, rest], returns: Server}", "pass"),
        ("function: Base.Start", "fail"),
        ("import: net/http", "pass"),
        ("import: redis", "pass"),
        ("import: github.com/redis/go-redis", "pass"),
        ("import: gopkg.in/yaml.v3", "pass"),
        ("import: github.com/lib/pq", "pass"),
        ("import: database/sql", "fail"),
        ("call: fmt.Println", "pass"),
        ("call: yaml.Marshal", "pass"),
        ("call: gopkg.in/yaml.v3.Marshal", "pass"),
        ("call: redis.NewClient", "pass"),
        ("call: DB.Close", "pass"),
        ("call: Base.describe", "pass"),
        ("call: Map", "pass"),
        ("call: {name: net/http.Client, args: {Timeout: 5}}", "pass"),
        ('call: {name: store.Open, args: {name: "a\\n", 2: -2}}', "pass"),
        ("call: {name: store.Open, args: {2: 2}}", "fail"),
        ("call: os.Exit", "fail"),
        ("call: log.Println", "fail"),
        # What a first level of support cannot know.
        ("call: {name: store.Open, args: {1: 8}}", "undecided"),
        ("call: {name: store.Open, args: {3: 644}}", "undecided"),
        ("call: never", "undecided"),
        ("call: after", "undecided"),
        ("class: {name: Server, extends: Reader}", "undecided"),
        ("class: {name: Level, form: enum}", "undecided"),
        ("function: {name: Start, returns: error}", "undecided"),
        ("assignment: {name: Limit, value: 9}", "undecided"),
        ("before: {first: Open, then: Println}", "undecided"),
        ("fallback: {of: Start, in: low}", "undecided"),
    ],
)  # fmt: skip
def test_verdict(check, expected):
    assert verdict(check, FILES) == expected


def test_ordinary_code_has_no_gaps():
    assert [(m.damage, m.elisions) for m in workspace(FILES).modules("go")] == [((), ())] * 3


@pytest.mark.parametrize(
    ("check", "text", "expected"),
    [
        ("call: Close", "func f() {\n open()\n ...\n}", "undecided"),
        ("call: open", "func f() {\n open()\n ... and so on\n}", "pass"),
        ("call: Close", "func f() { ... }", "undecided"),
        ("call: Close", "func f() {\n // rest of the handler\n}", "undecided"),
        ("call: Close", 'func f(a ...int) { g("(...)", a...) } // f(...)', "fail"),
        ("call: {name: g, args: {1: 2}}", "g(1, ...)", "undecided"),
        ("call: {name: g, args: {1: 2}}", "g(all...)", "undecided"),
        ("class: {name: A, fields: b}", "type A struct {\n a int\n \u2026\n}", "undecided"),
        ("function: g", "func f() {}\n\n...", "undecided"),
        ("call: Close", "func f() { if x Close( }", "undecided"),
        ("call: Close", "func f(v V) { v.MethodByName(name).Call(nil) }", "undecided"),
        ("call: Close", "func f(c C) { later(c.Close) }", "undecided"),
        ("call: size", "func f(a [size()]int) {}", "undecided"),
        ("call: os.Exit", 'import "os"\nfunc f(os Box) { os.Exit() }', "fail"),
        ("call: os.Exit", 'import . "os"\nfunc f() { Exit(1) }', "pass"),
        ("call: {name: Rule, count: 2}", "var all = []Rule{{Max: 1}, {Max: 2}}", "pass"),
        ("call: rows", "func f() { for i := range rows() { g(i) } }", "pass"),
        ("function: {name: Édit, modifiers: public}", "func Édit() {}", "pass"),
    ],
)
def test_snippet(check, text, expected):
    assert verdict(check, {"answer.md": f"```go\n{text}\n```"}) == expected


def test_a_call_through_an_interface_may_reach_any_type_that_fits():
    text = (
        "type R interface{ Read() }\ntype F struct{}\nfunc (F) Read() {}\nfunc g(r R) { r.Read() }"
    )
    assert verdict("call: R.Read", {"a.go": text}) == "pass"
    assert verdict("call: F.Read", {"a.go": text}) == "undecided"


def test_a_long_chain_is_read_or_refused_quickly():
    [module] = workspace({"a.go": "var x = " + "1+" * 20_000 + "f()"}).modules("go")
    assert [call.name for call in code.walk(*module.body) if isinstance(call, code.Call)] == ["f"]
    assert verdict("call: g", {"a.go": "var x = a" + ".f()" * 10_000}) == "undecided"

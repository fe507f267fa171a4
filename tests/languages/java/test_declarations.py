# ruff: noqa: E501
import time

import pytest

from tests.support import result, verdict, workspace

SHOP = """
package shop;

import static org.mockito.Mockito.*;
import java.sql.*;
import java.util.*;
import org.slf4j.Logger;

@Service("orders")
public sealed class Orders<T> extends IllegalStateException implements Store permits Archive {
    private final Mailer mailer;
    int low, high[];
    static { warm(); }

    Orders(Mailer mailer) { this.mailer = mailer; }

    @Transactional(readOnly = true)
    public <K> Optional<T> find(Orders<T> this, final K key, String... tags) throws SQLException {
        try (Connection link = open()) { link.commit(); }
        catch (SQLException e) { e.printStackTrace(); }
        for (Line line : lines()) line.price();
        if (key instanceof Kind kind) kind.label();
        var random = new Random();
        random.nextInt();
        System.err.println("Thread.sleep(1)");
        List.of().forEach(this.mailer::send);
        new Thread(new Runnable() { public void run() { Math.abs(mock(Store.class)); } });
        return null;
    }

    byte[] raw() { return null; }

    record Line(int count, @NotNull String item) { int price() { return 1; } }
    enum Kind { NEW { void label() {} }, OLD; void label() {} }
    @interface Audited { String by() default ""; }
}

interface Store { int SIZE = 1; void put(); default int price() { return 0; } class Slot {} }
class Mailer { void send(Object to) {} }
@Data class Buyer { boolean isKnown; String name; }
"""


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("class: {name: shop.Orders, annotated: Service, modifiers: [public, sealed]}", "pass"),
        ("class: {name: Orders, extends: [Store, RuntimeException], fields: [low, high, SIZE]}", "pass"),
        ("class: {name: Orders.Line, modifiers: [record, static, final], fields: [count, item]}", "pass"),
        ("class: {name: Line, fields: total}", "fail"),
        ("class: {name: Line, methods: count}", "undecided"),
        ("class: {name: Kind, form: enum, fields: [NEW, OLD]}", "pass"),
        ("class: {name: Audited, form: interface, modifiers: annotation, methods: by}", "pass"),
        ("class: {name: Slot, modifiers: [public, static]}", "pass"),
        ("class: {extends: Runnable, methods: run}", "pass"),
        ("class: {name: Buyer, methods: getName}", "undecided"),
        ("class: {name: Buyer, methods: setKnown}", "undecided"),
        ("class: {name: Buyer, methods: save}", "fail"),
        ("function: Buyer.setName", "undecided"),
        ("function: Mailer.setName", "fail"),
        ("function: {name: Orders.constructor, parameters: mailer}", "pass"),
        ("function: Orders.Orders", "undecided"),
        ("function: {name: find, annotated: Transactional, returns: Optional, parameters: [key, tags]}", "pass"),
        ("function: {name: raw, returns: byte}", "fail"),
        ("function: {name: raw, returns: Array}", "pass"),
        ("function: {name: [raw, label], modifiers: public}", "fail"),
        ("function: {name: put, modifiers: [public, abstract]}", "pass"),
        ("function: {name: Store.price, modifiers: abstract}", "fail"),
        ("function: '*initialiser*'", "fail"),
        ("import: org.slf4j.Logger", "pass"),
        ("import: org.mockito.Mockito", "pass"),
        ("import: java.util.Random", "undecided"),
        ("import: lombok", "fail"),
        ("assignment: {name: Store.SIZE, value: 1}", "pass"),
        ("assignment: low", "fail"),
        ("assignment: readOnly", "undecided"),
        ("call: warm", "pass"),
        ("call: java.sql.Connection.commit", "pass"),
        ("call: Connection.close", "undecided"),
        ("call: SQLException.printStackTrace", "pass"),
        ("call: Line.price", "pass"),
        ("call: Store.price", "fail"),
        ("call: Kind.label", "pass"),
        ("call: java.util.Random.nextInt", "pass"),
        ("call: java.lang.Math.abs", "pass"),
        ("call: StrictMath.abs", "fail"),
        ("call: Mockito.mock", "pass"),
        ("call: Mailer.send", "pass"),
        ("call: System.out.println", "fail"),
        ("call: Thread.sleep", "fail"),
        ("code: {pattern: '@Transactional($$$)', has: 'readOnly = true', language: java}", "pass"),
        ("code: {pattern: '$T find($$$) { $$$ }', has: 'K $KEY', language: java}", "pass"),
    ],
)  # fmt: skip
def test_a_file(check, expected):
    assert verdict(check, {"Orders.java": SHOP}) == expected


@pytest.mark.parametrize(
    ("check", "text", "expected"),
    [
        ("function: {name: get, annotated: GetMapping}", '@GetMapping("/")\nUser get() { ... }', "pass"),
        ("call: {name: wait, args: {0: 5}}", "private static final int T = 5;\nvoid f() { wait(T); }", "pass"),
        ("call: {name: wait, args: {0: 5}}", "wait(5)", "pass"),
        ("call: {name: wait, args: {0: 5}}", "wait(5, ...);", "pass"),
        ("call: {name: wait, args: {0: 5}}", "wait(..., 5);", "undecided"),
        ("call: {name: wait, args: {0: 5}}", "int t = ...;\nwait(t);", "undecided"),
        ("call: wait", 'log("...");\nsave(rest);', "fail"),
        ("call: wait", "void f(String... all) { log(all); }", "fail"),
        ("call: wait", "void f() {\n  // ...\n}", "undecided"),
        ("call: timeout", "Client.builder()\n  ...\n  .build();", "undecided"),
        ("call: Repo.load", "public Shop(Repo r) { r.load(); }", "pass"),
        ("function: constructor", "public Shop(Repo r) { r.load(); }", "pass"),
        ("assignment: timeout", "client.setTimeout(5);", "undecided"),
        ("call: Base.save", "class A extends Base { void f() { super.save(); } }", "pass"),
        ("call: Size", "enum Size { S(1); Size(int n) {} }", "undecided"),
        ("call: save", "void f() { \\u0073ave(); }", "undecided"),
        ("call: Shop", "Shop(Repo r) { r.load(); }", "undecided"),
        ("class: {name: A, methods: g}", "class A {\n  void f() { ... }\n}", "fail"),
        ("class: {name: A, methods: g}", "class A {\n  // ... other methods\n}", "undecided"),
        ("function: {name: f, parameters: x}", "void f(...) { g(); }", "undecided"),
        ("function: {annotated: Transactional}", "@Transactional", "undecided"),
    ],
)  # fmt: skip
def test_a_fence(check, text, expected):
    assert verdict(check, {"answer.md": f"```java\n{text}\n```"}) == expected


def test_a_record_pattern_with_a_dotted_name_is_no_call():
    body = "switch (s) { case Shape.Dot(int x) -> draw(x); } if (s instanceof Shape.Dot(var y)) draw(y);"
    files = {"A.java": f"class A {{ void f(Shape s) {{ {body} }} }}"}
    assert workspace(files).modules()[0].damage == ()
    assert verdict("call: Dot", files) == "fail"
    assert verdict("call: {name: draw, count: 2}", files) == "pass"


def test_a_call_that_cases_fall_into_counts_once():
    files = {"A.java": "class A { void f(int n) { switch (n) { case 1: a(); case 2: b(); } } }"}
    assert verdict("call: {name: b, count: {min: 1, max: 1}}", files) == "pass"


def test_statements_that_nest_without_braces_are_refused():
    found = result("call: g", {"A.java": "class A { void f() { " + "if (a) " * 3000 + "g(); } }"})
    assert found.verdict == "undecided"
    assert "nest" in found.reason


@pytest.mark.parametrize("end", range(8, SHOP.count("\n"), 3))
def test_a_cut_off_file_keeps_its_start_and_rules_nothing_out_near_the_cut(end):
    files = {"Orders.java": "\n".join([*SHOP.split("\n")[:end], "zebra("])}
    assert verdict("import: org.slf4j", files) == "pass"
    assert verdict("call: zebra", files) != "fail"


@pytest.mark.parametrize(
    "written",
    [
        lambda n: "class A { void f() { x" + ".a(1)" * n + "; } }",
        lambda n: "".join(f"class C{i} {{ int t; C{i}(int t) {{ this.t = t; a(this.t); }} }}" for i in range(n)),
    ],
    ids=["chain", "fields"],
)  # fmt: skip
def test_time_grows_with_size(written):
    def seconds(size):
        started = time.process_time()
        result("call: {name: a, args: {0: 5}}", {"A.java": written(size)})
        return time.process_time() - started

    small = seconds(100)
    assert seconds(1000) < 15 * small + 0.3

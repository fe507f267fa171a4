# ruff: noqa: E501
import pytest

from tests.support import verdict

SERVICE = """
import { Injectable as Service } from "@nestjs/common";
export interface Store<T> extends Closeable { size: number; get(id: string): T }
export type Order = { id: string } & Audited;
type Audited = { createdAt: Date };
type Mode = "on" | "off";
export enum Role { Admin = "ADMIN", Guest = "guest" }
class Failure extends TypeError { constructor() { super(); this.code = 4; } }

@Service()
export abstract class Users implements Store<User> {
  #cache = new Map();
  constructor(private readonly db: Db, plain: number) {}
  @Get(":id")
  // the usual one
  async get(id: string): Promise<User | null> { return null; }
  onClick = (event) => {};
  get size() { return 1; }
  static of(a: string): Users;
  static of(a: number): Users;
  static of(a) {}
  private *all(): User[] {}
}
const load = async ({ page, size: length = 10 }, ...rest) => {};
var old = function () {};
const api = { list() {}, remove: (id) => {}, wrapped: retried(load) };
Users.prototype.count = function () {};
const Anonymous = class {};
export { load };
export default function () {}
"""


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        (
            "class: {name: Users, extends: Store, annotated: Injectable, modifiers: [abstract, export]}",
            "pass",
        ),
        (
            "class: {name: Users, fields: [db, size, '#cache', onClick], methods: [get, onClick, count]}",
            "pass",
        ),
        ("class: {name: Users, methods: missing}", "undecided"),
        ("class: {name: Store, form: interface, fields: size, methods: get}", "pass"),
        ("class: {name: Order, form: type, fields: [id, createdAt]}", "pass"),
        ("class: {name: Order, form: interface}", "fail"),
        ("class: {name: Order, fields: total}", "fail"),
        ("class: {name: Mode, fields: total}", "undecided"),
        ("class: {name: Role, form: enum, fields: [Admin, Guest]}", "pass"),
        ("class: {name: Failure, extends: Error, fields: code}", "pass"),
        ("class: Anonymous", "pass"),
        ("class: Missing", "fail"),
        ("function: {name: Users.get, annotated: Get, modifiers: async, returns: User}", "pass"),
        ("function: {name: Users.get, returns: Promise}", "pass"),
        ("function: {name: Users.all, returns: Array, modifiers: [private, generator]}", "pass"),
        ("function: {name: Users.of, count: {min: 1, max: 1}}", "pass"),
        (
            "function: {name: load, parameters: [page, size, rest], modifiers: [async, export, arrow]}",
            "pass",
        ),
        ("function: {name: old, modifiers: export}", "fail"),
        ("function: {name: default, modifiers: [export, default]}", "pass"),
        ("function: {name: api.remove, parameters: id}", "pass"),
        ("function: api.list", "pass"),
        ("function: wrapped", "undecided"),
        ("function: missing", "fail"),
    ],
)
def test_declarations(check, expected):
    assert verdict(check, {"users.ts": SERVICE}) == expected


@pytest.mark.parametrize("tag", ["ts", "tsx", "js", "jsx", "typescript", "javascript", "mjs"])
def test_a_fence_is_read_whatever_dialect_its_tag_names(tag):
    text = "const Row = (props: Props) => <li onClick={() => pick(props.id)}>a & b</li>;"
    assert verdict("call: {name: pick, inside: Row}", {"a.md": f"```{tag}\n{text}\n```"}) == "pass"


@pytest.mark.parametrize(
    ("check", "text", "expected"),
    [
        (
            "function: {name: save, annotated: Post}",
            "@Post()\nasync save(a: A) {\n  db.put(a);\n}",
            "pass",
        ),
        ("call: db.put", "private save(a) {\n  db.put(a);\n}", "pass"),
        ("call: save", "save(a) {\n  db.put(a);\n}", "fail"),
        ("call: save", "import a from 'a';\nsave(a) {\n  db.put(a);\n}", "undecided"),
        (
            "class: {name: A, methods: b}",
            "class A {\n  a() {}\n  // ... rest of the methods\n}",
            "undecided",
        ),
        ("class: {name: A, methods: b}", "class A {\n  a() { ... }\n}", "fail"),
        ("call: b", "function a() {\n  ...\n}", "undecided"),
        ("call: b", "function a(...all) {\n  c(...all, [...all], {\n    ...all\n  });\n}", "fail"),
        ("call: b", "const text = `a, ...\n`; const more = 'x: ...';", "fail"),
        ("call: {name: f, args: {b: 1}}", "f({ a: 1 });", "fail"),
        ("call: {name: f, args: {b: 1}}", "f({ a: 1, ... });", "undecided"),
        ("call: {name: f, args: {b: 1}}", "f({ ... });", "undecided"),
        ("call: {name: f, args: {b: 1}}", "f({\n  a: 1,\n  // ... other options\n});", "undecided"),
        ("call: {name: f, args: {b: 1}}", "f({\n  // ... other options\n  b: 1,\n});", "pass"),
        ("call: {name: f, args: {1: 2}}", "f([...], 2);", "pass"),
        ("call: Header", "const A = () => <Layout>...</Layout>;", "undecided"),
        ("call: Header", "const A = () => <Layout>{/* ... rest */}</Layout>;", "undecided"),
        ("call: f", "retries: 3,\nonError: f,", "undecided"),
    ],
)
def test_snippets(check, text, expected):
    assert verdict(check, {"answer.md": f"```ts\n{text}\n```"}) == expected


@pytest.mark.parametrize(
    ("check", "text", "expected"),
    [
        ("function: {name: 'use*', count: 2}", "function useA() { const go = () => 1; }", "fail"),
        (
            "function: {name: A, modifiers: export}",
            "function A() {} export default memo(A);",
            "undecided",
        ),
        (
            "class: {name: A, modifiers: export}",
            "class A {} export default connect(A);",
            "undecided",
        ),
        (
            "function: {name: A, parameters: label}",
            "const A = (props) => props.label;",
            "undecided",
        ),
        ("function: {name: a, returns: string}", "type Id = string; function a(): Id {}", "pass"),
        ("class: {name: A, methods: b}", "class A { b = debounce(() => 1); }", "undecided"),
        (
            "class: {name: A, fields: [a, b]}",
            "interface A { a: 1 } interface A { b: 1 }",
            "undecided",
        ),
        # The grammar cannot read these signatures without semicolons between them.
        (
            "class: {name: A, methods: b}",
            "interface A {\n  <T>(a: T): T\n  <T>(a: T, b: T): T\n}",
            "undecided",
        ),
    ],
)
def test_what_may_be_declared_in_another_way(check, text, expected):
    assert verdict(check, {"a.ts": text}) == expected


@pytest.mark.parametrize(("name", "repeats"), [("chart.min.js", 1), ("bundle.js", 3000)])
def test_minified_code_neither_breaks_a_ban_nor_keeps_it(name, repeats):
    files = {"main.js": "start();", name: "eval(a);" * repeats}
    assert verdict("not: {call: eval}", files) == "undecided"
    assert verdict("not: {call: alert}", files) == "pass"


def test_single_file_components_stay_a_doubt():
    files = {"main.ts": "start();", "App.vue": "<script>save()</script>"}
    assert verdict("call: save", files) == "undecided"


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        (
            {"function": {"name": "Row", "parameters": "id", "modifiers": ["export", "const"]}},
            "pass",
        ),
        ({"function": {"name": "Row", "parameters": "size"}}, "fail"),
        ({"function": {"name": "Cell", "modifiers": "default"}}, "undecided"),
        ({"call": {"name": "save", "inside": "submit"}}, "pass"),
        ({"call": {"name": "save", "inside": "useCallback"}}, "pass"),
    ],
)
def test_a_wrapped_function_has_its_variables_name(check, expected):
    text = """
        export const Row = React.memo(({ id }) => {
          const submit = useCallback(() => save(id), [id]);
          return <Cell onClick={submit} />;
        });
        const Cell = memo(forwardRef((props, ref) => <td ref={ref} />));
        export default Cell;
    """
    assert verdict(check, {"a.jsx": text}) == expected


def test_the_events_module_is_its_class():
    files = {"a.js": "const Emitter = require('events');\nclass A extends Emitter {}"}
    assert verdict({"class": {"extends": "EventEmitter"}}, files) == "pass"


def test_an_entry_of_an_object_fills_no_position():
    check = {"call": {"name": "update", "args": {"1": {"has": {"session": "*"}}}}}
    assert verdict(check, {"a.js": "update({ id: given });"}) == "fail"

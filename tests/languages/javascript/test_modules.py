import pytest

from tests.support import verdict


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("zod", "import { z } from 'zod';", "pass"),
        ("zod", "import type { Schema } from 'zod/v4';", "pass"),
        ("zod", "export * from 'zod';", "pass"),
        ("zod", "import z = require('zod');", "pass"),
        ("zod", "const { z } = require('zod');", "pass"),
        ("zod", "const later = () => import('zod');", "pass"),
        ("zod", "let a: import('zod').Schema;", "pass"),
        ("dotenv", "require('dotenv').config();", "pass"),
        ("fs", "import fs from 'node:fs/promises';", "pass"),
        ("node:fs", "import fs from 'fs';", "fail"),
        ("react.useState", "import React, { useState as use } from 'react';", "pass"),
        ("React", "import React from 'react';", "pass"),
        ("'@scope/kit'", "import '@scope/kit/register';", "pass"),
        ("./db", "import { a } from './db.js';", "pass"),
        ("request", "import request from 'supertest';", "fail"),
        ("lodash", "const a = require('lodash-es'); // not lodash", "fail"),
        ("lodash", "const a = require(name);", "undecided"),
        ("lodash", "const load = createRequire(url); load('lodash');", "undecided"),
        ("lodash.debounce", "import later from 'lodash/debounce';", "pass"),
        ("react-dom", "import place from '@floating-ui/react-dom';", "undecided"),
        ("lodash", "await import(`./${name}`);", "undecided"),
    ],
)
def test_imports(name, text, expected):
    assert verdict(f"import: {name}", {"a.ts": text}) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("child_process.exec", "import { exec as run } from 'node:child_process'; run(a);", "pass"),
        ("child_process.exec", "const cp = require('child_process'); cp.exec(a);", "pass"),
        ("child_process.exec", "const run = require('child_process').exec; run(a);", "pass"),
        ("child_process.exec", "require('child_process').exec(a);", "pass"),
        (
            "child_process.exec",
            "const { exec: run } = await import('child_process'); run(a);",
            "pass",
        ),
        ("child_process.exec", "/a/.exec(b);", "fail"),
        ("require", "const fs = require('fs');", "pass"),
        ("fs.readFile", "import { readFile } from 'fs/promises'; readFile(a);", "pass"),
        ("fs.readFile", "import fs from 'fs'; fs.promises.readFile(a);", "pass"),
        ("fs.readFile", "import { readFile } from 'fs-extra'; readFile(a);", "undecided"),
        ("JSON.parse", "const schema = make(); schema.parse(JSON.stringify(a));", "fail"),
        ("Date.now", "const clock = make(); clock.now();", "fail"),
        ("Array.push", "const all = []; all.push(1);", "undecided"),
        ("lodash.debounce", "import later from 'lodash/debounce'; later(a);", "pass"),
        ("React.useState", "import { useState } from 'react'; useState(1);", "pass"),
        ("jwt.sign", "import jwt from 'jsonwebtoken'; jwt.sign(a);", "pass"),
        ("jwt.sign", "import { sign } from 'jsonwebtoken'; sign(a);", "undecided"),
        ("request", "import request from 'supertest'; request(app);", "pass"),
        ("axios.get", "import { get } from 'lodash'; get(a, b);", "fail"),
        ("axios.get", "import { get } from '@/http'; get(a);", "undecided"),
        ("axios.get", "import { get } from './unshown'; get(a);", "undecided"),
        ("fetch", "window.fetch(a);", "pass"),
        ("fetch", "import fetch from 'node-fetch'; fetch(a);", "pass"),
        ("fetch", "feed.fetch(a);", "undecided"),
        ("console.log", "const { log } = console; log(a);", "pass"),
        ("console.log", "console['log'](a);", "pass"),
        ("console.log", "console[level](a);", "undecided"),
        ("console.log", "items.forEach(console.log);", "undecided"),
        ("console.log", "function a(log) { log(1); }", "fail"),
        ("console.log", "function a(log = console.log) { log(1); }", "undecided"),
        ("console.log", "const { log } = quiet ? none : console; log(1);", "undecided"),
        ("fetch", "function a(all, key) { all[key](); }", "fail"),
        ("fetch", "window[key](a);", "undecided"),
        ("console.log", "eval(text);", "undecided"),
        ("console.log", "const on = { a() {} }; on[kind](); Math.log(2);", "fail"),
    ],
)
def test_calls_of_libraries(name, text, expected):
    assert verdict({"call": name}, {"a.ts": text}) == expected


@pytest.mark.parametrize(
    ("use", "files", "expected"),
    [
        ("import { N } from './a'; f(N);", {"a.ts": "export const N = 8;"}, "pass"),
        ("import { N } from './a.js'; f(N);", {"a.ts": "export const N = 9;"}, "fail"),
        ("import N from './a'; f(N);", {"a/index.jsx": "export default 8;"}, "pass"),
        (
            "import * as a from './a.mjs'; f(a.N);",
            {"a.mjs": "const M = 8; export { M as N };"},
            "pass",
        ),
        (
            "import { N } from './a'; f(N);",
            {
                "a.ts": "export * from './b'; export * from './c';",
                "b.ts": "export const N = 8;",
                "c.ts": "const N = 9; export const M = N;",
            },
            "pass",
        ),
        (
            "import { b } from './a'; f(b.N);",
            {"a.ts": "export * as b from './b';", "b.js": "export const N = 8;"},
            "pass",
        ),
        (
            "const { N } = require('./a'); f(N);",
            {"a.cjs": "const N = 8; module.exports = { N };"},
            "pass",
        ),
        ("const a = require('./a'); f(a.N);", {"a.js": "exports.N = 8;"}, "pass"),
        ("import a from './a'; f(a.N);", {"a.js": "module.exports = { N: 8 };"}, "pass"),
        (
            "const n = require('./a'); f(n());",
            {"a.js": "module.exports = function () { return 8; };"},
            "pass",
        ),
        ("const { n } = require('./a'); f(n());", {"a.js": "module.exports.n = () => 9;"}, "fail"),
        ("f(N);", {"a.js": "var N = 8;"}, "pass"),
        (
            "import { N } from './a'; f(N);",
            {"a.ts": "export const N = 8; export type N = number;"},
            "pass",
        ),
        ("import { N } from '@/a'; f(N);", {"src/a.ts": "export const N = 9;"}, "undecided"),
        ("import { N } from 'a'; f(N);", {"a.ts": "export const N = 9;"}, "undecided"),
        ("import { N } from './a'; f(N);", {"a.ts": "export * from './a';"}, "undecided"),
    ],
)
def test_values_cross_files(use, files, expected):
    assert verdict("call: {name: f, args: {0: 8}}", {"use.ts": use, **files}) == expected

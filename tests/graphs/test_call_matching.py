# ruff: noqa: E501
import pytest

from rubric_static.checks.options import NameGlob
from rubric_static.graphs.call_matching import find_calls, indirect_uses
from tests.support import workspace


def called(name, files):
    space, patterns = workspace(files), [NameGlob(name)]
    doubts = [match.doubt for match in find_calls(space, patterns)]
    if None in doubts:
        return "yes"
    return "maybe" if doubts or any(indirect_uses(space, patterns)) else "no"


STATS = "class S:\n  def __init__(self):\n    self.requests = {}\n  def f(self):\n    "
SINKS = "class Sink:\n  def flush(self): pass\nclass File(Sink):\n  def flush(self): pass\n"
READER = "from typing import Protocol\nclass R(Protocol):\n  def read(self): pass\n"
THREAD = "import threading\nfrom time import sleep as pause\nt = threading.Thread(target=pause)\n"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        # A variable's name counts, unless it is a module's.
        ("db.close", "def f(db):\n  db.close()", "yes"),
        ("session.commit", "class A:\n  def f(self):\n    self.session.commit()", "yes"),
        ("requests.get", STATS + "self.requests.get(1)", "no"),
        ("requests.get", "import requests\nrequests.post(u)\n" + STATS + "self.requests.get(1)", "no"),
        ("requests.get", "def f(requests):\n  requests.get(1)", "no"),
        ("requests.get", "import requests\ndef f(requests):\n  requests.get(1)\nf(requests)", "maybe"),
        ("requests.get", "import requests\ns = requests.Session()\ns.get(u)", "maybe"),
        ("requests.get", "requests = load('requests')\nrequests.get(u)", "maybe"),
        ("requests.get", "import requests\nhttp = requests\nhttp.get(u)", "yes"),
        ("requests.get", "import requests\n" + STATS.replace("{}", "requests") + "self.requests.get(1)", "yes"),
        ("yaml.load", "from ruamel.yaml import YAML\nyaml = YAML()\nyaml.load(f)", "no"),
        ("os.system", "import os\ndef f(box):\n  os = box.platform\n  os.system('x')", "no"),
        ("queue.put", "from queue import Queue\nqueue = Queue()\nqueue.put(1)", "yes"),
        ("socket.connect", "def f(socket):\n  socket.connect()", "maybe"),
        ("pathlib.Path.unlink", "def f(p):\n  p.unlink()", "maybe"),
        ("Mailer.send", "from ext import client\nclient.send()", "maybe"),
        ("Codec.loads", "import json\njson.loads(x)", "no"),
        # Aliases.
        ("db.close", "def f(db):\n  stop = db.close\n  stop()", "yes"),
        ("json.loads", "import a, json\ncodec = None\na.codec = json\ncodec.loads(x)", "maybe"),
        ("requests.get", "import httpx as requests\nrequests.get(u)", "no"),
        ("np.array", "import numpy as np\nnp.array(u)", "yes"),
        ("redis.get", "import memcache as redis\nredis.get(u)", "maybe"),
        ("eval", "from ast import literal_eval as eval\neval(x)", "no"),
        ("eval", "def f(eval):\n  eval(x)", "maybe"),
        ("eval", "run = eval\nrun(x)", "yes"),
        ("eval", "model.eval()", "maybe"),
        ("close", "model.eval()", "no"),
        # Rebinding.
        ("json.loads", "import json as T\nT = None\ndef f(x):\n  T.loads(x)", "no"),
        ("json.loads", "import json\njson.loads(x)\njson = None", "yes"),
        ("json.loads", "try:\n  import json\nexcept E:\n  json = None\njson.loads(x)", "yes"),
        ("a.loads", "from a import loads\nfrom b import loads\ndef f():\n  loads()", "no"),
        ("a.loads", "from a import loads\ndef f():\n  loads()\nfrom b import loads", "no"),
        ("a.loads", "from a import loads\ndef f():\n  loads()\nf()\nfrom b import loads", "yes"),
        ("b.loads", "from a import loads\nloads()\nfrom b import loads", "no"),
        # Wildcards.
        ("os.system", "from os import *\nsystem('ls')", "yes"),
        ("os.system", "from os import *\nfrom sh import *\nsystem('ls')", "maybe"),
        ("os.system", "from os import *\ndef system(): pass\nsystem()", "no"),
        # Functions as values.
        ("time.sleep", THREAD + "t.start()", "yes"),
        ("time.sleep", THREAD, "maybe"),
        ("time.sleep", "from time import sleep as pause\nretry(wait=pause)", "maybe"),
        ("os.system", "from os import system as sh\nall = [sh]\nall[0]('ls')", "yes"),
        ("os.system", "from os import system as sh\nall = [sh]\nall[0] = f\nall[0]('ls')", "maybe"),
        ("yaml.load", "import json\nread(json.load)", "no"),
        # Classes.
        ("A.ban", "class A: pass\nclass B(A):\n  def ban(self): pass\nB().ban()", "no"),
        ("Sink.flush", SINKS + "def end(s: File):\n  s.flush()", "yes"),
        ("File.flush", SINKS + "def end(s: Sink):\n  s.flush()", "maybe"),
        ("File.flush", SINKS + "Sink().flush()", "no"),
        ("R.read", READER + "class F:\n  def read(self): pass\nF().read()", "maybe"),
        ("Sink.__init__", SINKS + "Sink()", "yes"),
        ("M.__add__", "class M:\n  def __add__(self, o): pass\nM() + M()", "yes"),
        ("Flask.route", "from flask import Flask\napp = Flask()\n@app.route('/')\ndef f(): pass", "yes"),
        ("Db.put", "class Db:\n  def put(self): pass\nclass A:\n  def __init__(s):\n    s.db = Db()\n    s.db.put()", "yes"),
    ],
)  # fmt: skip
def test_python(name, text, expected):
    assert called(name, {"a.py": text}) == expected


STORES = "interface Store {\n fun wipe()\n}\nclass Disk : Store {\n override fun wipe() {}\n}\n"
JOB = "class Job {\n companion object %s {\n fun start() = Job()\n }\n}\n"
MONEY = "class Money {\n operator fun plus(o: Money) = o\n operator fun get(n: Int) = n\n}\n"
DB = "class Db {\n fun insert() {}\n}\nclass Log {\n fun insert() {}\n}\n"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Store.wipe", STORES + "fun f() = Disk().wipe()", "yes"),
        ("Disk.wipe", STORES + "fun f(s: Store) = s.wipe()", "maybe"),
        ("Disk.wipe", STORES + "val s: Store = Disk()\nfun f() = s.wipe()", "yes"),
        ("Activity.finish", "class A : Activity() {\n fun f() = finish()\n}", "yes"),
        ("Job.start", JOB % "" + "val j = Job.Companion.start()", "yes"),
        ("Job.start", JOB % "Factory" + "val j = Job.Factory.start()", "yes"),
        ("Job.start", "import x.Job\nval j = Job.Companion.start()", "yes"),
        ("Money.plus", MONEY + "val x = Money() + Money()", "yes"),
        ("Money.plus", MONEY + "fun f() {\n var x = Money()\n x += x\n}", "maybe"),
        ("Money.get", MONEY + "fun f(m: Money) = m[0]", "yes"),
        ("Money.plus", MONEY + "val x = find() + 1", "maybe"),
        ("client.get", "val x = items[0]", "no"),
        ("Task.invoke", "class Task {\n operator fun invoke() {}\n}\nfun f(t: Task) = t()", "yes"),
        ("Task.invoke", "class Task {\n operator fun invoke() {}\n}\nval t = Task()", "no"),
        ("getTime", "import java.util.Calendar\nval t = Calendar.getInstance().time", "yes"),
        ("setTimeout", "import j.Link\nfun f(c: Link) {\n c.timeout = 5\n}", "yes"),
        ("getTimeout", "import j.Link\nfun f(c: Link) {\n c.timeout = 5\n}", "no"),
        ("setTimeout", "fun f() = open().apply { timeout = 5 }", "maybe"),
        ("getName", "class U(val name: String)\nfun f(u: U) = u.name", "no"),
        ("getName", "val n = find().name", "maybe"),
        ("Db.insert", DB + "fun f(db: Db) = with(db) { insert() }", "yes"),
        ("Db.insert", DB + "fun f() = Db().apply { this.insert() }", "yes"),
        ("Db.insert", DB + "fun f(db: Db?) = db?.let { it.insert() }", "yes"),
        ("Db.insert", DB + "fun Db.f() = insert()", "yes"),
        ("Db.insert", DB + "fun f(db: Db, log: Log) = db.run { log.run { insert() } }", "no"),
        ("Db.insert", DB + "fun f(db: Db) = db.run { find().run { insert() } }", "maybe"),
        ("Db.insert", DB + "fun f(db: Db) = db.also { insert() }", "maybe"),
        ("Db.insert", DB + "fun Log.f(db: Db) = db.run { this@f.insert() }", "no"),
        ("flow.delay", "import flow.*\nfun f() = delay(1)", "yes"),
    ],
)  # fmt: skip
def test_kotlin(name, text, expected):
    assert called(name, {"A.kt": text}) == expected


def test_a_variable_imported_under_a_modules_name_is_not_that_module():
    files = {"stats.py": "requests = {}", "a.py": "from stats import requests\nrequests.get(1)"}
    assert called("requests.get", files) == "no"


def test_a_function_goes_by_the_name_under_which_its_package_offers_it():
    files = {
        "shop/__init__.py": "from .db import save",
        "shop/db.py": "def save(): pass",
        "a.py": "from shop import save\nsave()",
    }
    assert called("shop.save", files) == called("db.save", files) == "yes"

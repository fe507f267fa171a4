"""The library's own path, against a server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rubric_static import ModelJudge, RubricStaticError, check, prefilter
from tests.drafting.support import GOOD_REPLY, rubric_in
from tests.grading import CHECKS, FULL_MARKS, GOOD, RUBRIC, cli, scenario, write

RATE_LIMIT = (429, {"error": {"message": "slow down"}})


def said(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    choice = {"index": 0, "finish_reason": finish_reason, "message": message}
    reply = {"id": "1", "object": "chat.completion", "created": 1, "model": "m"}
    return 200, reply | {"choices": [choice]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body | {"key": self.headers["Authorization"]})
        replies = self.server.replies
        status, reply = replies.pop(0) if len(replies) > 1 else replies[0]
        content = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests, running.url = [], f"http://127.0.0.1:{running.server_port}/v1"
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def judged(server, *replies):
    server.replies = list(replies)
    return prefilter(GOOD, RUBRIC, ModelJudge("openai/org/m", base_url=server.url), checks=CHECKS)


def test_a_rate_limit_is_waited_out(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert judged(server, RATE_LIMIT, RATE_LIMIT, said(json.dumps(FULL_MARKS))).score.low == 10
    assert [(r["model"], r["key"]) for r in server.requests] == [("org/m", "Bearer secret")] * 3


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (RATE_LIMIT, "slow down"),
        ((401, {"error": {"message": "wrong key"}}), "wrong key"),
        ((200, {"choices": []}), "request failed"),
        (said(None, refusal="Not this."), "refused (Not this.)"),
        (said("", "content_filter"), "refused"),
        (said(json.dumps(FULL_MARKS), "length"), "cut off"),
    ],
)
def test_a_failed_reply_leaves_the_criteria_open(server, reply, cause):
    report = judged(server, reply)
    assert report.score.low == 6
    assert [(d.code, cause in d.message) for d in report.diagnostics] == [("judge-failed", True)]


def test_the_command_line_takes_a_model_as_judge(server, tmp_path):
    server.replies = [said(json.dumps(FULL_MARKS))]
    flags = ["--judge-model", "openai/m", "--base-url", server.url, "--format", "json"]
    outcome = cli("check", write(tmp_path / "s", GOOD), "--rubric", scenario(tmp_path), *flags)
    assert json.loads(outcome.output)["score"]["low"] == 10


def test_a_suite_takes_a_model_as_judge_and_pays_for_each_reply_once(server, tmp_path):
    server.replies = [said(json.dumps(FULL_MARKS))]
    for arm in ("old", "new"):
        write(tmp_path / "runs" / "scenario" / arm, GOOD | {"arm.txt": arm})
    arguments = [scenario(tmp_path), "--runs", tmp_path / "runs/{scenario}/{arm}", "--jobs", 1]
    arguments += ["--base-url", server.url, "--cache", tmp_path / "cache", "--format", "json"]
    for model, calls in (("openai/m", 2), ("openai/m", 0), ("openai/other", 2)):
        result = json.loads(cli("suite", *arguments, "--judge-model", model).stdout)
        assert result["judge"] == {"calls": calls, "cached": 2 - calls}
        assert [arm["mean"] for arm in result["arms"].values()] == [{"low": 1, "high": 1}] * 2
    assert [request["model"] for request in server.requests] == ["m", "m", "other", "other"]


def test_a_cut_off_draft_is_continued(server, tmp_path):
    folder = rubric_in(tmp_path / "scenario")
    server.replies = [said(GOOD_REPLY[: GOOD_REPLY.index("---\ncriterion: 3") - 3], "length")]
    server.replies.append(said(GOOD_REPLY))
    assert cli("draft", folder, "--model", "openai/m", "--base-url", server.url).exit_code == 0
    assert server.requests[1]["messages"][0]["content"].endswith("these criteria: 2, 3.\n")
    assert check({"LICENSE": "MIT"}, folder).criteria[1].verdict == "pass"


def test_a_refused_draft_writes_nothing(server, tmp_path):
    folder = rubric_in(tmp_path / "scenario")
    server.replies = [said(None, refusal="Not this.")]
    outcome = cli("draft", folder, "--model", "openai/m", "--base-url", server.url)
    assert (outcome.exit_code, "Not this." in outcome.output) == (2, True)
    assert not list(folder.glob("*.yaml"))


@pytest.mark.parametrize(
    ("model", "advice"),
    [("m", "PROVIDER/NAME"), ("opnai/m", "Did you mean 'openai'"), ("openai/m", "OPENAI_API_KEY")],
)
def test_a_model_that_cannot_be_used_says_why(monkeypatch, model, advice):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(RubricStaticError, match=advice):
        ModelJudge(model)

import os
import signal
import subprocess
import sys
import time

import pytest

from rubric_static import CommandJudge, JudgeError
from rubric_static.judging.command import Command


def shell(script, *arguments, timeout=20):
    return Command(["sh", "-c", script, *map(str, arguments)], timeout)


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_a_long_prompt_and_a_long_reply_arrive_whole():
    prompt = "naïve 語\n" * 100_000
    assert shell("cat").ask(prompt) == prompt


def test_a_program_need_not_read_its_prompt():
    assert shell("echo fine").ask("x" * 1_000_000) == "fine\n"


def test_a_background_child_costs_neither_the_timeout_nor_the_reply():
    child = int(shell("sleep 60 & echo $!").ask(""))
    until(lambda: not is_running(child))


def test_a_detached_child_is_left_running_and_not_waited_for():
    code = "import subprocess as s; print(s.Popen(['sleep', '60'], start_new_session=True).pid)"
    child = int(Command([sys.executable, "-c", code], 20).ask(""))
    assert is_running(child)
    os.kill(child, signal.SIGKILL)


def test_endless_output_is_cut_off():
    with pytest.raises(JudgeError, match="printed more than"):
        shell("yes").ask("")


def test_only_the_end_of_a_long_complaint_is_kept():
    with pytest.raises(JudgeError, match=r"exited with 3: .*no key'$"):
        shell("yes | head -c 1000000 >&2; echo no key >&2; exit 3").ask("")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_the_program_does_not_outlive_its_caller(tmp_path, stop):
    mark = tmp_path / "pid"
    words = ["sh", "-c", 'cat; sleep 60 & echo $! > "$0"; wait', str(mark)]
    code = f"from rubric_static.judging.command import Command; Command({words}).ask('')"
    with subprocess.Popen([sys.executable, "-c", code]) as caller:
        until(lambda: mark.exists() and mark.read_text())
        caller.send_signal(stop)
    until(lambda: not is_running(int(mark.read_text())))


def test_the_identity_follows_a_script_and_not_a_log(tmp_path):
    script, log = tmp_path / "judge.py", tmp_path / "calls.log"

    def identity(*more):
        return CommandJudge([sys.executable, script, log, *more]).identity

    script.write_text("model = 'small'")
    first = identity()
    log.write_text("called")
    assert identity() == first != identity("--fast")
    script.write_text("model = 'large'")
    assert identity() != first

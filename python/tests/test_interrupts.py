"""A call that held the GIL, or ignored Ctrl-C, would hang here: the signal comes from a Python thread."""

import _thread
import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import pacplan

FOREVER = 10**7


def interrupt(call):
    # Tests that run in the background start with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


def spin(board):
    while True:
        pass


def test_ctrl_c_ends_a_solve_and_spoils_nothing(endless):
    task = pacplan.Task.from_text(*endless)
    for options in ({}, {"optimal": True}):
        interrupt(lambda options=options: task.solve(**options))
        assert task.replace(goal="(on l0)").solve(**options).cost == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: pacplan.compare("planner", games=FOREVER),
        lambda: pacplan.compare("random", games=FOREVER, jobs=1),
        lambda: pacplan.compare([spin]),
        lambda: pacplan.play(avoid="planning", levels=60_000, rules={"lives": 99}),
    ],
)
def test_ctrl_c_ends_games_and_spoils_nothing(call):
    before = pacplan.compare("planner", games=2, levels=1).summary[0]["mean"]
    interrupt(call)
    assert pacplan.compare("planner", games=2, levels=1).summary[0]["mean"] == before


def test_ctrl_c_leaves_another_threads_solve_alone(endless):
    task = pacplan.Task.from_text(*endless)
    outcomes = []
    other = threading.Thread(target=lambda: outcomes.append(task.solve(time_limit=1.5).outcome))
    other.start()
    interrupt(task.solve)
    other.join()
    assert outcomes == ["timed-out"]


def test_ctrl_c_ends_an_external_planner(endless):
    command = [sys.executable, "-c", "import time; time.sleep(1e6)", "{domain}", "{problem}"]
    Path("sleeper.toml").write_text(f"command = {json.dumps(command)}\n")
    interrupt(lambda: pacplan.Task.from_text(*endless).solve("./sleeper.toml"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console")
def test_ctrl_c_ends_the_command_with_its_own_code():
    words = ["pacplan", "compare", "--games", str(FOREVER), "--csv", "games.csv"]
    command = subprocess.Popen(words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        while not (Path("games.csv").exists() and Path("games.csv").stat().st_size > 5000):
            assert command.poll() is None
            time.sleep(0.02)
        command.send_signal(signal.SIGINT)
        assert command.wait(timeout=120) == 130
    finally:
        command.kill()
        command.wait()

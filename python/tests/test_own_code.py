import functools
import json
import random
from pathlib import Path

import pandas
import pytest

import pacplan

MINE = """
from neighbour import FIRST

class Wanderer:
    def advise(self, board, rng):
        print("thinking")
        return rng.choice(board.moves)

class Fragile:
    def advise(self, board):
        return board.moves[FIRST // (board.ticks - 2)]

def freeze(board, advice):
    return None

def first_way(board, ghost, options):
    return options[FIRST]

def broken_ghosts(board, ghost, options):
    raise RuntimeError("no idea")
"""


@pytest.fixture
def mine():
    Path("agents").mkdir()
    Path("agents/mine.py").write_text(MINE)
    Path("agents/neighbour.py").write_text("FIRST = 0")
    return "agents/mine.py"


def scores(comparison, name):
    return [row["score"] for row in comparison.rows if row["name"] == name]


def test_compare_gives_the_commands_figures_and_tables(run, small):
    line = f"pacplan compare --maze {small} --levels 1 --games 6 --seed 2 --agent random,greedy-lookahead"
    comparison = pacplan.compare(["random", "greedy-lookahead"], games=6, seed=2, maze=small, levels=1)
    assert comparison.summary == json.loads(run(f"{line} --json").stdout)["agents"]
    assert str(comparison) == run(line).stdout.strip()
    means = pandas.DataFrame(comparison.rows).groupby("name").score.mean()
    assert means["random"] == pytest.approx(comparison.summary[0]["mean"])
    assert len(pandas.DataFrame(comparison)) == len(comparison) == 12


def test_every_form_of_agent_starts_fresh_in_each_game(small):
    class Counter:
        def __init__(self, way="up"):
            self.way, self.calls = way, 0

        def advise(self, board):
            self.calls += 1
            return self.way if self.calls <= 3 else None

    agents = {
        "class": Counter,
        "object": Counter(),
        "partial": functools.partial(Counter, "right"),
        "function": lambda board: "up" if board.ticks < 3 else None,
        "<ours>": "planner",
    }
    rules = {"ghost_count": 0, "level_ticks_per_tile": 2}
    comparison = pacplan.compare(agents, games=2, maze=small, rules=rules, avoid="none", levels=1)
    assert [scores(comparison, name) for name in agents] == [[30, 30]] * 4 + [[460, 460]]
    assert "&lt;ours&gt;" in comparison._repr_html_()
    assert "<ours>" not in comparison._repr_html_() + comparison.html()


def test_an_exception_fails_its_own_game_only(small):
    def unlucky(board, rng):
        if board.ticks == 0 and rng.random() < 0.5:
            raise SystemExit("bad luck")
        return board.moves[0]

    class Unborn:
        def __init__(self):
            raise KeyError("weights")

        def advise(self, board): ...

    agents = {"unlucky": unlucky, "unborn": Unborn, "wrong": lambda board: "north", "ours": "random"}
    with pytest.warns(pacplan.PacplanWarning) as caught:
        comparison = pacplan.compare(agents, games=12, maze=small, avoid="none")
    failed = [summary["failed_games"] for summary in comparison.summary]
    assert 0 < failed[0] < 12
    assert failed[1:] == [12, 12, 0]
    assert [warning.filename for warning in caught] == [__file__] * 3
    assert "SystemExit: bad luck (test_own_code.py, line" in str(caught[0].message)
    assert "unknown move `north`" in str(caught[2].message)


def test_play_lets_an_exception_out(small):
    with pytest.raises(ZeroDivisionError):
        pacplan.play(lambda board: 1 // 0, maze=small)
    with pytest.raises(TypeError, match="has no method `advise`"):
        pacplan.play(dict)


def test_a_layer_gets_the_advice_and_hears_of_each_new_life(small):
    resets = []

    class Obedient:
        def decide(self, board, advice):
            return advice

        def reset(self):
            resets.append(1)

    comparison = pacplan.compare("planner", games=3, maze=small, levels=2, avoid=["none", Obedient])
    assert scores(comparison, "planner+Obedient") == scores(comparison, "planner+none")
    rows = comparison.rows[3:]
    assert len(resets) == sum(row["lives_lost"] + row["levels_cleared"] - 1 for row in rows) > 0


def test_own_ghosts_move_the_ghosts_and_their_exception_ends_the_call(small):
    game = pacplan.Game(small, rules="berkeley", ghosts=lambda board, ghost, options: options[-1])
    game.step(None)
    assert game.board.ghosts[0].position == (11, 2)
    lost = pacplan.Game(small, rules="berkeley", ghosts=lambda board, ghost, options: "up")
    with pytest.raises(ValueError, match="ghost 0 cannot go 'up'"):
        lost.step(None)
    assert lost.board.ticks == 0
    for jobs in (1, 2):
        with pytest.raises(ZeroDivisionError):
            pacplan.compare("random", maze=small, ghosts=lambda *_: 1 // 0, jobs=jobs, csv=f"{jobs}.csv")
        assert len(Path(f"{jobs}.csv").read_text().splitlines()) <= 1


def test_a_replay_keeps_what_own_ghosts_did(small):
    stream = random.Random(0)
    replay = pacplan.play("random", maze=small, ghosts=lambda board, ghost, options: stream.choice(options))
    replay.save("game.json")
    assert pacplan.Replay.load("game.json").record["deaths"] == replay.record["deaths"]


def test_the_command_runs_code_from_a_file(run, small, mine):
    game = f"--maze {small} --levels 1"
    done = run(f"pacplan compare {game} --games 5 --agent {mine}:Wanderer,{mine}:Fragile,random --json")
    wanderer, fragile, _ = json.loads(done.stdout)["agents"]
    assert (wanderer["name"], wanderer["games"], fragile["failed_games"]) == ("mine.py:Wanderer", 5, 5)
    assert "thinking" in done.stderr
    assert "ZeroDivisionError" in done.stderr
    assert "(mine.py, line 11)" in done.stderr
    for jobs in (None, 2):
        here = pacplan.compare(f"{mine}:Wanderer", games=5, maze=small, levels=1, jobs=jobs)
        assert here.summary[0]["mean"] == wanderer["mean"]
    frozen = run(f"pacplan play {game} --avoid {mine}:freeze --ghosts {mine}:first_way --json")
    assert json.loads(frozen.stdout)["score"] == 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("compare --agent agents/mine.py", "as in agents/mine.py:MyAgent"),
        ("compare --agent agents/mine.py:Nobody", "has no `Nobody`"),
        ("play --agent missing.py:Agent", "missing.py"),
        ("play --avoid agents/mine.py:Wanderer", "has no method `decide`"),
        ("compare --ghosts agents/mine.py:broken_ghosts", "RuntimeError: no idea (mine.py, line 20)"),
        ("play --ghosts agents/mine.py:broken_ghosts", "RuntimeError: no idea (mine.py, line 20)"),
    ],
)
def test_the_command_names_what_is_wrong_with_a_file(run, mine, flags, words):
    done = run(f"pacplan {flags}", code=2)
    assert words in done.stderr
    assert done.stdout == ""


def test_only_the_same_code_resumes(small, mine, capsys):
    def compare(agent):
        return pacplan.compare({"mine": agent}, games=2, maze=small, levels=1, csv="games.csv")

    first = compare(f"{mine}:Wanderer")
    assert "thinking" in capsys.readouterr().out
    assert compare(f"{mine}:Wanderer").rows == first.rows
    assert capsys.readouterr().out == ""
    Path(mine).write_text(MINE.replace("rng.choice", "min"))
    for other in (f"{mine}:Wanderer", lambda board: None):
        with pytest.raises(pacplan.FileError, match="holds other results"):
            compare(other)


def test_rules_are_varied(small):
    comparison = pacplan.compare("random", games=2, maze=small, vary={"lives": [1, 2]}, levels=1)
    played = [(row["varied"], json.loads(row["rules"])["lives"]) for row in comparison]
    assert played == [("lives=1", 1)] * 2 + [("lives=2", 2)] * 2

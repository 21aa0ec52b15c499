"""The functions of the package, each like the command of its name."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path as FilePath
from typing import TYPE_CHECKING

from . import _native
from .errors import PacplanWarning

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import AnyStrategy, CompareOptions, Path, PlayOptions, SolveOptions
    from .values import Diagnostic, Verdict


def _read(domain: Path, problem: Path) -> _native.Task:
    task = _native.Task(domain, problem)
    for warning in task.warnings:
        warnings.warn(str(warning), PacplanWarning, stacklevel=3)
    return task


def solve(
    domain: Path, problem: Path, planner: Path = "embedded", **options: Unpack[SolveOptions]
) -> _native.Solution:
    """Looks for a plan for two PDDL files. For texts, use `Task.from_text(domain, problem).solve()`.

    `planner` is a name from `pacplan planners`, or a planner's TOML file. The options are:

    - `optimal`: accept only a plan that is proved the best.
    - `anytime`: go on to better plans until the time limit.
    - `time_limit` in seconds, and `memory_limit` in megabytes.
    - `work_limit`: a limit for the embedded planner that is the same on every machine.
    - `search`, `planner_path` and `seed`, for an external planner.
    - `keep`: a folder in which each call leaves its files.
    """
    return _read(domain, problem).solve(planner, **options)


def validate(domain: Path, problem: Path, plan: Path | Iterable[str]) -> Verdict:
    """Checks a plan, which is a file or a list of steps, against two PDDL files."""
    return _read(domain, problem).validate(FilePath(plan) if isinstance(plan, str) else plan)


def check(domain: Path, problem: Path | None = None, *, text: bool = False) -> list[Diagnostic]:
    """The errors and warnings of PDDL files, with no search. With `text`, they are texts and not paths."""
    return _native.check(domain, problem, text)


def play(agent: AnyStrategy = "planner", *, seed: int = 0, **options: Unpack[PlayOptions]) -> _native.Replay:
    """Plays one game. An exception in your own code comes out of the call.

    `agent` is "random", "greedy-random", "greedy-lookahead", "planner", or your own: a function of the
    board, a class with the method `advise(board)`, or "file.py:Class". The options are:

    - `maze`, `rules`, `ghosts` and `levels`, as for `Game`.
    - `avoid`: "paper", "pursuit", "perceptron", "planning", "none", or a layer of your own.
    - `planner`, `domain` and `latency`, for the agent "planner", and the limits of `solve`.
    """
    return _native.play(agent, seed, options)


def compare(
    agents: Mapping[str, AnyStrategy] | Iterable[AnyStrategy] | AnyStrategy = (),
    games: int = 50,
    *,
    seed: int = 0,
    vary: Mapping[str, Iterable[object]] | None = None,
    **options: Unpack[CompareOptions],
) -> _native.Comparison:
    """Plays the same seeds with several agents. An agent that raises an exception fails that game only.

    `agents` is a list, or a dictionary whose keys name them in the tables. Each is as for `play`. `vary`
    gives rules with the values to cross, as in `{"ghost_speed": [80, 100]}`. The options are those of
    `play`, where `avoid`, `planner` and `domain` may be lists, and:

    - `baseline`: the agent that the others are compared with.
    - `agent_rules`: rules that the agents are told in place of the game's.
    - `jobs`: threads. The default is one for each core, or the caller's alone if any code is Python.
    - `csv`: a file that gets a row as each game ends, and from which the same call resumes.
    """
    named: list[tuple[str | None, AnyStrategy]]
    if isinstance(agents, Mapping):
        named = list(agents.items())
    elif isinstance(agents, Iterable) and not isinstance(agents, str):
        named = [(None, agent) for agent in agents]
    else:
        named = [(None, agents)]
    arguments = {"games": games, "seed": seed, **options}
    varied = [(key, _words(values)) for key, values in (vary or {}).items()]
    shown = {"agents": agents, "vary": vary, **arguments}
    call = ", ".join(f"{key}={value!r}" for key, value in shown.items() if value is not None)
    return _native.compare(named, varied, f"pacplan.compare({call})", arguments)


def _words(values: Iterable[object]) -> list[str]:
    return values.split(",") if isinstance(values, str) else [str(value) for value in values]

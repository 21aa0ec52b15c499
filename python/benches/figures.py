"""The measured figures of the Python package. Install an optimised wheel, and run on a quiet machine:

python python/benches/figures.py [TOPIC ...]

It needs the package `gymnasium`. The topic `vector` also needs `jumanji`, and `up` needs `up-fast-downward`.
"""

from __future__ import annotations

import argparse
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import pacplan

ENVIRONMENTS = 256
MAZES = ["ms-pacman-1", "ms-pacman-2"]
REPEATS = 5
SEED = 5_000_000


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def report_rate(name: str, steps: int, work: Callable[[], object]) -> None:
    work()
    rates = [steps / seconds(work) / 1e6 for _ in range(REPEATS)]
    spread = f"{min(rates):.2f} to {max(rates):.2f}"
    print(f"{name}: {statistics.median(rates):.2f} million steps a second ({spread})")


def vector() -> None:
    """Random actions on one core, with the restarts of games that end."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    actions = np.random.default_rng(0).integers(5, size=(2000, ENVIRONMENTS))
    for rules in ("paper", "berkeley"):
        for observation in ("compact", "grid"):
            games = gymnasium.make_vec(
                "pacplan/PacMan-v0", ENVIRONMENTS, rules=rules, observation=observation
            )
            games.reset(seed=0)

            def step_all(games: Any = games) -> None:
                for row in actions:
                    games.step(row)

            report_rate(f"pacplan, {rules} rules, {observation}", actions.size, step_all)
    report_rate("Jumanji, with no observations or restarts", actions.size, jumanji_run(actions))


def jumanji_run(actions: Any) -> Callable[[], object]:
    """Its quickest form: one compiled loop over all the steps, which keeps only the rewards."""
    import jax
    import jumanji

    environment = jumanji.make("PacMan-v1")
    start, _ = jax.vmap(environment.reset)(jax.random.split(jax.random.PRNGKey(0), ENVIRONMENTS))

    def step(states: Any, row: Any) -> tuple[Any, Any]:
        states, timesteps = jax.vmap(environment.step)(states, row)
        return states, timesteps.reward

    run = jax.jit(lambda states, rows: jax.lax.scan(step, states, rows))
    return lambda: jax.block_until_ready(run(start, actions))


def call() -> None:
    """The time of `task.solve()` less the time that Rust measures around planning and validating."""
    for maze in MAZES:
        for domain in ("corridors", "tiles"):
            task = pacplan.Game(maze).board.export(domain)
            inside, added, listing = [], [], []
            for _ in range(500):
                start = time.perf_counter()
                solution = task.solve()
                whole = time.perf_counter() - start
                inside.append(solution.seconds)
                added.append(whole - solution.seconds)
                listing.append(seconds(getattr, solution, "plan"))
                del solution
            solve_us, added_us, listing_us = (
                1e6 * statistics.median(times) for times in (inside, added, listing)
            )
            print(
                f"{maze}, {domain}: a solve takes {solve_us:.0f} µs, and Python adds {added_us:.1f} µs. "
                f"The list `plan` takes {listing_us:.1f} µs."
            )


def calls_on(maze: str, count: int) -> dict[str, Callable[[], object]]:
    """Each main call, on a maze and with `count` games."""
    game = pacplan.Game(maze, levels=1, seed=SEED)
    board = game.board
    task = board.export()
    plan, init = task.solve().plan or [], task.init
    environment = gymnasium.make("pacplan/PacMan-v0", maze=maze)

    def step_thousand() -> None:
        environment.reset(seed=SEED)
        for action in range(1000):
            _, _, terminated, truncated, _ = environment.step(action % 4)
            if terminated or truncated:
                environment.reset()

    def first_move(seen: pacplan.Board) -> Any:
        return seen.moves[0]

    return {
        "`Game(maze)`": lambda: pacplan.Game(maze),
        "`game.copy().step(move)`": lambda: game.copy().step(None),
        "`board.pills`": lambda: board.pills,
        "`board.export()`": board.export,
        "`board.route()`": board.route,
        "`Task.from_text`": lambda: pacplan.Task.from_text(task.domain, task.problem),
        "`task.replace(init=..)`": lambda: task.replace(init=init),
        "`task.solve()`": task.solve,
        "`task.validate(plan)`": lambda: task.validate(plan),
        "`play`, one level": lambda: pacplan.play(maze=maze, levels=1, seed=SEED),
        "`compare`, the planner": lambda: pacplan.compare(["planner"], games=count, seed=SEED),
        "`compare`, an agent in Python": lambda: pacplan.compare({"mine": first_move}, games=count),
        "1,000 steps of one Gymnasium environment": step_thousand,
    }


def features() -> None:
    """Median milliseconds of each main call, on three mazes and with 10, 100 and 1,000 games."""
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        for size, count in (("14x13", 10), ("28x31", 100), ("90x97", 1000)):
            maze = os.path.join(folder, f"{size}.lay")
            words = ["generate", "maze", "--size", size, "--seed", str(SEED), "--out", maze]
            subprocess.run([sys.executable, "-m", "pacplan", *words], check=True, capture_output=True)
            columns.append({name: median_ms(work) for name, work in calls_on(maze, count).items()})
    print("| Python call: ms | Small | Usual | Ten times |\n|---|---|---|---|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(f"{float(f'{column[name]:.2g}'):g}" for column in columns), "|")


def median_ms(work: Callable[[], object]) -> float:
    """Of as many runs as fit in half a second, and of 99 at most."""
    times: list[float] = []
    while len(times) < 99 and sum(times) < 0.5:
        times.append(seconds(work))
    return 1e3 * statistics.median(times)


def up() -> None:
    """`solve` of each engine, on a problem that was read anew for each call."""
    from unified_planning.io import PDDLReader
    from unified_planning.shortcuts import OneshotPlanner, get_environment

    pacplan.up.register()
    get_environment().credits_stream = None
    for maze in MAZES:
        for domain in ("corridors", "tiles"):
            task = pacplan.Game(maze).board.export(domain)
            times: dict[str, list[float]] = {"pacplan": [], "fast-downward": []}
            # The other engine takes over a minute to write `corridors` out.
            for _ in range(3 if domain == "tiles" else 1):
                for name, own_times in times.items():
                    problem = PDDLReader().parse_problem_string(task.domain, task.problem)
                    with OneshotPlanner(name=name) as planner:
                        start = time.perf_counter()
                        result = planner.solve(problem)
                        own_times.append(time.perf_counter() - start)
                    if result.plan is None:
                        raise SystemExit(f"{name} found no plan: {result.status}")
            ours, theirs = (1e3 * statistics.median(own_times) for own_times in times.values())
            print(
                f"{maze}, {domain}: {ours:.0f} ms; Fast Downward {theirs:.0f} ms, {theirs / ours:.0f} times"
            )


def pacai(games: int = 200, seed: int = 1000) -> None:
    """Wins inside pacai's engine, against its random ghosts. They do not depend on the clock."""
    from pacai.pacman.bin import main

    logging.disable(logging.INFO)
    for board in ("classic-small", "classic-medium", "classic-original"):
        flags = f"--ui null --board {board} --num-games {games} --seed {seed}"
        _, results = main([*flags.split(), "--pacman", "pacplan.pacai.PlannerAgent"])
        wins = sum(result.winning_agent_indexes == [0] for result in results)
        score = statistics.mean(result.score for result in results)
        print(f"{board}: won {wins} of {games}, with a mean score of {score:.0f}")


if __name__ == "__main__":
    # `vector` is last, since it keeps the process on one core.
    topics: dict[str, Callable[[], None]] = {
        topic.__name__: topic for topic in (features, call, up, pacai, vector)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(topics))
    chosen = parser.parse_args().topics or list(topics)
    if not set(chosen) <= set(topics):
        parser.error(f"the topics are {', '.join(topics)}")
    for name, topic in topics.items():
        if name in chosen:
            print(f"\n{name}: {topic.__doc__}")
            topic()

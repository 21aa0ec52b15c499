"""Plays inside `pacman.py` of the UC Berkeley Pac-Man projects.

That program looks for agents in the files named `*Agents.py`. Put this line in `pacplanAgents.py`
beside it, and run `python pacman.py -p PlannerAgent`:

    from pacplan.berkeley import PlannerAgent
"""

from __future__ import annotations

from typing import Any

from ._native import Agent, Board
from ._options import agent_options
from .values import Ghost, Move, Place

_MOVES: dict[str, Move] = {"North": "up", "South": "down", "West": "left", "East": "right", "Stop": None}
_DIRECTIONS = {move: direction for direction, move in _MOVES.items()}


def board(state: Any, first: Board | None = None, ghosts: str = "random") -> Board:
    """A `GameState` as a pacplan board. Its y counts down, where Berkeley's counts up.

    Give the `first` board of the game for each later one. `ghosts` is "random" or "directional".
    """
    top = state.getWalls().height - 1

    def place(position: tuple[float, float]) -> Place:
        return int(position[0]), top - int(position[1])

    def ghost(seen: Any) -> Ghost:
        x, y = seen.getPosition()
        start = place(seen.start.getPosition())
        return Ghost((x, top - y), _MOVES[seen.getDirection()], seen.scaredTimer, start=start)

    now: dict[str, Any] = {
        "pills": [place(food) for food in state.getFood().asList()],
        "power_pills": [place(capsule) for capsule in state.getCapsules()],
        "pacman": place(state.getPacmanPosition()),
        "ghosts": [ghost(seen) for seen in state.getGhostStates()],
    }
    if first is None:
        walls = map(place, state.getWalls().asList())
        first = Board.build(walls=walls, rules={"ghosts": ghosts}, **now)
    heading = _MOVES[state.getPacmanState().getDirection()]
    return first.later(heading=heading, score=int(state.getScore()), **now)


class PlannerAgent:
    """Follows a planned route, and plans against the ghosts.

    `ghosts` says which to expect: "random" or "directional". The other options are those of
    `pacplan.Agent`, and may be given as `-a planner=fast-downward,avoid=paper`.
    """

    def __init__(self, index: int = 0, ghosts: str = "random", **options: Any) -> None:
        self.index = index
        self._ghosts = ghosts
        self._agent = Agent(**agent_options(options))
        self._first: Board | None = None

    def registerInitialState(self, state: Any) -> None:
        self._first = board(state, ghosts=self._ghosts)

    def getAction(self, state: Any) -> str:
        return _DIRECTIONS[self._agent.decide(board(state, self._first, self._ghosts))]

"""Plays inside pacai (`edq-pacai` on PyPI):

python -m pacai.pacman --pacman pacplan.pacai.PlannerAgent
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pacai.core.action
import pacai.core.agent
import pacai.core.board
import pacai.core.gamestate
import pacai.pacman.board
import pacai.pacman.gamestate

from ._native import Agent, Board
from ._options import OPTIONS, agent_options
from .values import Ghost, Move, Place

_MOVES: dict[pacai.core.action.Action | None, Move] = {
    None: None,
    pacai.core.action.NORTH: "up",
    pacai.core.action.SOUTH: "down",
    pacai.core.action.WEST: "left",
    pacai.core.action.EAST: "right",
    pacai.core.action.STOP: None,
}
_ACTIONS = {move: action for action, move in _MOVES.items() if action is not None}
_PACMAN = pacai.pacman.gamestate.PACMAN_AGENT_INDEX

# There a frightened ghost takes a whole step every tick and a half, and its timer counts its own moves.
_FRIGHTENED_TICKS_A_MOVE = 1.5
_RULES = {
    "frightened_speed": round(100 / _FRIGHTENED_TICKS_A_MOVE),
    "fright_ticks": int((pacai.pacman.gamestate.SCARED_TIME - 1) * _FRIGHTENED_TICKS_A_MOVE),
    # An eaten ghost takes a turn to come back, and kills Pac-Man if he is on its start.
    "nest_ticks": 1,
}


def _place(position: pacai.core.board.Position | None) -> Place:
    if position is None:
        raise ValueError("an agent is not on the board")
    return position.col, position.row


def _places(positions: Iterable[pacai.core.board.Position]) -> list[Place]:
    return [_place(position) for position in positions]


def _ghost(state: pacai.pacman.gamestate.GameState, index: int) -> Ghost:
    start = _place(state.board.get_agent_initial_position(index))
    position = state.get_agent_position(index)
    if position is None:
        return Ghost(start, nest_ticks=1, start=start)
    moves_left = state.scared_timers.get(index, 0)
    # Its last frightened move may come in the very next tick.
    fright_ticks = 1 + int((moves_left - 1) * _FRIGHTENED_TICKS_A_MOVE) if moves_left else 0
    return Ghost(_place(position), _MOVES[state.get_last_agent_action(index)], fright_ticks, start=start)


def board(
    state: pacai.core.gamestate.GameState, first: Board | None = None, contact_first: bool = False
) -> Board:
    """A game state as a pacplan board. Give the `first` board of the game for each later one.

    In pacai a ghost on a power pill can catch Pac-Man, so give an agent a board with `contact_first`.
    """
    if not isinstance(state, pacai.pacman.gamestate.GameState):
        raise TypeError("pacplan plays only pacai's game of Pac-Man")
    now: dict[str, Any] = {
        "pills": _places(state.get_food()),
        "power_pills": _places(state.board.get_marker_positions(pacai.pacman.board.MARKER_CAPSULE)),
        "pacman": _place(state.get_agent_position(_PACMAN)),
        "ghosts": [_ghost(state, index) for index in sorted(state.move_delays) if index != _PACMAN],
    }
    if first is None:
        first = Board.build(walls=_places(state.board.get_walls()), rules=_RULES, **now)
    heading = _MOVES[state.get_last_agent_action(_PACMAN)]
    ticks = len(state.get_agent_actions(_PACMAN))
    return first.later(
        heading=heading, score=int(state.score), ticks=ticks, contact_first=contact_first, **now
    )


class PlannerAgent(pacai.core.agent.Agent):
    """Follows a planned route, and plans against the ghosts.

    The options are those of `pacplan.Agent`, and may be given as `--agent-arg 0::avoid=paper`.
    """

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._agent = Agent(**agent_options({key: arguments[key] for key in OPTIONS if key in arguments}))
        self._first: Board | None = None

    def game_start(self, initial_state: pacai.core.gamestate.GameState) -> None:
        self._first = board(initial_state)

    def get_action(self, state: pacai.core.gamestate.GameState) -> pacai.core.action.Action:
        return _ACTIONS[self._agent.decide(board(state, self._first, contact_first=True))]

"""PDDL planning for Pac-Man: solve tasks, step games, and compare agents.

>>> import pacplan
>>> len(pacplan.Game().board.route())
248

The modules `gym`, `up`, `berkeley` and `pacai` join it to other libraries. Each is imported on first use.
"""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import _registration
from ._functions import check, compare, play, solve, validate
from ._native import VERSION, Agent, Board, Comparison, Game, Replay, Route, Solution, Task
from .errors import (
    Error,
    FileError,
    InputError,
    LimitError,
    PacplanWarning,
    PlannerError,
    UnsupportedError,
)
from .values import ACTIONS, Diagnostic, Events, Ghost, Move, Place, Verdict

__version__ = VERSION
__all__ = [
    "ACTIONS",
    "Agent",
    "Board",
    "Comparison",
    "Diagnostic",
    "Error",
    "Events",
    "FileError",
    "Game",
    "Ghost",
    "InputError",
    "LimitError",
    "Move",
    "PacplanWarning",
    "Place",
    "PlannerError",
    "Replay",
    "Route",
    "Solution",
    "Task",
    "UnsupportedError",
    "Verdict",
    "check",
    "compare",
    "play",
    "solve",
    "validate",
]

if TYPE_CHECKING:
    from . import berkeley as berkeley
    from . import gym as gym
    from . import pacai as pacai
    from . import up as up
else:

    def __getattr__(name: str) -> ModuleType:
        if name in ("berkeley", "gym", "pacai", "up"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


_registration.register_with_gymnasium()

"""The small values that pacplan takes and gives."""

from __future__ import annotations

from typing import Literal, NamedTuple, Optional

Direction = Literal["up", "down", "left", "right"]
Move = Optional[Direction]
"""A direction, or None to stand still."""
Place = tuple[int, int]
"""A column and a row, from 0 at the top left."""

ACTIONS: tuple[Move, ...] = ("up", "down", "left", "right", None)
"""The move of each action's number in Gymnasium."""


class Ghost(NamedTuple):
    """A ghost on a board."""

    position: tuple[float, float]
    """Its place. Under Berkeley's rules a frightened ghost may be half a tile along its heading."""
    heading: Move = None
    """Its last move."""
    fright_ticks: int = 0
    """The ticks for which it is still frightened."""
    nest_ticks: int = 0
    """The ticks until it comes into the maze, at `position`."""
    start: Place | None = None
    """Where it comes back after it is eaten. For None, `Board.build` takes the nearest free place."""

    @property
    def dangerous(self) -> bool:
        """Whether it would kill Pac-Man."""
        return self.nest_ticks == 0 and self.fright_ticks == 0

    @property
    def edible(self) -> bool:
        """Whether Pac-Man would eat it."""
        return self.nest_ticks == 0 and self.fright_ticks > 0


class Events(NamedTuple):
    """What happened in a tick."""

    points: int
    """The change in the score."""
    power_pill: bool
    ghosts_eaten: int
    died: bool
    level_cleared: bool


class Verdict(NamedTuple):
    """Whether a plan solves a task. It is true if so."""

    valid: bool
    cost: float | None
    failed_step: int | None
    """Counted from 1. It is None if every step applies."""
    reason: str | None

    def __bool__(self) -> bool:
        return self.valid


class Diagnostic(NamedTuple):
    """An error or a warning about some input. It prints as it does on the command line."""

    kind: str
    """As in `--json`: "syntax", "unknown-name" and so on. A warning is "suspicious"."""
    message: str
    file: str | None
    line: int | None
    column: int | None
    hint: str | None
    text: str
    """All of that, with the line of the file."""

    def __str__(self) -> str:
        return self.text

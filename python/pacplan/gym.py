"""The Gymnasium environment "pacplan/PacMan-v0", alone and vectorised.

The actions are the indices of `pacplan.ACTIONS`, and the reward is the change in the score.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._native import Agent, Environments, Game
from .values import ACTIONS

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Path, WorldOptions

Array = NDArray[Any]
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 12}


class _Games:
    """What the two environments share."""

    def __init__(
        self,
        count: int,
        render_mode: str | None,
        observation: str,
        expert: Agent | bool,
        pddl: Path | bool,
        world: WorldOptions,
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"render_mode is 'ansi', 'rgb_array' or None, and not {render_mode!r}")
        self.native = Environments(count, observation, world)
        self._count = count
        self._render_mode = render_mode
        self._reports_expert = expert is not False
        self._expert = Agent(avoid="planning") if isinstance(expert, bool) else expert
        self._pddl = pddl
        example = self.native.observe()[0]
        low = -1 if observation == "compact" else 0
        self.observation_space = gymnasium.spaces.Box(low, 1, example.shape, example.dtype)

    def expert_actions(self) -> list[int]:
        return self.native.expert_actions(self._expert)

    def info(self) -> dict[str, Sequence[Any]]:
        """A list for each key that was asked for."""
        info: dict[str, Sequence[Any]] = {}
        if self._reports_expert:
            info["expert_action"] = self.expert_actions()
        if self._pddl is not False:
            domain = None if self._pddl is True else self._pddl
            boards = (self.native.game(index).board for index in range(self._count))
            info["pddl"] = [board.export(domain).problem for board in boards]
        return info

    def render(self, index: int) -> Any:
        if self._render_mode == "ansi":
            return f"{self.native.game(index).board}\n"
        return self.native.picture(index) if self._render_mode else None


def _draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


class PacManEnv(gymnasium.Env[Array, np.int64]):
    """One game. `reset(seed=n)` starts the game of `pacplan.Game(seed=n)`.

    `observation` is "compact" or "grid". `maze`, `rules`, `ghosts` and `levels` are as for `pacplan.Game`.
    With `expert`, which is True or a `pacplan.Agent`, each info has that agent's "expert_action". With
    `pddl`, which is True or a domain, it has the board's problem as "pddl".
    """

    metadata = _METADATA

    def __init__(
        self,
        render_mode: str | None = None,
        observation: str = "compact",
        expert: Agent | bool = False,
        pddl: Path | bool = False,
        **world: Unpack[WorldOptions],
    ) -> None:
        self._games = _Games(1, render_mode, observation, expert, pddl, world)
        self._seeded_from: np.random.Generator | None = None
        self._has_ended = False
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self._games.native.game(0)

    def expert_action(self) -> int:
        """The action of the expert, who by default is the planner under the layer "planning"."""
        return self._games.expert_actions()[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None and self._seeded_from is not self.np_random:
            seed = _draw_seed(self.np_random)
        self._seeded_from = self.np_random
        self._games.native.reset(0, seed)
        self._has_ended = False
        return self._games.native.observe()[0], self._info()

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        actions = np.array([operator.index(action)], dtype=np.int64)
        feedback: tuple[Array, ...] = self._games.native.step(actions)
        reward, terminated, truncated = (array.item() for array in feedback)
        self._has_ended = terminated or truncated
        return self._games.native.observe()[0], reward, terminated, truncated, self._info()

    def render(self) -> Any:
        return self._games.render(0)

    def _info(self) -> dict[str, Any]:
        return {key: values[0] for key, values in self._games.info().items()}


class PacManVectorEnv(VectorEnv[Array, Array, Array]):
    """Many games that step in one call, with the options of `PacManEnv`.

    A game that has ended starts again at the next step. `reset(seed=n)` gives the games the seeds from n.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        observation: str = "compact",
        expert: Agent | bool = False,
        pddl: Path | bool = False,
        **world: Unpack[WorldOptions],
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs cannot be {num_envs}")
        self._games = _Games(num_envs, render_mode, observation, expert, pddl, world)
        self._is_seeded = False
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def game(self, index: int) -> Game:
        """A copy of one game as it stands."""
        return self._games.native.game(index)

    def expert_actions(self) -> Array:
        """The action of the expert in each game."""
        return np.array(self._games.expert_actions())

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if seed is None and not self._is_seeded:
            seed = _draw_seed(self.np_random)
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
            seeds = range(seed, int(seed) + self.num_envs)
        else:
            seeds = seed
        mask = (options or {}).get("reset_mask", [True] * self.num_envs)
        if not len(seeds) == len(mask) == self.num_envs:
            raise ValueError(f"give a seed and a mask's entry for each of the {self.num_envs} environments")
        for index in np.flatnonzero(mask).tolist():
            self._games.native.reset(index, seeds[index])
        self._is_seeded = True
        return self._games.native.observe(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False).reshape(-1)
        rewards, terminated, truncated = self._games.native.step(actions)
        return self._games.native.observe(), rewards, terminated, truncated, self._info()

    def render(self) -> Any:
        return tuple(map(self._games.render, range(self.num_envs))) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        info = {}
        for key, values in self._games.info().items():
            info[key] = np.array(values, dtype=object if key == "pddl" else np.int64)
            info[f"_{key}"] = np.ones(self.num_envs, dtype=np.bool_)
        return info

"""Types that only a type checker needs."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Protocol, TypedDict

from typing_extensions import TypeAlias

Path: TypeAlias = str | PathLike[str]
Paths: TypeAlias = Path | Sequence[Path]
Rules: TypeAlias = Path | Mapping[str, str | float]

class Strategy(Protocol):
    @property
    def advise(self) -> Callable[..., Any]: ...

class Layer(Protocol):
    @property
    def decide(self) -> Callable[..., Any]: ...

class Ghosts(Protocol):
    @property
    def choose(self) -> Callable[..., Any]: ...

AnyStrategy: TypeAlias = str | Callable[..., Any] | Strategy
AnyLayer: TypeAlias = str | Callable[..., Any] | Layer
AnyGhosts: TypeAlias = str | Callable[..., Any] | Ghosts

class WorldOptions(TypedDict, total=False):
    maze: Paths | None
    rules: Rules | None
    ghosts: AnyGhosts | None
    levels: int | None

class PlannerOptions(TypedDict, total=False):
    optimal: bool
    anytime: bool
    time_limit: float | None
    memory_limit: float | None
    work_limit: int | None
    search: str | None
    planner_path: Path | None
    keep: Path | None

class SolveOptions(PlannerOptions, total=False):
    seed: int | None

class AgentOptions(PlannerOptions, total=False):
    avoid: AnyLayer | None
    planner: Path | None
    domain: Path | None
    latency: int | None

class PlayOptions(WorldOptions, AgentOptions, total=False): ...

class CompareOptions(WorldOptions, PlannerOptions, total=False):
    avoid: AnyLayer | Sequence[AnyLayer] | None
    planner: Paths | None
    domain: Paths | None
    latency: int | None
    agent_rules: Rules | None
    baseline: str | None
    jobs: int | None
    csv: Path | None

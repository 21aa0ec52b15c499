"""Options for an agent that come from another engine's command line, where every value is text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any


def _flag(text: str) -> bool:
    return text.lower() not in ("", "0", "false", "no")


OPTIONS: dict[str, Callable[[str], object]] = {
    "agent": str,
    "avoid": str,
    "planner": str,
    "domain": str,
    "search": str,
    "planner_path": str,
    "keep": str,
    "optimal": _flag,
    "anytime": _flag,
    "time_limit": float,
    "memory_limit": float,
    "work_limit": int,
    "latency": int,
    "seed": int,
}


def agent_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords for `pacplan.Agent`, with the strongest layer as the default."""
    options: dict[str, Any] = {"avoid": "planning"}
    for key, value in given.items():
        read = OPTIONS.get(key, str)
        options[key] = read(str(value)) if isinstance(value, (str, int)) else value
    return options

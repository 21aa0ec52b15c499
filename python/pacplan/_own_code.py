"""Finds users' strategies, layers and ghosts, and calls them with the arguments that they ask for."""

from __future__ import annotations

import copy
import functools
import hashlib
import inspect
import random
import sys
import traceback
import uuid
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ._native import Board
from .values import Direction, Move


class Instance:
    """The user's code for one game."""

    def __init__(self, given: Any, method: str) -> None:
        if _is_class(given):
            given = given()
        elif hasattr(given, method):
            given = copy.deepcopy(given)
        self._function = getattr(given, method, given)
        self._reset = getattr(given, "reset", None)
        self._parameters = inspect.signature(self._function).parameters

    def advise(self, board: Board, fled: list[Direction], seed: int) -> Any:
        extras = {"fled": fled} if "fled" in self._parameters else {}
        return self._function(board, **extras, **self._rng(seed))

    def decide(self, board: Board, advice: Move, seed: int) -> Any:
        return self._function(board, advice, **self._rng(seed))

    def choose(self, board: Board, ghost: int, options: list[Direction], seed: int | None) -> Any:
        choice = self._function(board, ghost, options, **self._rng(seed))
        if choice not in options:
            raise ValueError(f"ghost {ghost} cannot go {choice!r}: its options are {options}")
        return choice

    def reset(self) -> None:
        if self._reset is not None:
            self._reset()

    def _rng(self, seed: int | None) -> dict[str, random.Random]:
        # A look-ahead that wants the likeliest future gives no seed, and so sees nothing of the real one.
        return {"rng": random.Random(seed or 0)} if "rng" in self._parameters else {}


class Code(NamedTuple):
    name: str
    version: str
    """Games that were played by another version are never resumed."""
    start: Callable[[], Instance]


def adopt(given: Any, method: str) -> Code:
    """Takes "file.py:Name", a class with the `method`, an object with it, or a function in its place."""
    if isinstance(given, str):
        name, version, given = _load(given)
    else:
        # An object in memory may change at any time, as when it is trained.
        version = uuid.uuid4().hex[:8]
        name = getattr(_unwrapped(given), "__name__", type(given).__name__)
    if not hasattr(_unwrapped(given), method) and (_is_class(given) or not callable(given)):
        raise TypeError(f"`{name}` is no function, and has no method `{method}`")
    return Code(name, version, functools.partial(Instance, given, method))


def _unwrapped(given: Any) -> Any:
    return given.func if isinstance(given, functools.partial) else given


def _is_class(given: Any) -> bool:
    return inspect.isclass(_unwrapped(given))


def _load(reference: str) -> tuple[str, str, Any]:
    file, separator, name = reference.rpartition(".py:")
    if not (separator and name):
        raise ValueError(f"name a class or a function in the file, as in {reference.rstrip(':')}:MyAgent")
    path = Path(f"{file}.py")
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    source = path.read_bytes()
    version = hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:8]
    module = _run(path.resolve(), source, version)
    if not hasattr(module, name):
        raise AttributeError(f"{path} has no `{name}`")
    return f"{path.name}:{name}", version, getattr(module, name)


def _run(path: Path, source: bytes, version: str) -> ModuleType:
    # As for a script, its neighbours can be imported. Its own name must hide no other module.
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    module = ModuleType(f"{path.stem}_{version}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


def describe(error: BaseException) -> str:
    """One line: the exception, and the last line of the user's code that it passed."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    if not theirs:
        return text
    return f"{text} ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})"

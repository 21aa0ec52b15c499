"""Makes `gymnasium.make("pacplan/PacMan-v0")` work after `import pacplan`, in either order of imports.

To import Gymnasium takes a hundred times as long as a solve, and every command would pay for it.
So if it is not loaded yet, the environment is registered when it is.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


def register_with_gymnasium() -> None:
    if "gymnasium" in sys.modules:
        _register(sys.modules["gymnasium"])
    else:
        sys.meta_path.insert(0, _Watcher())


def _register(gymnasium: ModuleType) -> None:
    name = "pacplan/PacMan-v0"
    if name not in gymnasium.registry:
        gymnasium.register(name, "pacplan.gym:PacManEnv", vector_entry_point="pacplan.gym:PacManVectorEnv")


class _Watcher:
    """Finds Gymnasium as Python would, and adds a last step to its import."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name == "gymnasium" else None
        if spec is None or spec.origin is None or spec.loader is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_register(module: ModuleType) -> None:
            execute(module)
            _register(module)

        spec.loader.exec_module = execute_and_register  # type: ignore[method-assign]
        return spec

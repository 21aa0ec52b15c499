"""The exceptions of pacplan. A planner that finds no plan raises none: see `Solution.outcome`."""

from __future__ import annotations

from .values import Diagnostic


class Error(Exception):
    """Any fault. Its `kind`, `message`, `file`, `line`, `column` and `hint` are those of a `Diagnostic`."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.kind = diagnostic.kind
        self.message = diagnostic.message
        self.file = diagnostic.file
        self.line = diagnostic.line
        self.column = diagnostic.column
        self.hint = diagnostic.hint


class InputError(Error, ValueError):
    """A file, a text or an argument is wrong."""


class UnsupportedError(InputError):
    """The input uses a legal feature that pacplan, or the chosen planner, lacks."""


class LimitError(InputError):
    """The input is past a stated limit."""


class FileError(Error, OSError):
    """A file could not be read or written, or would have been replaced."""


class PlannerError(Error, RuntimeError):
    """A planner is not installed, or gave no route."""


class PacplanWarning(UserWarning):
    """The call went on, but its result may not be what was meant."""


_CLASSES: dict[str, type[Error]] = {
    "io": FileError,
    "would-replace": FileError,
    "unsupported": UnsupportedError,
    "limit": LimitError,
    "planner": PlannerError,
}


def _exception(diagnostic: Diagnostic) -> Error:
    return _CLASSES.get(diagnostic.kind, InputError)(diagnostic)

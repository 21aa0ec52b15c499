"""The commands `pacplan` and `pacplan-ff`."""

import os
import signal
import sys

from . import _native


def _prepare() -> None:
    # Python's handler only sets a flag, which nothing would look at. The commands bring their own.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Planners that were installed beside pacplan are found even if the environment is not active.
    if sys.prefix != sys.base_prefix:
        os.environ.setdefault("VIRTUAL_ENV", sys.prefix)


def pacplan() -> int:
    _prepare()
    # Stdout is for results, such as JSON, so what a user's agent prints goes beside the warnings.
    sys.stdout = sys.stderr
    return _native.run_pacplan(["pacplan", *sys.argv[1:]])


def pacplan_ff() -> int:
    _prepare()
    return _native.run_pacplan_ff(["pacplan-ff", *sys.argv[1:]])

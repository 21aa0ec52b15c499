"""`python -m pacplan`, for when the folder of scripts is not on `PATH`."""

import sys

from ._commands import pacplan

if __name__ == "__main__":
    sys.exit(pacplan())

"""The `mazewave` command."""

import signal
import sys

from mazewave._core import _run


def main() -> int:
    """Run the command on this process's arguments, and return its exit status."""
    # Python's own handler would hold Ctrl-C back until the native code returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _run(["mazewave", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""`python -m nimkit` is the `nimkit` command, for when that is not on the PATH."""

import sys

from nimkit.commands.main import main

if __name__ == "__main__":
    sys.exit(main())

"""`python -m narrator_desk`."""

import sys

from narrator_desk.cli import main

if __name__ == "__main__":
    sys.exit(main())

"""An offline desk for the narrator of a tabletop role-playing game."""

import os

# numpy would otherwise slow the start with a pool of threads for matrix work, and there is none.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

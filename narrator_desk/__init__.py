"""An offline desk for the narrator of a tabletop role-playing game."""

import gc
import os

__version__ = "0.1.0"

# Both shorten the start. numpy would make a pool of threads for matrix work, of which there is
# none, and Python would search the modules for garbage many times over while they load.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)

"""The window. No other package imports Qt."""

import builtins
import os

_plain_import = builtins.__import__
import PySide6.QtCore  # noqa: E402, F401

# PySide replaces `import` with its own, which reads the source of every module that is loaded, and
# so takes a seventh of the start. It serves only `from __feature__` and `from PySide6.… import *`.
builtins.__import__ = _plain_import

# Qt traces a letter above 64 pixels afresh each time, as most are on a 4K player screen.
os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "128")

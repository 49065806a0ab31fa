"""The window. No other package imports Qt."""

import builtins

_plain_import = builtins.__import__
import PySide6.QtCore  # noqa: E402, F401

# PySide replaces `import` with its own, which reads the source of every module that is loaded, to
# see whether it asks for snake_case names. None does, and the reading is a tenth of the start.
builtins.__import__ = _plain_import

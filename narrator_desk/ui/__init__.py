"""The window. No other package imports Qt."""

import builtins

_plain_import = builtins.__import__
import PySide6.QtCore  # noqa: E402, F401

# PySide replaces `import` with its own, which reads the source of every module that is loaded, and
# so takes a seventh of the start. It serves only `from __feature__` and `from PySide6.… import *`.
builtins.__import__ = _plain_import

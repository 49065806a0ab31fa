"""Where the bundle starts."""

import os
import sys

from narrator_desk.cli import main

if sys.platform == "linux":
    # PyInstaller points these at the bundle. This process no longer needs them, and a file manager
    # that inherited them would load our Qt in place of its own.
    for name in "LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH":
        os.environ.pop(name, None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())

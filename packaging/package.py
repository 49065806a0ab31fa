"""Build the bundle, and wrap it for this system in dist/."""

import shutil
import sys

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import for_linux
import for_macos
import for_windows
from product import BUILD, BUNDLE, DIST, HERE, ROOT, call, icon

WRAPPERS = {"linux": for_linux.wrap, "win32": for_windows.wrap, "darwin": for_macos.wrap}


def draw_icons() -> None:
    picture = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icon.svg")).render(painter)
    picture.save(str(icon("png")))
    with Image.open(icon("png")) as large:
        large.save(icon("ico"))
        large.save(icon("icns"))


def main() -> None:
    shutil.rmtree(DIST, ignore_errors=True)
    for folder in BUILD, DIST:
        folder.mkdir(exist_ok=True)
    draw_icons()
    options = "--noconfirm", "--log-level=WARN", f"--workpath={BUILD}"
    call(
        sys.executable,
        "-m",
        "PyInstaller",
        *options,
        f"--distpath={BUNDLE.parent}",
        HERE / "desk.spec",
    )
    WRAPPERS[sys.platform]()
    for made in sorted(DIST.iterdir()):
        print(f"{made}  {made.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()

"""A .deb, and an archive that runs from wherever it is unpacked."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

from dev import DEBIAN_PACKAGES
from product import (
    BUILD,
    BUNDLE,
    FILE_KINDS,
    HERE,
    LICENCES,
    PROGRAM,
    ROOT,
    VERSION,
    call,
    download,
)

DEB, ARCHIVE = download("linux", ".deb"), download("linux", ".tar.xz")
# Higher levels take several times as long, to save a few megabytes.
_XZ_LEVEL = 1
_BASE_LIBRARIES = "libffi8", "libstdc++6", "libzstd1", "zlib1g"


def wrap() -> None:
    os.umask(0o022)
    # Only Python's own: stripping breaks libraries that were patched into a wheel.
    library = BUNDLE / "lib"
    call("strip", *library.glob("libpython*"), *library.glob("**/lib-dynload/*.so"))
    shutil.copy(LICENCES, BUNDLE)
    shutil.copy(HERE / "linux" / "add-to-menu", BUNDLE)
    write_menu_entry(BUNDLE / "share")
    call("chmod", "-R", "u=rwX,go=rX", BUNDLE)
    _deb()
    packing = f"--use-compress-program=xz -T0 -{_XZ_LEVEL}", "--owner=0", "--group=0"
    call("tar", "--create", *packing, "--file", ARCHIVE, "--directory", BUNDLE.parent, PROGRAM)


def write_menu_entry(share: Path) -> None:
    """With its icon, and the kinds of file that it opens."""
    entry = (HERE / "linux" / f"{PROGRAM}.desktop").read_text()
    opens = "".join(f"{kind.mime};" for kind in FILE_KINDS)
    _write(share / "applications" / f"{PROGRAM}.desktop", f"{entry}MimeType={opens}\n")
    drawing = (ROOT / "resources" / "icon.svg").read_text()
    _write(share / "icons/hicolor/scalable/apps" / f"{PROGRAM}.svg", drawing)
    kinds = "".join(
        f'  <mime-type type="{kind.mime}"><comment>{kind.title}</comment>'
        f'<icon name="{PROGRAM}"/><glob pattern="*.{kind.extension}"/></mime-type>\n'
        for kind in FILE_KINDS
    )
    namespace = "http://www.freedesktop.org/standards/shared-mime-info"
    listing = f'<?xml version="1.0"?>\n<mime-info xmlns="{namespace}">\n{kinds}</mime-info>\n'
    _write(share / "mime/packages" / f"{PROGRAM}.xml", listing)


def _deb() -> None:
    tree = BUILD / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    home, share = tree / "usr/lib" / PROGRAM, tree / "usr/share"
    shutil.copytree(BUNDLE, home, symlinks=True, copy_function=os.link)
    (home / "add-to-menu").unlink()
    (tree / "usr/bin").mkdir(parents=True)
    (tree / "usr/bin" / PROGRAM).symlink_to(f"../lib/{PROGRAM}/{PROGRAM}")
    (home / "share").rename(share)
    _write(share / "doc" / PROGRAM / "copyright", LICENCES.read_text(encoding="utf-8"))
    _write(tree / "DEBIAN/control", _control(tree))
    call("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{_XZ_LEVEL}", "--build", tree, DEB)


def _control(tree: Path) -> str:
    needs = f"libc6 (>= {platform.libc_ver()[1]})", *_BASE_LIBRARIES, *DEBIAN_PACKAGES.split()
    return (
        (HERE / "linux" / "control")
        .read_text()
        .format(
            version=VERSION,
            architecture=subprocess.check_output(
                ["dpkg", "--print-architecture"], text=True
            ).strip(),
            kilobytes=sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
            depends=", ".join(needs),
        )
    )


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")

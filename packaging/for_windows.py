"""A per-user installer, signed if WINDOWS_CERTIFICATE_FILE names a .pfx."""

import os
import shutil
from pathlib import Path

from product import BUNDLE, HERE, LICENCES, PROGRAM, VERSION, call, download, icon

_TIMESTAMPS = "http://timestamp.digicert.com"


def wrap() -> None:
    installer = download("windows", "-setup.exe")
    shutil.copy(LICENCES, BUNDLE)
    _sign(BUNDLE / f"{PROGRAM}.exe")
    compile_installer(BUNDLE, icon("ico"), installer)
    _sign(installer)


def compile_installer(bundle: Path, picture: Path, installer: Path) -> None:
    given = {"VERSION": VERSION, "BUNDLE": bundle, "ICON": picture, "OUT": installer}
    call(
        _tool("makensis", "NSIS"),
        *("-V2", "-WX"),
        *(f"-D{name}={value}" for name, value in given.items()),
        HERE / "windows" / "installer.nsi",
    )


def _sign(program: Path) -> None:
    if certificate := os.environ.get("WINDOWS_CERTIFICATE_FILE"):
        key = "/f", certificate, "/p", os.environ["WINDOWS_CERTIFICATE_PASSWORD"]
        digests = "/fd", "SHA256", "/tr", _TIMESTAMPS, "/td", "SHA256"
        call(_tool("signtool", "Windows Kits/10/bin/*/x64"), "sign", *key, *digests, program)


def _tool(name: str, folder: str) -> str | Path:
    """Their installers put neither tool on the path."""
    programs = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"))
    if found := shutil.which(name) or max(programs.glob(f"{folder}/{name}.exe"), default=None):
        return found
    raise SystemExit(f"{name} is needed, and is not installed.")

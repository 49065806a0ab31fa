"""The one-folder bundle that every installer wraps. Build it with `dev.py package`."""

import sys
from pathlib import Path

sys.path[:0] = SPECPATH, str(Path(SPECPATH).parent)

import contents
import notices
import product
from for_macos import IDENTIFIER, identity, info_plist

found = Analysis(
    [str(product.HERE / "launch.py")],
    pathex=[str(product.ROOT)],
    hiddenimports=contents.own_modules(),
    excludes=contents.UNUSED_MODULES,
    datas=[
        *((str(product.ROOT / name), f"narrator_desk/{name}") for name in ("resources", "docs")),
        *contents.icon_fonts(),
    ],
)
binaries, datas = contents.needed(found.binaries, found.datas)
notices.write([name for name, _, _ in found.pure], binaries)
datas.append((product.LICENCES.name, str(product.LICENCES), "DATA"))

program = EXE(
    PYZ(found.pure),
    found.scripts,
    # Names in any script, whatever the locale.
    [("X utf8", None, "OPTION")],
    exclude_binaries=True,
    name=product.PROGRAM,
    contents_directory="lib",
    console=False,
    upx=False,
    icon=str(product.icon("ico")) if sys.platform == "win32" else None,
    codesign_identity=identity(),
)
folder = COLLECT(program, binaries, datas, name=product.PROGRAM, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{product.NAME}.app",
        icon=str(product.icon("icns")),
        bundle_identifier=IDENTIFIER,
        version=product.VERSION,
        info_plist=info_plist(),
    )

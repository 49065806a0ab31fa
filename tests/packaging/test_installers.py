"""The parts of the installers that can be checked without building the bundle."""

import plistlib
import shutil
import sys
from configparser import ConfigParser
from xml.etree import ElementTree

import pytest
from PIL import Image

import contents
import for_linux
import for_macos
import for_windows
import notices
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.feature import panes_of
from product import HERE

EXTENSIONS = ["narrator", "narratorpack"]


def kept(name, source, kind="BINARY"):
    return bool(contents.needed([(name, source, kind)], [])[0])


def test_every_pane_is_bundled_though_nothing_imports_it():
    panes = {
        f"narrator_desk.ui.features.{pane.path.partition(':')[0]}"
        for pane in panes_of(SYSTEMS["mythlight"])
    }
    assert panes <= set(contents.own_modules())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves libraries to the system")
def test_the_desktops_own_libraries_stay_out_unless_it_often_lacks_them():
    assert not kept("libfontconfig.so.1", "/usr/lib/libfontconfig.so.1")
    assert kept("libxcb-cursor.so.0", "/usr/lib/libxcb-cursor.so.0")
    assert kept("libpython3.11.so.1.0", "/usr/lib/libpython3.11.so.1.0")


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt6Network.dll", False),
    ],
)
def test_qt_keeps_its_windows_and_printing_and_loses_its_network(name, wanted):
    assert kept(name, f"/site-packages/{name}") == wanted


def test_a_bundled_library_brings_the_text_of_its_licence():
    ((title, text),) = notices.of_libraries(["lark.tree", "lark.lexer", "json"])
    assert title.startswith("lark ")
    assert "Permission is hereby granted" in text


def test_the_linux_menu_entry_opens_campaigns_and_packs(tmp_path):
    for_linux.write_menu_entry(tmp_path)
    entry = ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications/narrator-desk.desktop")
    kinds = ElementTree.parse(tmp_path / "mime/packages/narrator-desk.xml").getroot()
    assert [kind.find("{*}glob").get("pattern")[2:] for kind in kinds] == EXTENSIONS
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{kind.get('type')};" for kind in kinds)


def test_the_mac_app_opens_campaigns_and_packs():
    info = plistlib.loads(plistlib.dumps(for_macos.info_plist()))
    declared = {
        kind["UTTypeIdentifier"]: kind["UTTypeTagSpecification"]["public.filename-extension"][0]
        for kind in info["UTExportedTypeDeclarations"]
    }
    opened = [declared[kind["LSItemContentTypes"][0]] for kind in info["CFBundleDocumentTypes"]]
    assert opened == EXTENSIONS


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_windows_installer_compiles_and_asks_for_no_administrator(tmp_path):
    (tmp_path / "a bundle" / "lib").mkdir(parents=True)
    (tmp_path / "a bundle" / "narrator-desk.exe").write_text("A stand-in.")
    Image.new("RGBA", (32, 32)).save(tmp_path / "icon.ico")
    for_windows.compile_installer(tmp_path / "a bundle", tmp_path / "icon.ico", tmp_path / "s.exe")
    assert b'requestedExecutionLevel level="asInvoker"' in (tmp_path / "s.exe").read_bytes()
    script = (HERE / "windows" / "installer.nsi").read_text()
    assert all(f'${{DO}} "{extension}"' in script for extension in EXTENSIONS)

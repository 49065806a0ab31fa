"""An .app in a .dmg, signed if MACOS_IDENTITY is set, and notarised if APPLE_ID is too."""

import os
import shutil

from product import BUILD, BUNDLE, FILE_KINDS, LICENCES, NAME, call, download

IDENTIFIER = "org.narratordesk.desk"


def identity() -> str | None:
    return os.environ.get("MACOS_IDENTITY") or None


def info_plist() -> dict[str, object]:
    kinds = {f"{IDENTIFIER}.{kind.extension}": kind for kind in FILE_KINDS}
    return {
        "CFBundleName": NAME,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": kind.title,
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [name],
            }
            for name, kind in kinds.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": name,
                "UTTypeDescription": kind.title,
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [kind.extension]},
            }
            for name, kind in kinds.items()
        ],
    }


def wrap() -> None:
    disk, image = BUILD / "dmg", download("macos", ".dmg")
    shutil.rmtree(disk, ignore_errors=True)
    # Unlike a plain copy, ditto keeps all that a signature covers.
    call("ditto", BUNDLE.with_name(f"{NAME}.app"), disk / f"{NAME}.app")
    shutil.copy(LICENCES, disk)
    (disk / "Applications").symlink_to("/Applications")
    call("hdiutil", "create", "-volname", NAME, "-srcfolder", disk, "-format", "ULMO", image)
    if not (signer := identity()):
        return
    call("codesign", "--sign", signer, "--timestamp", image)
    if account := os.environ.get("APPLE_ID"):
        team, password = os.environ["APPLE_TEAM_ID"], os.environ["APPLE_APP_PASSWORD"]
        login = "--apple-id", account, "--team-id", team, "--password", password
        call("xcrun", "notarytool", "submit", image, *login, "--wait")
        call("xcrun", "stapler", "staple", image)

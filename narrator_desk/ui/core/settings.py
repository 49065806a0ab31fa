"""What is remembered about this computer's desk, outside any campaign."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from narrator_desk.store import paths

_RECENT = 10


class Settings:
    def __init__(self, file: Path | None = None) -> None:
        self._stored = QSettings(str(file or paths.settings_file()), QSettings.Format.IniFormat)
        if not self.text("format") and self._stored.allKeys():
            self._upgrade()
        self._stored.setValue("format", "2")

    def text(self, key: str, default: str = "") -> str:
        return str(self._stored.value(key, default))

    def blob(self, key: str) -> QByteArray:
        value = self._stored.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def put(self, key: str, value: str | QByteArray) -> None:
        self._stored.setValue(key, value)
        self._stored.sync()

    @property
    def light(self) -> bool:
        return self.text("theme") == "light"

    @property
    def text_scale(self) -> int:
        scale = self.text("text_scale")
        return int(scale) if scale.isdecimal() else 100

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").splitlines()]

    def forget(self, folder: Path) -> None:
        self.put("recent", "\n".join(str(each) for each in self.recent if each != folder))

    def remember(self, folder: Path) -> None:
        recent = dict.fromkeys([folder.resolve(), *self.recent])
        self.put("recent", "\n".join(map(str, list(recent)[:_RECENT])))

    def _upgrade(self) -> None:
        from narrator_desk.store.migration.layouts import upgrade_layout

        for old in (each for each in self._stored.allKeys() if each.startswith("layouts/")):
            key, state = upgrade_layout(old, bytes(self.blob(old).data()))
            self._stored.remove(old)
            self._stored.setValue(key, QByteArray(state))

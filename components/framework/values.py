"""The settings of one request: text from the link goes in, checked values come out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import orjson

from components.framework.settings import Setting, Text, TooLarge
from core.errors import InputError

VERSION_KEY, LINK_VERSION = "v", "1"  # Every link begins with its format, as in "#v=1".
SET_BACK = " It was set back."  # A caller that refuses a bad link removes this from a complaint.


class Values:
    """Reading a setting checks it and shows its control. Unread settings' controls are hidden."""

    def __init__(self, link: Mapping[str, str]) -> None:
        self._link = link
        self.controls: dict[str, dict[str, Any]] = {}
        self.corrected: dict[str, str | None] = {}  # what the link should say instead
        self.complaints: list[str] = []

    def read[T](self, setting: Setting[T], **changes: Any) -> T:
        """The setting's value. `changes` replace fields that depend on the data, such as `high`."""
        if changes:
            setting = replace(setting, **changes)
        value, text = setting.default, self._link.get(setting.name)
        if text is not None:
            try:
                value = setting.parse(text)
            except TooLarge as error:
                self._complain(setting, f"is capped: {error}.", str(error.limit))
                value = setting.parse(str(error.limit))
            except InputError as error:
                self._complain(setting, f"is not usable: {error}.{SET_BACK}", None)
        changes.pop("default", None)
        self.controls[setting.name] = {"value": setting.text(value), **changes}
        return value

    def read_json[T](self, setting: Text, kind: type[T]) -> T:
        """A list or dict that the link holds as JSON. The caller checks what is inside."""
        try:
            value = orjson.loads(self.read(setting) or orjson.dumps(kind()))
        except orjson.JSONDecodeError:
            value = None
        if isinstance(value, kind):
            return value
        self.reject(setting, "the link has damaged it")
        return kind()

    def reject(self, setting: Setting[Any], reason: str) -> None:
        """Drop a value that failed a check of the page's own."""
        self._complain(setting, f"is not usable: {reason}.{SET_BACK}", None)

    def record(self, setting: Setting[Any], text: str) -> None:
        """Write a default into the link, so that the link shows the same if the default changes."""
        # After a refusal the browser restores the earlier value, which may change this default.
        if setting.name not in self._link and not self.complaints:
            self.corrected[setting.name] = text

    def forget(self, setting: Setting[Any]) -> None:
        """Treat a setting as left out, without a complaint."""
        self._link = {name: text for name, text in self._link.items() if name != setting.name}

    def adjust(self, setting: Setting[Any], **state: Any) -> None:
        """Change how a control that has been read is shown."""
        self.controls[setting.name].update(state)

    def hide(self, *settings: Setting[Any]) -> None:
        """Hide controls whose settings have been read, but have no effect on this view."""
        for setting in settings:
            del self.controls[setting.name]

    def given(self, setting: Setting[Any]) -> str | None:
        """The link's unchecked text for this setting, or None if the user has not chosen one."""
        return None if setting.name in self.corrected else self._link.get(setting.name)

    def check_names(self, known: Iterable[str]) -> None:
        version = self._link.get(VERSION_KEY, LINK_VERSION)
        if version != LINK_VERSION:
            self.complaints.append(
                f"This link has format {_quoted(version)}, and this Descent Lab reads format "
                f"{LINK_VERSION}. Its settings were read as far as they fit."
            )
        if unknown := sorted(set(self._link) - {VERSION_KEY, *known}):
            self.corrected.update(dict.fromkeys(unknown))
            names = ", ".join(map(_quoted, unknown[:5]))
            self.complaints.append(f"This page has no setting called {names}, so it was left out.")

    def _complain(self, setting: Setting[Any], what: str, instead: str | None) -> None:
        if setting.name not in self.corrected:
            self.complaints.append(f"{setting.label} {_quoted(self._link[setting.name])} {what}")
        self.corrected[setting.name] = instead


def as_json(value: object) -> str | None:
    """A list or dict as a setting's text. An empty one gives None, which removes the setting."""
    return orjson.dumps(value).decode() if value else None


def _quoted(text: str) -> str:
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”"

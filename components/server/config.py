"""What whoever runs the server may set, through the environment. docs/deploying.md lists it."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True)
class Config:
    prefix: str
    uploads: Path
    upload_room_mb: int
    upload_days: int
    frame_ancestors: str


def _whole(name: str, default: int, least: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < least:
        raise SystemExit(f"{name} must be a whole number, {least} or more, not {text!r}.")
    return int(text)


def read_config() -> Config:
    setting = os.environ.get
    prefix = setting("DESCENT_LAB_PREFIX", "").strip("/")
    uploads = setting("DESCENT_LAB_UPLOADS") or user_data_path("descent-lab", False) / "uploads"
    return Config(
        prefix=f"/{prefix}/" if prefix else "/",
        uploads=Path(uploads),
        upload_room_mb=_whole("DESCENT_LAB_UPLOAD_ROOM_MB", 1024, least=0),
        upload_days=_whole("DESCENT_LAB_UPLOAD_DAYS", 30, least=1),
        frame_ancestors=setting("DESCENT_LAB_FRAME_ANCESTORS", ""),
    )


CONFIG = read_config()

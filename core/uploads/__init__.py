"""Uploaded files: storing them, and parsing each once within limits on memory and time."""

from .store import StoreFull, UploadGone, Uploads

__all__ = ["StoreFull", "UploadGone", "Uploads"]

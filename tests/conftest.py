import os
import tempfile

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# The app reads its settings on import, and must not touch the real uploads.
_uploads = tempfile.TemporaryDirectory()
for _name in [name for name in os.environ if name.startswith("DESCENT_LAB_")]:
    del os.environ[_name]
os.environ["DESCENT_LAB_UPLOADS"] = _uploads.name


def pytest_collection_modifyitems(items):
    """Run the browser's tests last. Playwright's event loop stays on, and forbids `asyncio.run`."""
    items.sort(key=lambda item: "playwright" in item.fixturenames)

"""What `descent-lab publish` prints."""

import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path

from components.static.site import publish
from core.errors import InputError
from core.notation import count

KEPT = "The last site in that folder, if there was one, is unchanged."


def publish_and_report(folder: Path) -> None:
    shown = -1

    def progress(done: int, total: int) -> None:
        nonlocal shown
        if (tenths := 10 * done // total) > shown:
            shown = tenths
            print(f"Recorded {done:,} of {total:,} replies ({100 * done // total}%).", flush=True)

    print("Working out what each step needs.", flush=True)
    try:
        site = publish(folder, progress)
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The site cannot be written to “{folder}”: {error.strerror}. {KEPT}")
    except BrokenExecutor:
        sys.exit(f"A process that was recording replies has stopped. {KEPT}")
    except KeyboardInterrupt:
        sys.exit(f"Stopped. {KEPT}")
    # A Windows pipe cannot hold every letter that a lesson or a folder may have.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    for note in site.notes:
        print(note)
    print(
        f"Published {count(site.lessons, 'lesson')} in “{folder}”: "
        f"{site.files:,} files, {site.size / 1e6:.0f} MB. Copy the folder to any static host."
    )

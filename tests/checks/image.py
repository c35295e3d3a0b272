"""Checks a running container, given its port: python -m tests.checks.image 8050"""

import sys

from tests.checks import main_job

main_job(f"http://127.0.0.1:{int(sys.argv[1])}")
print("The container serves every page, and keeps an upload.")

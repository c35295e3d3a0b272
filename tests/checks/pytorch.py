"""Runs the exported PyTorch code, given a Python that has torch, numpy, pandas and matplotlib.

python -m tests.checks.pytorch /path/to/python
"""

import sys

from tests.components.export.exports import DESCENT, check_notebooks, check_scripts
from tests.components.export.new_loss import check_new_loss

check_scripts(sys.argv[1], DESCENT, "PyTorch")
check_notebooks(sys.argv[1], DESCENT, "PyTorch")
check_new_loss(sys.argv[1], "PyTorch")
print(f"All {len(DESCENT)} PyTorch exports compute the app's tables.")

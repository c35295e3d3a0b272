"""Runs the exported PyTorch scripts, given a Python that has torch, numpy and pandas.

python -m tests.checks.pytorch /path/to/python
"""

import io
import json
import subprocess
import sys
import tempfile
import zipfile

from numpy.testing import assert_allclose

from tests.components.test_exports import DESCENTS, exported, table

RUN = (
    "import json, runpy; print(json.dumps([t.tolist() for _, t in "
    "runpy.run_path('experiment.py')['runs']]))"
)

for address in DESCENTS:
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(exported(address, "script", "PyTorch"))).extractall(folder)
        printed = subprocess.check_output([sys.argv[1], "-c", RUN], cwd=folder, text=True)
    ends = table(address).groupby("run", sort=False).last().filter(like="theta")
    assert_allclose(
        json.loads(printed.splitlines()[-1]), ends, rtol=1e-6, atol=1e-9, err_msg=address
    )
print(f"All {len(DESCENTS)} PyTorch exports end where the app's runs do.")

"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["NECK_DATA_DIR"] = tempfile.mkdtemp(prefix="neck-tests-")
atexit.register(shutil.rmtree, os.environ["NECK_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

import os

import pytest


def need(found, what):
    """On a laptop a missing tool skips its tests and says so. In CI nothing may skip."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found

import subprocess
import sys
from typing import Any


class PytestRunner:
    """So that `manage.py test` runs the tests too."""

    def __init__(self, **options: Any) -> None:
        pass

    def run_tests(self, labels: list[str], **options: Any) -> int:
        return subprocess.call([sys.executable, "-m", "pytest", *labels])

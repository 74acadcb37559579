from chases.tools import adjusting, casting, directing, playing, ruling  # noqa: F401 (they register their tools)
from chases.tools.base import TOOLS

__all__ = ["TOOLS"]

"""What the settings learn from the machine: the data folder, the secret key and the release."""

import hashlib
import os
import secrets
from pathlib import Path

import platformdirs
import tzlocal

CODE = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside this package.
ASSETS = CODE / "config" if (CODE / "config" / "templates").is_dir() else CODE
DATABASE_NAME = "neck-and-neck.sqlite3"


def data_folder() -> Path:
    folder = Path(
        os.environ.get("NECK_DATA_DIR") or platformdirs.user_data_dir("neck-and-neck", appauthor=False)
    )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def write_private(path: Path, text: str) -> None:
    """Whole or not at all, and readable by this user alone."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def own_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        write_private(path, secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8")


def listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").lower().replace(",", " ").split()


def time_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):  # an odd TZ setting is no reason not to play
        return "UTC"


def release() -> str:
    """A fingerprint of the code, so that any change to it renews caches and reloads open pages."""
    digest = hashlib.sha256()
    trees = [(CODE / name, "*.py") for name in ("rules", "chases")] + [
        (ASSETS / n, "*.*") for n in ("templates", "static")
    ]
    for folder, pattern in trees:
        for path in sorted(folder.rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]

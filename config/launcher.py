"""The `neck-and-neck` command. Django is imported only once the options have set its environment."""

import argparse
import gc
import io
import os
import sqlite3
import sys
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

EVERY_ADDRESS = ("0.0.0.0", "::", "")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"“{text}” is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("neck-and-neck", description="A live chase tracker for D&D 5e tables.")
    parser.add_argument("--host", help="the address to listen on (all of them; hosted: 127.0.0.1)")
    parser.add_argument("--port", type=_port, default=8000, help="(8000)")
    parser.add_argument("--data-dir", type=Path, help="where games are kept (your user data folder)")
    parser.add_argument("--no-browser", action="store_true", help="do not open the GM’s console")
    parser.add_argument("--demo", action="store_true", help="seat the sample chase, at a table of its own")
    parser.add_argument("--workers", type=int, default=2, help="processes, where hosted (2)")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        found = commands.add_parser(name, help=summary, description=summary)
        found.add_argument("--data-dir", type=Path, default=argparse.SUPPRESS)
        return found

    importing = command("import", "import characters or vehicles from a JSON or CSV file")
    importing.add_argument("file", type=Path)
    importing.add_argument("--dry-run", action="store_true", help="print them as JSON, and save nothing")
    importing.add_argument("--gm", help="whose garage, where hosted")
    command("backup", "copy the database, even while a game runs").add_argument("file", type=Path, nargs="?")
    command("restore", "replace the database with a backup").add_argument("file", type=Path)
    command("add-gm", "where hosted: make a GM’s account, or give it a new password").add_argument("name")
    return parser


def main() -> None:
    options = _parser().parse_args()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if options.data_dir:
        os.environ["NECK_DATA_DIR"] = str(options.data_dir.expanduser())
    if options.host and options.host not in EVERY_ADDRESS and not os.environ.get("DATABASE_URL"):
        os.environ["NECK_BOUND_HOST"] = options.host
        os.environ["NECK_HOSTS"] = f"{os.environ.get('NECK_HOSTS', '')},{options.host}"
    try:
        _run(options)
    except KeyboardInterrupt:
        pass
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'The data folder'} cannot be used: {error.strerror or error}.")
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(f"The database cannot be used ({error}). If it is damaged, see the restore command.")


def _run(options: argparse.Namespace) -> None:
    gc.disable()  # loading makes no garbage, and looking for it slows the launch; the server turns it back on
    django.setup()
    from config import chores, serving
    from config.storage import StorageError

    if options.command:
        gc.enable()
    try:
        chores.COMMANDS.get(options.command, serving.serve)(options)
    except StorageError as error:
        sys.exit(str(error))

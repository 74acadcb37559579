"""A server of its own for each test, forked from a process that has already loaded the app.

Run as a module, this is that process. It reads an order from each line, and answers with the fork's id.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

import django
import psutil

from tests.head_start import QuickServer, load_templates, prepared_folder
from tests.plain_party import use_plain_party
from tests.servers import ROOT, WITH_PLAIN_PARTY, clean_environment


class ForkedServer(QuickServer):
    """Only its first start is a fork. A restart is a real launch, as is every start on Windows."""

    may_fork = hasattr(os, "fork")

    def spawn(self, output):
        if not self.may_fork:
            return super().spawn(output)
        self.may_fork = False
        order = {
            "arguments": self.command[len(WITH_PLAIN_PARTY) :],
            "database": str(self.database),
            "output": output.name,
        }
        print(json.dumps(order), file=_parent().stdin, flush=True)
        return _Fork(int(_parent().stdout.readline()))


class _Fork(psutil.Process):
    def poll(self):
        return None if self.is_running() else "ended"


@cache
def _parent():
    env = clean_environment(
        DJANGO_SETTINGS_MODULE="config.settings",
        NECK_DATA_DIR=prepared_folder(),
        NECK_HOSTS="table.test",
        NECK_BOUND_HOST="127.0.0.1",
    )
    command = [sys.executable, "-m", __name__]
    process = subprocess.Popen(
        command, cwd=ROOT, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(process.communicate)
    return process


def _load_the_app():
    gc.disable()
    django.setup()
    from django.urls import reverse

    import config.asgi
    import config.launcher.serving  # noqa: F401

    use_plain_party()
    patch("chases.views.forecast.MAX_BATCHES", 2).start()  # each keeps every core busy for a second
    reverse("home")
    load_templates()


def _collect_ended_forks(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _serve(arguments, database, output):
    from django.conf import settings
    from django.db import connection

    from config.launcher.cli import main

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with Path(output).open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    settings.DATA_DIR = Path(database).parent
    connection.settings_dict["NAME"] = database
    sys.argv[1:] = arguments
    main()


def _take_orders():
    signal.signal(signal.SIGCHLD, _collect_ended_forks)
    for line in sys.stdin:
        fork = os.fork()
        if fork == 0:
            _serve(**json.loads(line))
            os._exit(0)
        print(fork, flush=True)


if __name__ == "__main__":
    _load_the_app()
    _take_orders()

"""Real server processes on loopback, for the browser tests, the fault tests and the benchmarks."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAUNCHER = [sys.executable, "-m", "config"]
WITH_PLAIN_PARTY = [sys.executable, "-m", "tests.plain_party"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def clean_environment(**more):
    ours = ("DJANGO_", "NECK_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    kept = [name for name in os.environ if not name.startswith(ours) or name == "NECK_EVENT_LOOP"]
    return {name: os.environ[name] for name in kept} | more


def launch(*arguments, env=None, **options):
    """Run the launcher to its end."""
    options = {"cwd": ROOT, "capture_output": True, "text": True, "timeout": 120, **options}
    return subprocess.run([*LAUNCHER, *map(str, arguments)], env=clean_environment(**env or {}), **options)


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class Server:
    def __init__(self, folder, *arguments, command=LAUNCHER, cwd=ROOT, port=None, **env):
        self.folder, self.port, self.cwd = Path(folder), port or free_port(), cwd
        self.origin = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.command += ["--data-dir", str(self.folder / "data"), *arguments]
        self.env = {"NECK_HOSTS": "table.test", **env}
        self.database = self.folder / "data" / "neck-and-neck.sqlite3"

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "output").open("w") as output:
            self.process = self.spawn(output)
        until(self._answers, 120)
        self.links = dict(re.findall(r"^(GM|TV|Players): (\S+)$", self.output, re.MULTILINE))
        return self

    def spawn(self, output):
        env = clean_environment(**self.env)
        return subprocess.Popen(self.command, cwd=self.cwd, env=env, stdout=output, stderr=output)

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as probe:
                probe.sendall(b"GET /health/ HTTP/1.0\r\nHost: table.test\r\n\r\n")
                return b" 200 " in probe.recv(100)
        except OSError:
            return False

    @property
    def output(self):
        return (self.folder / "output").read_text(encoding="utf-8", errors="replace")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(20)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.stop()

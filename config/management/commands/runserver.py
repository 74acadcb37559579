from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.commands import runserver

from config import serving, storage


class Command(runserver.Command):
    help = "Starts a development server that reloads. It serves ASGI, since a stream would hang under WSGI."

    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        self.check(display_num_errors=True)
        storage.migrate()
        if not settings.HOSTED:
            settings.BOUND_HOST = "" if self.addr in ("0", "0.0.0.0", "::") else self.addr
            self.stdout.write(serving.as_lines(serving.links(int(self.port))))
            self.stdout.flush()
        uvicorn.run(serving.APPLICATION, host=self.addr, port=int(self.port), **serving.SERVER_OPTIONS)

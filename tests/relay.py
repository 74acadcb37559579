"""A TCP relay on loopback that can stop forwarding without closing anything, as dead Wi-Fi does."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self.target, self.listener = target_port, socket.create_server(("127.0.0.1", 0))
        self.port, self.era, self.dead, self.sockets = (
            self.listener.getsockname()[1],
            0,
            False,
            [self.listener],
        )
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        self.dead = True

    def clear(self):
        """New connections work again. Those from before stay dead, and never say so."""
        self.era, self.dead = self.era + 1, False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far = socket.create_connection(("127.0.0.1", self.target))
                self.sockets += [near, far]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self._forward, args=(*pair, self.era), daemon=True).start()

    def _forward(self, source, sink, era):
        with suppress(OSError):
            while data := source.recv(65536):
                if era == self.era and not self.dead:
                    sink.sendall(data)
            if era == self.era and not self.dead:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

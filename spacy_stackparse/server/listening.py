"""Opening the port, and serving on it until Ctrl-C."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from ..errors import InputError
from .app import create_app
from .catalogue import Catalogue

_MOST_CONNECTIONS = 512


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.state.workers.stop()  # type: ignore[union-attr]
        # Otherwise it would wait for each client that is slow to send or to read.
        for connection in self.server_state.connections:
            connection.loop.call_later(1, connection.transport.abort)
        await super().shutdown(sockets)


def serve(catalogue: Catalogue, host: str, port: int, announce: Callable[[str], None]) -> None:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(f"Can't listen on {host}, port {port}: {cause}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if ":" in host else host
    # Another site could point its own name at loopback, and so reach this server from a browser.
    is_local = ip_address(address[0]).is_loopback
    app = create_app(catalogue, [name, "localhost", "127.0.0.1", "[::1]"] if is_local else ["*"])
    # The log of requests is off, since an address can hold a user's text.
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        lifespan="off",
        limit_concurrency=_MOST_CONNECTIONS,
    )
    with listener, suppress(KeyboardInterrupt):
        announce(f"Serving at http://{name}:{listener.getsockname()[1]}/ until Ctrl-C.")
        _Server(config).run([listener])
    if app.state.workers.busy:
        # A thread can't be interrupted, and Python would wait for its download or its long text.
        os._exit(0)

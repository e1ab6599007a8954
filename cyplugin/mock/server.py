"""The socket: keep-alive HTTP on loopback that can drop a connection and stop at once."""

from __future__ import annotations

import os
import socket
import socketserver
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import urlsplit

from cyplugin.mock.protocol import JSON, Reply, text_reply

HOST = "127.0.0.1"
LOOPBACK_NAMES = (HOST, "localhost", "::1")

# Method, target, body and the server's stop signal; None closes the connection unanswered.
Answer = Callable[[str, str, bytes, threading.Event], Reply | None]


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, port: int, answer: Answer) -> None:
        super().__init__((HOST, port), _Handler)
        self.port = self.server_address[1]
        self.answer = answer
        self.stopped = threading.Event()
        self._connections: set[socket.socket] = set()
        self._thread = threading.Thread(target=self._accept, name="mock-cyrest", daemon=True)
        self._thread.start()

    def _accept(self) -> None:
        while not self.stopped.is_set():
            self.handle_request()

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that hangs up is no news."""

    def stop(self) -> None:
        self.stopped.set()
        with suppress(OSError):
            socket.create_connection((HOST, self.port), timeout=1).close()  # wakes the loop
        self._thread.join()
        self.server_close()
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = 2**16  # a small reply leaves in one packet

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle_expect_100(self) -> bool:
        super().handle_expect_100()
        self.wfile.flush()
        return True

    def _serve(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or "Transfer-Encoding" in self.headers:
            self.send_error(411)
            return
        body = self.rfile.read(int(length))
        reply = None
        if len(body) == int(length):
            answer, stopped = self.server.answer, self.server.stopped
            reply = self._refusal(body) or answer(self.command, self.path, body, stopped)
        if reply is None:
            self.close_connection = True
            return
        self.send_response_only(reply.status)
        self.send_header("Content-Type", reply.content_type)
        self.send_header("Content-Length", str(len(reply.body)))
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_GET = do_POST = do_PUT = do_DELETE = do_OPTIONS = _serve

    def _refusal(self, body: bytes) -> Reply | None:
        host = self.headers.get("Host", "")
        if (
            urlsplit(f"//{host}").hostname not in LOOPBACK_NAMES
            or self.headers.get("Origin") not in (None, f"http://{host}")
            or self.headers.get("Sec-Fetch-Site") == "cross-site"
        ):
            return text_reply("The mock answers only programs on this computer.", 403)
        if body and self.headers.get_content_type() != JSON:
            return text_reply("Unsupported Media Type", 415)
        return None

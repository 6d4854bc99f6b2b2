"""Serving the demo site on loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from threading import Thread
from typing import Any

from feedspiders.demo.pages import build_site
from feedspiders.errors import FeedspidersError

HOST = "127.0.0.1"


@contextmanager
def serve(port: int = 0) -> Iterator[str]:
    """Serve the site for the length of the block, and give its address, such as `http://127.0.0.1:8000`."""
    try:
        server = _Server(port)
    except OSError as error:
        raise FeedspidersError(f"The demo site cannot use port {port}: {error.strerror}. Choose another.") from None
    with server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield server.base_url
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.base_url = f"http://{HOST}:{self.server_address[1]}"
        self.site = build_site(self.base_url)

    def server_bind(self) -> None:
        # HTTPServer's own looks up the machine's name, which can take many seconds offline.
        TCPServer.server_bind(self)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        resource = self.server.site.get(self.path)
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = resource.text.encode()
        etag = f'"{sha256(body).hexdigest()[:16]}"'
        is_known = self.headers["If-None-Match"] == etag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_known else HTTPStatus.OK)
        self.send_header("ETag", etag)
        self.send_header("Content-Type", f"{resource.media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if not is_known:
            self.wfile.write(body)

    def log_message(self, *_: Any, **__: Any) -> None:
        """Stay silent: stderr belongs to the command that runs the demo."""

"""A web host that does nothing for the site, and that a test can make misbehave."""

import http.server
import threading
from collections import Counter
from contextlib import contextmanager
from pathlib import PurePosixPath

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class PlainHost(http.server.ThreadingHTTPServer):
    """It compresses nothing, sends no header about caching, and knows only the oldest types of file."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sites = {}  # the files of each, by its path
        self.changes = {}  # by a part of a path: a function from the file's bytes to what is sent, or None for an error
        self.sent = Counter()
        self.bytes = 0
        self.down = False

    def address(self, path):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def hold(self, part):
        """Keeps back a file until the event that this gives is set."""
        free = threading.Event()
        self.changes[part] = lambda data: data if free.wait(300) else None
        return free

    def handle_error(self, *_):
        """A browser may hang up."""


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, self.path.partition("?")[0]
        if host.down:
            return
        path += "index.html" * path.endswith("/")
        named = ((files, path.removeprefix(at)) for at, files in host.sites.items())
        data = next((files[name] for files, name in named if name in files), None)
        for part, change in list(host.changes.items()):
            data = change(data) if part in path else data
        if data is None:
            self.send_error(404)
            return
        host.sent[path] += 1
        host.bytes += len(data)
        self.send_response(200)
        self.send_header("Content-Type", _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Last-Modified", self.date_time_string())
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def plain_host():
    with PlainHost() as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()

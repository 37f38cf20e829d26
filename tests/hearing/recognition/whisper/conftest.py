import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants


class Hub(ThreadingHTTPServer):
    """Serves folders' files on the loopback interface, as a mirror does: a 404 is bare, and nothing is listed."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.serve({})

    def serve(self, folders, breaks_at=None, ranges=True):
        """The file `breaks_at` stops half-way, and the server then fails to send any more of it."""
        self.folders, self.breaks_at, self.ranges = folders, breaks_at, ranges
        self.asked, self.sent, self.broken = [], 0, False
        return self


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        repository, _, name = self.path[1:].partition("/resolve/main/")
        hub.asked += [] if repository in hub.asked else [repository]
        if repository not in hub.folders or not (hub.folders[repository] / name).is_file():
            return self.send_error(404)
        if name == hub.breaks_at and hub.broken:
            return self.send_error(500)
        data = (hub.folders[repository] / name).read_bytes()
        start = int(self.headers.get("range", "bytes=0-")[6:-1]) if hub.ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("etag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("content-length", str(len(data) - start))
        if start:
            self.send_header("content-range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.end_headers()
        if self.command == "GET":
            hub.broken |= name == hub.breaks_at
            body = data[start : len(data) // 2 if name == hub.breaks_at else None]
            hub.sent += len(body)
            with contextlib.suppress(OSError):
                self.wfile.write(body)
        return None

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """`Hub.serve`, of a hub that the real client takes for huggingface.co."""
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub cache"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 10_000)
        yield server.serve
        server.shutdown()

"""A chat server on the loopback interface that misbehaves to order."""

import contextlib
import json
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", logprobs=None, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason, "logprobs": logprobs}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}


def options(*texts):
    return completion(json.dumps(dict(zip("abc", texts, strict=True))))


def hang(handler):
    """Until the client goes away."""
    while not (select.select([handler.connection], [], [], 0.02)[0] or handler.server.closing.is_set()):
        pass
    handler.server.hung_up.set()


def trickle(handler):
    handler.send_response(200)
    handler.send_header("content-length", "100000")
    handler.end_headers()
    with contextlib.suppress(OSError):
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b" ")


class Mock(ThreadingHTTPServer):
    """Gives its replies in order, and the last one for ever.

    Each is (status, body), (status, body, headers), or a function of the handler.
    """

    def __init__(self, *replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests, self.headers = list(replies), [], []
        self.closing, self.asked, self.hung_up = threading.Event(), threading.Event(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        mock.requests.append(json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}"))
        mock.headers.append({name.lower(): value for name, value in self.headers.items()})
        reply = mock.replies.pop(0) if len(mock.replies) > 1 else mock.replies[0]
        mock.asked.set()
        if callable(reply) and not (reply := reply(self)):
            return
        status, body, *headers = reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with contextlib.suppress(OSError):
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(data)))
            for header in dict(*headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST

    def log_message(self, *_):
        pass

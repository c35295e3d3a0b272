"""A proxy on loopback that loses and delays replies. Playwright's routes turn off the cache."""

import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Network(ThreadingHTTPServer):
    """`spoil(text, *faults)` gives the next requests whose address holds `text` one fault each.

    A fault is "fail", "hang", "cut" or "stall" (half way), "trickle", or seconds of delay.
    """

    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream, self.url = port, f"http://127.0.0.1:{self.server_port}"
        self.faults, self.requests, self.closing = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def spoil(self, text, *faults):
        self.faults[text] = list(faults)

    def count(self, text):
        return sum(text in path for path in self.requests)

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        network, wait = self.server, self.server.closing.wait
        network.requests.append(self.path)
        due = (left.pop(0) for text, left in network.faults.items() if text in self.path and left)
        fault = next(due, None)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if fault == "fail":
            return self.send_error(502)
        if fault == "hang":
            return wait()
        if isinstance(fault, float):
            wait(fault)
        upstream = HTTPConnection("127.0.0.1", network.upstream)
        upstream.request(self.command, self.path, body, dict(self.headers))
        reply = upstream.getresponse()
        content = reply.read()
        upstream.close()
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("connection", "keep-alive"):
                self.send_header(name, value)
        self.end_headers()
        size = len(content) // 20 + 1
        for piece in range(10 if fault in ("cut", "stall") else 20):
            self.wfile.write(content[piece * size : (piece + 1) * size])
            wait(0.3 if fault == "trickle" else 0)
        return wait(None if fault == "stall" else 0)

    def do_GET(self):
        with suppress(ConnectionError):  # the browser drops the copies that it no longer needs
            self.relay()

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass

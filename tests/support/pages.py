"""A loopback web server that serves what a test tells it to, and small PDFs to serve."""

import html
import socket
import threading
import zlib
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from factcheck.outbound.guard import parse_allow

HTML = "text/html; charset=utf-8"
LOOPBACK = parse_allow("127.0.0.1")


@dataclass(frozen=True)
class Request:
    method: str
    path: str  # with its query
    headers: Message
    body: bytes

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.path).query))


class PageServer:
    """Use as a context manager. Each method that adds a path returns its URL; adding it again replaces the answer.

    A path answers GET and POST alike, and matches with any query unless it names one. Other paths give 404.
    """

    def __init__(self, tls=None):
        self.requests = []
        self._routes = {}
        self._closing = threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.pages = self
        self._scheme = "https" if tls else "http"
        self.port = self._http.server_port
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def url(self, path=""):
        return f"{self._scheme}://127.0.0.1:{self.port}{path}"

    def add(self, path, body="", status=200, content_type=HTML, headers=None, delay=0.0):
        body = body.encode() if isinstance(body, str) else body
        fields = {"Content-Type": content_type, "Content-Length": len(body), **(headers or {})}
        return self.raw(path, lambda: [response_head(status, fields) + body], pause=delay)

    def article(self, path, title, text, delay=0.0):
        return self.add(path, article_html(title, text), delay=delay)

    def redirect(self, path, to, status=302):
        return self.add(path, status=status, headers={"Location": to})

    def drip(self, path, interval=0.05, in_headers=False):
        """Send one byte at a time for ever, as the body or as a header that never ends."""

        def chunks():
            yield b"HTTP/1.1 200 OK\r\nX-Slow: " if in_headers else response_head(200, {"Content-Type": HTML})
            while True:
                yield b"a"

        return self.raw(path, chunks, pause=interval)

    def raw(self, path, chunks, pause=0.0):
        """Answer with exactly the bytes that `chunks()` yields, pausing before each."""
        self._routes[path] = (chunks, pause)
        return self.url(path)

    def answer(self, request, stream):
        self.requests.append(request)
        missing = (lambda: [response_head(404, {"Content-Length": 0})], 0)
        chunks, pause = self._routes.get(request.path) or self._routes.get(request.path.partition("?")[0], missing)
        for chunk in chunks():
            if self._closing.wait(pause):
                return
            stream.write(chunk)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError):  # clients hang up on purpose
            self.server.pages.answer(Request(self.command, self.path, self.headers, body), self.wfile)

    def do_POST(self):
        self.do_GET()


@contextmanager
def loopback_only():
    """Yields the addresses dialled. Any but 127.0.0.1 fails unconnected, so even a broken guard reaches nothing."""
    dialled, connect = [], socket.create_connection

    def record(address, *args, **kwargs):
        dialled.append(address)
        if address[0] != "127.0.0.1":
            raise ConnectionRefusedError
        return connect(address, *args, **kwargs)

    with patch.object(socket, "create_connection", record):
        yield dialled


def response_head(status, headers):
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value is not None)
    return f"HTTP/1.1 {status} Status\r\nConnection: close\r\n{fields}\r\n".encode()


def article_html(title, text, head=""):
    """A news page, with the usual furniture around `text`. Each line of it is a paragraph."""
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines() if line)
    return (
        f"<!doctype html><html><head>{head}<title>{html.escape(title)}</title></head><body>"
        '<nav><a href="/">Home</a> <a href="/news">News</a></nav>'
        f"<article>{paragraphs}</article><footer>All rights reserved.</footer></body></html>"
    )


def text_pdf(text, title="", pages=1):
    """A PDF with the lines of `text` (Western European letters only) on each page."""
    lines = b" ".join(b"<%s> Tj T*" % line.encode("cp1252").hex().encode() for line in text.splitlines())
    return _pdf(b"BT /F1 10 Tf 12 TL 40 800 Td %s ET" % lines, title, pages)


def image_pdf():
    """A PDF that holds one picture and no text, as a scanner makes."""
    return _pdf(b"q 400 0 0 400 90 300 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ffff00> EI Q", "", 1)


def inflating_pdf(megabytes):
    """A small PDF whose one page unpacks to this many megabytes of blanks."""
    packer = zlib.compressobj()
    first, later = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return _pdf(first + later * (megabytes - 1), "", 1, b"/Filter /FlateDecode")


def _pdf(drawing, title, pages, packing=b""):
    kids = b" ".join(b"%d 0 R" % (6 + page) for page in range(pages))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 595 842] >>" % (kids, pages),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        b"<< /Length %d %s >>\nstream\n%s\nendstream" % (len(drawing), packing, drawing),
        b"<< /Title <feff%s> >>" % title.encode("utf-16-be", "surrogatepass").hex().encode(),
        *[b"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /Font << /F1 3 0 R >> >> >>"] * pages,
    ]
    pdf, index = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"trailer\n<< /Size %d /Root 1 0 R /Info 5 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(pdf))
    return bytes(pdf + b"xref\n0 %d\n" % size + index + trailer)

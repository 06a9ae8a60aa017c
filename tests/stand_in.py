"""Small servers on localhost, in place of a chat model and of the model's publisher."""

import json
import select
import socket
import threading
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer
from types import SimpleNamespace

from crosssum.cluster import Cluster
from crosssum.errors import silent
from crosssum.preparation import translated

KEY = "sk-made-up-for-the-tests"


@contextmanager
def serving(respond):
    """Yield the address of a server that answers with respond(request): status, body, headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, headers = respond(self)
            self.send_response(status)
            is_whole = isinstance(body, bytes)  # or it comes in pieces, until the connection closes
            length = {"Content-Length": len(body)} if is_whole else {}
            for name, value in (length | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.writelines([body] if is_whole else body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def chinese_for(english):
    """Han characters for each word, so that a test can tell whose translation it holds.

    As in a real translation, numbers stay, and the length follows that of the English.
    """

    def characters(word):
        code = zlib.crc32(word.encode())
        return "".join(chr(0x3400 + (code + n) % 6000) for n in range(len(word) // 4 + 1))

    return "".join(w if w.isdecimal() else characters(w) for w in english.split()) + "。"


def faithful(sentences):
    return "\n".join(f"[{n}] {chinese_for(s)}" for n, s in enumerate(sentences, start=1))


@contextmanager
def chat_server():
    """Yield a server with its `environment`, and the `batches` and `headers` that it was sent.

    Its `answer(sentences)` gives the reply's text, an HTTP error's number, or a web page's bytes;
    or an error's number with its reason, or the whole message, or a status with its body and
    headers. `bodies` has each request's JSON.
    """
    chat = SimpleNamespace(answer=faithful, finish_reason="stop", batches=[], headers=[], bodies=[])

    def respond(request):
        asked = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        lines = asked["messages"][-1]["content"].split("\n")
        sentences = [line.partition(" ")[2] for line in lines]
        chat.batches.append(sentences)
        chat.bodies.append(asked)
        chat.headers.append(request.headers)
        answer = chat.answer(sentences)
        if isinstance(answer, tuple) and len(answer) == 3:
            return answer
        if isinstance(answer, bytes):
            return 200, answer, {"Content-Type": "text/html"}
        headers = {"Content-Type": "application/json"}
        if isinstance(answer, int):  # hosted models do repeat the key in an error
            answer = answer, f"Refused: {request.headers['Authorization']}"
        if isinstance(answer, tuple):
            return answer[0], json.dumps({"error": {"message": answer[1]}}).encode(), headers
        message = answer if isinstance(answer, dict) else {"content": answer}
        choice = {"message": message, "finish_reason": chat.finish_reason}
        return 200, json.dumps({"choices": [choice]}).encode(), headers

    with serving(respond) as address:
        chat.environment = {
            "CROSSSUM_SERVER_URL": f"{address}/v1",
            "CROSSSUM_SERVER_MODEL": "stand-in",
            "CROSSSUM_SERVER_KEY": KEY,
        }
        yield chat


@contextmanager
def socks_proxy():
    """Yield a SOCKS 5 proxy to this machine alone: its `address`, and the `ports` asked for."""
    proxy = SimpleNamespace(ports=[])

    class Handler(BaseRequestHandler):
        def handle(self):
            near = self.request
            near.recv(256)
            near.sendall(b"\5\0")
            proxy.ports.append(port := int.from_bytes(near.recv(256)[-2:]))
            with socket.create_connection(("127.0.0.1", port)) as far:
                near.sendall(b"\5\0\0\1" + bytes(6))
                while data := (ready := select.select([near, far], [], [])[0][0]).recv(2**16):
                    (far if ready is near else near).sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        proxy.address = f"127.0.0.1:{server.server_address[1]}"
        try:
            yield proxy
        finally:
            server.shutdown()


def use_proxy(monkeypatch, variable, address):
    for name in ("all_proxy", "http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv(variable, address)


def translate_documents(documents, translator, progress=silent):
    cluster = translated(Cluster(tuple(documents)), translator, True, progress)
    return list(cluster.documents), list(cluster.translation_notes)

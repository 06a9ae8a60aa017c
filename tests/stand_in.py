"""Small servers on localhost, in place of a chat model and of the model's publisher."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

KEY = "sk-made-up-for-the-tests"


@contextmanager
def serving(respond):
    """Yield the address of a server that answers with respond(request): status, body, headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, headers = respond(self)
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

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
    """A Han character for each word, so that a test can tell whose translation it holds."""
    return "".join(chr(0x4E00 + sum(word.encode()) % 5000) for word in english.split()) + "。"


def faithful(sentences):
    return "\n".join(f"[{n}] {chinese_for(s)}" for n, s in enumerate(sentences, start=1))


@contextmanager
def chat_server():
    """Yield a server with its `environment`, and the `batches` and `headers` that it was sent.

    Its `answer(sentences)` gives the reply's text, an HTTP error's number, or a web page's bytes.
    """
    chat = SimpleNamespace(answer=faithful, finish_reason="stop", batches=[], headers=[])

    def respond(request):
        asked = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        lines = asked["messages"][-1]["content"].split("\n")
        sentences = [line.partition(" ")[2] for line in lines]
        chat.batches.append(sentences)
        chat.headers.append(request.headers)
        answer = chat.answer(sentences)
        if isinstance(answer, bytes):
            return 200, answer, {"Content-Type": "text/html"}
        headers = {"Content-Type": "application/json", "Retry-After-Ms": 1}
        if isinstance(answer, int):  # hosted models do repeat the key in an error
            error = {"error": {"message": f"Refused: {request.headers['Authorization']}"}}
            return answer, json.dumps(error).encode(), headers
        choice = {"message": {"content": answer}, "finish_reason": chat.finish_reason}
        return 200, json.dumps({"choices": [choice]}).encode(), headers

    with serving(respond) as address:
        chat.environment = {
            "CROSSSUM_SERVER_URL": f"{address}/v1",
            "CROSSSUM_SERVER_MODEL": "stand-in",
            "CROSSSUM_SERVER_KEY": KEY,
        }
        yield chat

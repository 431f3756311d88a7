"""A loopback stand-in for OpenAI's and Anthropic's APIs, written from their documentation."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "secret-key-0123456789"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_trial = body["messages"][-1]["content"] == "Say OK."
        self.server.received.append({"path": self.path, "headers": self.headers, "body": body})
        reply = self.refusal(body) or ("OK" if is_trial else self.server.next_reply(body))
        if reply is None:
            return
        status, content, *headers = (200, self.wrapped(reply)) if isinstance(reply, str) else reply
        payload = content if isinstance(content, bytes) else json.dumps(content).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": len(payload), **dict(*headers)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(payload)

    def refusal(self, body):
        if self.path == "/v1/messages":
            key, roles = self.headers["x-api-key"], [message["role"] for message in body["messages"]]
            if not self.headers["anthropic-version"] or "max_tokens" not in body or "system" in roles:
                return 400, {"type": "error", "error": {"type": "invalid_request_error", "message": "Bad"}}
        elif self.path in ("/v1/chat/completions", "/openai/v1/chat/completions"):
            key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        else:
            return 404, b"<html>Not found</html>"
        if key != KEY:
            return 401, {"error": {"message": f"Incorrect API key provided: {key}"}}
        if body["model"] not in ("small", "org/other:8b"):
            return 404, {"error": {"message": f"model: {body['model']}"}}
        return self.server.complaint(body)

    def wrapped(self, text):
        if self.path == "/v1/messages":
            blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]
            return {"type": "message", "model": "small", "content": blocks, "stop_reason": "end_turn"}
        return {"model": "small", "choices": [{"message": {"content": text}, "finish_reason": "stop"}]}

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    """Each of `replies` is a text, a (status, content, headers), None to hang up, or a function of the body
    that gives one of these. The last is repeated."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.replies, self.complaint = [], ["OK"], lambda body: None
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.spec = f"openai:small@{self.address}"

    def next_reply(self, body):
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        return reply(body) if callable(reply) else reply

    @property
    def asked(self):
        """The turns of each request but the trial."""
        turns = ([message["content"] for message in each["body"]["messages"]] for each in self.received)
        return [each for each in turns if each[-1] != "Say OK."]


@contextmanager
def serving():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

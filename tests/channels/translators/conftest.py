"""A loopback stand-in for the three hosted services, written from their documentation."""

import json
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

KEY = "secret-key-0123456789"


def translated(text, source, target):
    """Out, the text is reversed. Back, it is reversed again and loses its "please"."""
    assert (source[:2].lower() == "en") != (target[:2].lower() == "en")
    return text[::-1].replace(" please", "") if target[:2].lower() == "en" else text[::-1]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        url = urlsplit(self.path)
        body, query = json.loads(raw), dict(parse_qsl(url.query))
        self.server.requests.append({"headers": self.headers, "query": query, "body": body})
        if scripted := self.server.script.pop(0) if self.server.script else None:
            self.answer(*scripted)
        elif url.path == "/v2/translate":
            self.answer(*self.deepl(body, len(raw)))
        elif query.get("api-version") == "3.0" and url.path in (
            "/translate",
            "/translator/text/v3.0/translate",
        ):
            self.answer(*self.microsoft(body, query))
        else:
            self.answer(*self.libretranslate(body))

    def deepl(self, body, size):
        if self.headers["Authorization"] != f"DeepL-Auth-Key {KEY}":
            return 403, {"message": f"Wrong key: {self.headers['Authorization']}"}
        source, target = body["source_lang"], body["target_lang"]
        if len(body["text"]) > 50 or size > 128 * 1024 or "-" in source:
            return 400, {"message": "Bad request"}
        return 200, {"translations": [{"text": translated(text, source, target)} for text in body["text"]]}

    def microsoft(self, body, query):
        if (key := self.headers["Ocp-Apim-Subscription-Key"]) != KEY:
            return 401, {"error": {"code": 401000, "message": f"Wrong key: {key}"}}
        if len(body) > 1000 or sum(len(entry["Text"]) for entry in body) > 50_000:
            return 400, {"error": {"code": 400077, "message": "Too large"}}
        texts = (translated(entry["Text"], query["from"], query["to"]) for entry in body)
        return 200, [{"translations": [{"text": text, "to": query["to"]}]} for text in texts]

    def libretranslate(self, body):
        if body.get("api_key", KEY) != KEY:
            return 403, {"error": f"Wrong key: {body['api_key']}"}
        minute = sum(self.server.waits) // 60
        if self.server.used[minute] >= self.server.texts_a_minute:
            self.server.violations += 1
            return 429, {"error": f"Slowdown: {self.server.texts_a_minute} per 1 minute"}
        self.server.used[minute] += len(body["q"])
        if (size := sum(map(len, body["q"]))) > self.server.character_limit:
            return 400, {"error": f"Invalid request: request ({size}) exceeds text limit"}
        return 200, {
            "translatedText": [translated(text, body["source"], body["target"]) for text in body["q"]]
        }

    def answer(self, status, content, headers=None):
        payload = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(payload), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    """Each entry in its `script` replaces one answer, and None lets one through."""
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests, running.script, running.character_limit, running.key = [], [], 100_000, KEY
        running.waits, running.used, running.violations, running.texts_a_minute = [], Counter(), 0, 10**6
        running.address = f"http://127.0.0.1:{running.server_port}"
        running.key_variables = ("DEEPL_AUTH_KEY", "AZURE_TRANSLATOR_KEY", "LIBRETRANSLATE_API_KEY")
        for variable in running.key_variables:
            monkeypatch.setenv(variable, KEY)
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()

"""A loopback OpenAI-compatible server that plays every role of the chain.

with LlmServer() as llm:
    llm.verdict = "true"                                  # the Analyst and the Judger both say so
    llm.verdicts["judger_reversed"] = "false"             # one role says otherwise
    llm.script(HttpError(503), None, "not JSON")          # the next replies, whoever asks
    llm.script({"searches": ["dam"]}, role="analyst")     # the next reply to one role
    llm.always = HttpError(401)                           # every reply that is not scripted
"""

import json
import re
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from detectors.roefnd.agents import Cast
from detectors.roefnd.chat import Chat, Endpoint

RATIONALE = "The first item speaks directly to the claim, and the other side has no answer to it."
ADVICE = "Check that the dates in the evidence match the date in the claim."
LESSON = "The analysis trusted a page that only repeated the claim. Look for an independent source."


@dataclass
class HttpError:
    status: int
    message: str = "The request failed."
    fields: dict = field(default_factory=dict)
    """More of the error object: type, param, code."""
    headers: dict = field(default_factory=dict)


@dataclass
class Reply:
    """A completion in full. A script may also hold bare content: a dict, a string or None."""

    content: dict | str | None
    finish_reason: str = "stop"
    message: dict = field(default_factory=dict)
    usage: dict | None = field(default_factory=lambda: {"prompt_tokens": 100, "completion_tokens": 20})


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class LlmServer:
    model = "test-model"

    def __init__(self, verdict="false", delay=0.0):
        self.verdict = verdict
        self.verdicts = {}
        self.delay = delay
        self.always = None
        self.refuse = lambda body: None
        """Given a request's body, returns an HttpError to act like a server that dislikes it."""
        self.requests = []
        self.keys = []
        self.most_in_flight = 0
        self._in_flight = 0
        self._scripts = defaultdict(deque)
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def roles(self):
        """The step that each request was for, in order of arrival."""
        return [role_of(body) for body in self.requests]

    def prompt(self, role):
        """What the role was last asked."""
        return [body for body in self.requests if role_of(body) == role][-1]["messages"][-1]["content"]

    def script(self, *replies, role=None):
        self._scripts[role].extend(replies)

    def chat(self, **options):
        return Chat(Endpoint(**{"base_url": self.url, "api_key": "test-key", "model": self.model} | options))

    def cast(self, brief=False, **options):
        return Cast(*[self.chat(**options)] * 4, brief=brief)

    def answer(self, body, key):
        with self._lock:
            self.requests.append(body)
            self.keys.append(key)
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
            reply = self.refuse(body) or self._next_reply(body)
        time.sleep(self.delay)
        with self._lock:
            self._in_flight -= 1
        return reply if isinstance(reply, HttpError | Reply) else Reply(reply)

    def _next_reply(self, body):
        role = role_of(body)
        if script := self._scripts[role] or self._scripts[None]:
            return script.popleft()
        return self.always or self._default(role, body["messages"][-1]["content"])

    def _default(self, role, prompt):
        assigned = re.search(r'"verdict" \("(\w+)"\)', prompt)
        verdict = self.verdicts.get(role) or (assigned[1] if assigned else self.verdict)
        item = re.search(r'<item number="(\d+)"[^>]*>([^<…]*)', prompt)
        citations = [{"item": int(item[1]), "quote": " ".join(item[2].split()[:12])}] if item else []
        analysis = f"Read closely, the first item shows that the claim is {verdict}."
        # One reply serves every role: each reads its own keys.
        texts = {"analysis": analysis, "rationale": RATIONALE, "advice": ADVICE, "lesson": LESSON}
        return texts | {"citations": citations, "verdict": verdict}


def role_of(body):
    return body.get("response_format", {}).get("json_schema", {}).get("name", "unnamed")


def _completion(reply, model):
    content = json.dumps(reply.content) if isinstance(reply.content, dict) else reply.content
    message = {"role": "assistant", "content": content} | reply.message
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    return {"id": "test", "object": "chat.completion", "model": model, "choices": [choice], "usage": reply.usage}


def _handler(llm):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send(200, {"object": "list", "data": [{"id": llm.model, "object": "model"}]})

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = llm.answer(body, self.headers.get("Authorization", "").removeprefix("Bearer "))
            if isinstance(reply, HttpError):
                self.send(reply.status, {"error": {"message": reply.message} | reply.fields}, reply.headers)
            else:
                self.send(200, _completion(reply, body["model"]))

        def send(self, status, payload, headers=None):
            data = json.dumps(payload).encode()
            try:
                self.send_response(status)
                for name, value in (headers or {}).items():
                    self.send_header(name, value)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)
            except ConnectionError:
                pass  # The client timed out, as some tests want it to.

        def log_message(self, *_):
            pass

    return Handler

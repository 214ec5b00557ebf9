"""A very small CMS: it submits a claim, and prints what the desk's webhook says of it until it is decided.

Add the webhook http://127.0.0.1:8700/ on the desk's Webhooks page, then:

    pip install standardwebhooks
    export DESK=http://127.0.0.1:8000 TOKEN=fcd_... WEBHOOK_SECRET=whsec_...
    python cms.py "The Elmford bridge opened in May." "The council opened the bridge on 4 May."
"""

import argparse
import json
import os
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from standardwebhooks import Webhook, WebhookVerificationError


def submit(text: str, evidence: list[str]) -> dict[str, Any]:
    items = [{"url" if item.startswith(("http://", "https://")) else "text": item} for item in evidence]
    headers = {
        "Authorization": f"Bearer {os.environ['TOKEN']}",
        "Content-Type": "application/json",
        # Keep the key with your article: a retry with it can never count twice.
        "Idempotency-Key": str(uuid.uuid4()),
    }
    body = json.dumps({"text": text, "evidence": items}).encode()
    try:
        with urlopen(Request(f"{os.environ['DESK']}/api/v1/claims/", body, headers), timeout=30) as response:
            return json.load(response)
    except HTTPError as refusal:
        raise SystemExit(json.load(refusal)["detail"]) from None


class Inbox(HTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), Receiver)
        self.verifier = Webhook(os.environ["WEBHOOK_SECRET"])
        self.seen: set[str] = set()
        self.events: list[dict[str, Any]] = []

    def next_event(self) -> dict[str, Any]:
        while not self.events:
            self.handle_request()
        return self.events.pop(0)


class Receiver(BaseHTTPRequestHandler):
    server: Inbox

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            event = self.server.verifier.verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        # A message can arrive twice, and then has the same id.
        if self.headers["webhook-id"] not in self.server.seen:
            self.server.seen.add(self.headers["webhook-id"])
            self.server.events.append(event)
        self.send_response(204)
        self.end_headers()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("claim")
    parser.add_argument("evidence", nargs="*", help="links or texts")
    parser.add_argument("--port", type=int, default=8700)
    options = parser.parse_args()
    with Inbox(options.port) as inbox:
        claim = submit(options.claim, options.evidence)
        print(f"Submitted. Decide it at {claim['page_url']}", flush=True)
        while not claim["review"]:
            event = inbox.next_event()
            if event["data"].get("id") == claim["id"]:
                claim = event["data"]
                print(f"{event['type']}: the detectors suggest {claim['suggestion']}", flush=True)
    print(f"Rated: {claim['review']['rating_label']}")
    if "claim_review" in claim:
        # With "<" escaped, no claim can close the script element.
        markup = json.dumps(claim["claim_review"]).replace("<", "\\u003c")
        print(f'<script type="application/ld+json">{markup}</script>')


if __name__ == "__main__":
    main()

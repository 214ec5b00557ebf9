"""What depends on the real server in front of Django."""

from factcheck.api.bodies import MAX_BYTES

JSON = {"Content-Type": "application/json"}


def test_a_chunked_body_is_read(desk):
    chunks = iter([b'{"text": "This claim came', b' in two chunks."}'])

    response = desk.api.http.post("claims/", content=chunks, headers=JSON)

    assert (response.status_code, response.json()["text"]) == (201, "This claim came in two chunks.")


def test_a_client_that_sends_far_too_much_still_gets_the_refusal(desk):
    body = b" " * 3 * MAX_BYTES
    for content in (body, iter([body])):
        response = desk.api.http.post("claims/", content=content, headers=JSON)
        assert (response.status_code, list(response.json()["errors"])) == (413, ["body"])

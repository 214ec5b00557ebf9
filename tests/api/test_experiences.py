from factcheck.models import Role
from tests.support.api import Program, refusal

LESSON = {"claim_text": "The dam failed.", "lesson": "Check the date of each photograph."}


def test_only_admins_reach_experiences(db):
    editor = Program(Role.EDITOR)
    refusal(editor.get("experiences/"), 403)
    refusal(editor.post("experiences/", LESSON), 403)


def test_a_lesson_is_written_approved_revised_and_retired(db):
    admin = Program(Role.ADMIN)
    first = admin.post("experiences/", LESSON).json()
    assert (first["state"], first["times_used"]) == ("draft", 0)
    refusal(admin.post("experiences/", LESSON), 409)
    assert admin.post(f"experiences/{first['id']}/approve/").json()["state"] == "approved"

    second = admin.post(f"experiences/{first['id']}/revise/", LESSON | {"lesson": "Ask the owner."}).json()

    assert (second["family"], second["version"], second["state"]) == (first["family"], 2, "draft")
    assert [row["id"] for row in admin.get("experiences/", state="approved").json()["results"]] == [first["id"]]
    assert admin.get("experiences/", q="owners").json()["results"] == [second]
    assert [page["results"][0]["version"] for page in admin.pages("experiences/", limit=1)] == [2, 1]
    assert admin.post(f"experiences/{first['id']}/retire/", {"reason": "Vague."}).json()["state_reason"] == "Vague."


def test_merging_retires_the_others(db):
    admin = Program(Role.ADMIN)
    kept, other = (admin.post("experiences/", LESSON | {"lesson": text}).json()["id"] for text in ("One.", "Two."))

    admin.post(f"experiences/{kept}/merge/", {"others": [other]})

    merged = admin.get(f"experiences/{other}/").json()
    assert (merged["state"], merged["merged_into"]) == ("retired", kept)

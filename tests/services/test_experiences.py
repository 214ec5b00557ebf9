import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from factcheck.models import AuditEntry, Experience, Role
from factcheck.services import experience_search as search
from factcheck.services import experiences, runs
from factcheck.services.access import Conflict
from tests.support.desk import CLAIM, decide, person, work
from tests.support.knowledge import LESSON, admin, analysed, approved, drafted, states

pytestmark = pytest.mark.django_db


def test_only_an_admin_curates():
    editor, draft = person(Role.EDITOR), drafted()
    for action in (
        lambda: experiences.write(editor, "A claim.", "A lesson."),
        lambda: experiences.revise(editor, draft, "A claim.", "A lesson."),
        lambda: experiences.approve(editor, [draft.pk]),
        lambda: experiences.retire(editor, [draft.pk]),
        lambda: experiences.merge(editor, draft, [draft.pk]),
        lambda: experiences.embed_again(editor),
    ):
        with pytest.raises(PermissionDenied):
            action()


@pytest.mark.parametrize("lesson", ["", " \n", "a\x00b", "x" * 4001])
def test_an_unusable_lesson_is_refused_by_field(lesson):
    with pytest.raises(ValidationError) as refusal:
        drafted(lesson=lesson)
    assert list(refusal.value.message_dict) == ["lesson"]


def test_the_same_lesson_is_not_written_twice():
    first = drafted()
    with pytest.raises(Conflict, match=str(first)):
        drafted(CLAIM.upper())


def test_an_approved_version_stays_in_use_until_its_successor_is_approved():
    first = approved()
    second = experiences.revise(admin(), first, CLAIM, "Check the year too.")
    assert (states(first, second), second.version, first.lesson) == (["approved", "draft"], 2, LESSON)
    experiences.approve(admin(), [second.pk])
    assert states(first, second) == ["retired", "approved"]
    experiences.approve(admin(), [first.pk])
    assert states(first, second) == ["approved", "retired"]


def test_an_edit_of_a_stale_version_overwrites_nothing():
    first = drafted()
    second = experiences.revise(admin(), first, CLAIM, "Check the year too.")
    with pytest.raises(Conflict, match="version 2"):
        experiences.revise(admin(), first, CLAIM, "Check the month too.")
    assert states(first, second) == ["retired", "draft"]


def test_a_bulk_approval_is_all_or_nothing():
    first, other = drafted(), drafted("Tolls rose.")
    second = experiences.revise(admin(), first, CLAIM, "Check the year too.")
    for ids in ([first.pk, second.pk, other.pk], [other.pk, 10**9]):
        with pytest.raises(Conflict):
            experiences.approve(admin(), ids)
    assert states(other) == ["draft"]
    assert experiences.approve(admin(), [second.pk, other.pk]) == 2
    assert AuditEntry.objects.last().summary == f"approved experiences {other.pk}, {second.pk}"


def test_merging_an_approved_lesson_into_a_draft_leaves_no_gap():
    live, keep, other = approved(), drafted(lesson="Check which bridge."), drafted(lesson="Which bridge is it?")
    assert experiences.merge(admin(), keep, [live.pk, other.pk]) == 2
    assert states(live, keep, other) == ["retired", "approved", "retired"]
    assert set(keep.merged.all()) == {live, other}
    with pytest.raises(Conflict, match="retired"):
        experiences.merge(admin(), live, [keep.pk])


def test_merging_drafts_approves_nothing():
    keep, other = drafted(), drafted(lesson="Check which bridge.")
    experiences.merge(admin(), keep, [other.pk])
    assert states(keep, other) == ["draft", "retired"]


def test_search_finds_words_in_any_script_and_meaning_without_shared_words():
    bridge, chinese = drafted(), drafted("市长签署了禁令。", "核对日期。")
    photo = drafted("Sharks swam in the flooded mall.", "Pictures are often doctored, so trace the original image.")
    work("chores")
    assert list(search.by_words(search.listed(), "bridges' OPENING")) == [bridge]
    assert list(search.by_words(search.listed(), "禁令")) == [chinese]
    assert not search.by_words(search.listed(), "manipulated photographs")
    assert list(search.by_meaning(search.listed(), "manipulated photographs")) == [photo]


def test_a_near_duplicate_needs_the_same_subject_and_the_same_lesson():
    original = drafted()
    twin = drafted("Elmford's bridge was opened in May.", "Make sure the evidence's opening date is for that bridge.")
    drafted(CLAIM, "A satire site is not a source.")
    drafted("The vaccine causes hair loss.", LESSON)
    work("chores")
    original.refresh_from_db()
    assert list(search.near_duplicates(original)) == [twin]


def test_agreement_counts_only_true_or_false_decisions_made_on_seeing_the_run(llm):
    experience = approved()
    agreed, overruled, satire, _ = (analysed(f"Bridge {number} opened.") for number in range(4))
    decide(agreed, "mostly_false")
    decide(overruled, "true")
    decide(satire, "satire")
    runs.run_again(person(), agreed)
    analysed(agreed.text)
    usage = search.with_usage(Experience.objects.filter(pk=experience.pk)).get()
    assert (usage.times_used, usage.times_decided, usage.times_agreed) == (5, 2, 1)
    assert [run.agreed for run in search.runs_that_used(experience)] == [None, None, None, False, True]

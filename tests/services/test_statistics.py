from datetime import date, timedelta
from itertools import count

import pytest
from django.urls import reverse
from django.utils import timezone

from factcheck.models import Claim, Run, Submission, TokenUse
from factcheck.services import runs, statistics, statistics_agreement, triage
from factcheck.services.import_rows import Importer
from factcheck.services.statistics import Period
from factcheck.services.statistics_agreement import QUOTED, SMALL_MODEL, UNQUOTED, Tally
from factcheck.transfer import claim_rows
from tests.support.desk import decide, person, submit

pytestmark = pytest.mark.usefixtures("scale")

THREE_DAYS = Period("day", 3)
numbers = count()


def arrived(days_ago, *, decided_after=None, **fields):
    claim = submit(f"Claim {next(numbers)}", [], **fields)
    then = Period("day", days_ago + 1).since
    if decided_after:
        decide(claim)
    Claim.objects.filter(pk=claim.pk).update(created_at=then, first_decided_at=decided_after and then + decided_after)
    return claim


def finish_run(claim, check="", p_true=None, analysis="", **fields):
    now = timezone.now()
    results = {"ecfend_verdict": check, "p_true": p_true, "roe_verdict": analysis, **fields}
    Run.objects.filter(claim=claim, finished_at=None).update(scored_at=now, finished_at=now, **results)
    return claim


def analysed(*results, channel=Submission.Channel.WEB, **fields):
    return finish_run(arrived(0, channel=channel), *results, **fields)


def test_flow_counts_the_desks_own_work():
    arrived(9)
    arrived(9, decided_after=timedelta(days=1))
    arrived(3, decided_after=timedelta(hours=26))
    arrived(1, decided_after=timedelta(hours=2))
    arrived(1, decided_after=timedelta(hours=4))
    arrived(0)
    arrived(0, channel=Submission.Channel.SAMPLE)
    triage.set_archived(person(), arrived(0), True)
    Importer(None, archive=False, ratings={}).store(claim_rows.read(b"claim,verdict\nRents fell.,false\n")[1])
    flow = statistics.flow(THREE_DAYS)
    assert (flow.received, flow.decided, flow.backlog) == ([0, 2, 1], [1, 2, 0], [1, 1, 2])
    assert flow.median_waits == [timedelta(hours=26), timedelta(hours=3), None]
    assert flow.median_wait == timedelta(hours=4)


def test_weeks_start_on_monday_and_months_on_the_first(monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: date(2025, 1, 5))
    assert Period("week", 2).starts == [date(2024, 12, 23), date(2024, 12, 30)]
    assert Period("month", 2).starts == [date(2024, 12, 1), date(2025, 1, 1)]


def test_tokens_add_up_over_models():
    today = timezone.localdate()
    for day, model in [(today, "a"), (today, "b"), (today - timedelta(days=70), "a")]:
        TokenUse.objects.create(day=day, model=model, prompt_tokens=100, completion_tokens=7)
    assert statistics.tokens(Period("month", 2)) == statistics.Tokens([0, 200], [0, 14])


def test_agreement_by_confidence():
    decide(analysed("false", 0.1, "false", roe_grounded=True), "mostly_false")
    decide(analysed("true", 0.85, "false"), "false")
    decide(analysed("true", 0.55, "false", llm_is_small=True), "true")
    decide(analysed("not_enough_evidence", 0.5, "disputed"), "true")
    check, analysis = statistics_agreement.measure(THREE_DAYS)
    assert (check.overall, check.without_verdict) == (analysis.overall, analysis.without_verdict) == (Tally(2, 1), 1)
    assert list(check.by_confidence.values()) == [Tally(1, 0), Tally(0, 1), Tally(), Tally(1, 0)]
    assert analysis.by_confidence == {QUOTED: Tally(1, 0), UNQUOTED: Tally(1, 0), SMALL_MODEL: Tally(0, 1)}
    assert check.over_time == [Tally(), Tally(), Tally(2, 1)]


def test_agreement_leaves_out_samples_imports_and_ratings_that_are_neither():
    decide(analysed("false", 0.1, "false"), "misleading")
    decide(analysed("false", 0.1, "false", channel=Submission.Channel.SAMPLE))
    rows = claim_rows.read(f"claim,verdict\n{analysed('false', 0.1, 'false')},false\n".encode())[1]
    Importer(None, archive=False, ratings={}).store(rows)
    assert [(each.overall, each.without_verdict) for each in statistics_agreement.measure(THREE_DAYS)] == [
        (Tally(), 0)
    ] * 2


def test_agreement_goes_by_what_the_author_saw():
    decide(rerun := analysed("true", 0.9, "true"), "false")
    runs.run_again(person(), rerun)
    finish_run(rerun, "false", 0.1, "false")
    decide(early := arrived(0), "false")
    finish_run(early, "false", 0.1, "false")
    for agreement in statistics_agreement.measure(THREE_DAYS):
        assert (agreement.overall, agreement.without_verdict) == (Tally(0, 1), 1)


@pytest.mark.parametrize("period", ["7d", "30d", "13w", "12m", "nonsense"])
def test_the_dashboard_says_what_is_missing_and_then_shows_its_n(client, period, django_assert_max_num_queries):
    client.force_login(person())
    assert "Nothing to compare yet" in client.get(reverse("dashboard"), {"period": period}).text
    decide(analysed("false", 0.1, "true"))
    with django_assert_max_num_queries(10):
        page = client.get(reverse("dashboard"), {"period": period}).text
    assert all(text in page for text in ("1 of 1 decision", "0 of 1 decision", "Too few to go by", "Show the numbers"))

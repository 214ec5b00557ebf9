"""The shipped weights on subjects that they were not trained on."""

import pytest

from detectors.ecfend import reasons
from detectors.ecfend.results import EvidenceItem
from detectors.verdicts import Stance, Verdict
from tests.support.ecfend import AGREEING, CLAIM, CONTRARY, OFF_TOPIC, shipped_scorer

WATER = "Tap water in Elmford contains dangerous levels of lead."
FILLER = " ".join(f"The railway brought more mills to the valley in the {year}s." for year in range(1850, 1970, 10))


def score(claim, *evidence):
    return shipped_scorer().score(claim, [EvidenceItem(item) if isinstance(item, str) else item for item in evidence])


@pytest.fixture(scope="module")
def mixed():
    return score(CLAIM, *AGREEING, CONTRARY, OFF_TOPIC)


def test_agreeing_sources_outweigh_one_that_contradicts_them(mixed):
    assert mixed.verdict is Verdict.TRUE
    assert [item.stance for item in mixed.items] == [Stance.SUPPORTS] * 3 + [Stance.REFUTES, Stance.NEUTRAL]
    assert min(item.credibility for item in mixed.items[:3]) > 0.7
    assert mixed.items[3].credibility < 0.2


def test_an_off_topic_item_scores_near_zero(mixed):
    assert mixed.items[4].credibility < 0.02
    assert mixed.items[4].p_true_without == pytest.approx(mixed.p_true, abs=0.005)


def test_reasons_count_independent_sources(mixed):
    assert [item.reason for item in mixed.items[2:]] == [
        "2 other independent sources agree; 1 contradicts it.",
        "Contradicted by 3 independent sources; none agrees.",
        reasons.OFF_TOPIC,
    ]


def test_agreements_name_items_by_their_place_in_the_input(mixed):
    signs = {(pair.first, pair.second): pair.strength > 0 for pair in mixed.agreements}
    assert signs == {(0, 1): True, (0, 2): True, (1, 2): True, (0, 3): False, (1, 3): False, (2, 3): False}


def test_order_changes_no_score(mixed):
    backwards = score(CLAIM, OFF_TOPIC, CONTRARY, *AGREEING[::-1])
    assert (backwards.p_true, backwards.items[::-1]) == (mixed.p_true, mixed.items)


@pytest.mark.parametrize(
    "flood",
    [
        [EvidenceItem(CONTRARY, f"site{number}.org") for number in range(8)],
        [EvidenceItem(f"{lead} {CONTRARY}") for lead in ("Breaking:", "Update:", "Just in:")],
        [
            EvidenceItem(CONTRARY, "https://www.rumours.org/a"),
            EvidenceItem("Elmford's bridge stayed shut all through May.", "blog.rumours.org"),
            EvidenceItem("Nobody can drive over the Elmford bridge, which has not reopened.", "rumours.org"),
        ],
    ],
    ids=["copies", "near copies", "one site"],
)
def test_a_flood_from_one_voice_counts_once(flood):
    once, flooded = score(CLAIM, *AGREEING[:2], flood[0]), score(CLAIM, *AGREEING[:2], *flood)
    assert flooded.verdict is Verdict.TRUE
    assert flooded.p_true == pytest.approx(once.p_true, abs=0.02)
    assert flooded.items[-1].reason.startswith(("Copy of item 3", "Same site as item 3"))


def test_reasons_use_the_numbers_that_the_caller_gives():
    result = score(CLAIM, EvidenceItem(CONTRARY, number=9), EvidenceItem(CONTRARY, number=4))
    assert result.items[0].reason.startswith("Copy of item 4")


def test_a_text_with_one_word_turned_around_is_no_copy():
    text = "After two years of repairs and many delays, the Elmford bridge was {}reopened to traffic in May."
    result = score(CLAIM, text.format(""), text.format("not "))
    assert result.verdict is Verdict.DISPUTED
    assert [item.verdict_without for item in result.items] == [Verdict.FALSE, Verdict.TRUE]
    assert not result.agreements[0].is_copy


@pytest.mark.parametrize(
    ("evidence", "true", "false"),
    [
        (
            "An octopus pumps its blood with three hearts.",
            "Octopuses have three hearts.",
            "Octopuses have five hearts.",
        ),
        ("Teltrix was acquired by Norvane on Monday.", "Norvane bought Teltrix.", "Teltrix bought Norvane."),
        (CONTRARY, "The Elmford bridge is not open.", "The Elmford bridge is open."),
    ],
)
def test_one_clear_source_decides_a_claim_and_its_opposite(evidence, true, false):
    result = score(true, evidence)
    assert (result.verdict, score(false, evidence).verdict) == (Verdict.TRUE, Verdict.FALSE)
    assert result.items[0].reason == "Only source: nothing to check it against."
    assert result.items[0].verdict_without is Verdict.NOT_ENOUGH_EVIDENCE


@pytest.mark.parametrize(
    "evidence",
    [
        [],
        [" \n", "\0\ud800"],
        [OFF_TOPIC],
        ["The Elmford bridge was designed by Ada Quill and built of local sandstone in 1887."],
        ["The Oakhaven tunnel closed to traffic in November for resurfacing."],
        ["A viral post claims that the Elmford bridge reopened to traffic in May."],
    ],
)
def test_evidence_that_settles_nothing_is_not_enough(evidence):
    assert score(CLAIM, *evidence).verdict is Verdict.NOT_ENOUGH_EVIDENCE


@pytest.mark.parametrize(
    "page",
    [
        f"Posts on social media claim that {WATER.lower()} {FILLER} We found that the claim is false.",
        f"{WATER[:-1]}, according to a viral post. {FILLER} Tests found no lead in Elmford's water.",
        f"CLAIM\n{WATER}\nRATING\nFalse\n{FILLER}",
    ],
    ids=["denial far below", "correction far below", "rating box"],
)
def test_a_page_that_quotes_a_rumour_to_debunk_it_refutes_it(page):
    assert score(WATER, page).verdict is Verdict.FALSE


def test_the_passage_is_found_deep_in_a_long_page():
    page = f"{FILLER * 300}\n{AGREEING[0]}\n{FILLER}"
    item = score(CLAIM, page).items[0]
    assert AGREEING[0] in item.passage
    assert page[item.passage_start :].startswith(item.passage)
    assert item.stance is Stance.SUPPORTS


def test_beyond_thirty_items_the_best_are_scored_and_a_note_says_so():
    result = score(CLAIM, *[EvidenceItem(OFF_TOPIC, f"site{number}.org") for number in range(32)], AGREEING[0])
    assert sum(item.credibility is not None for item in result.items) == 30
    assert result.verdict is Verdict.TRUE
    assert result.notes == ("Of 33 items, only the 30 that bear most on the claim were scored.",)


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [("大桥于五月重新开放。", AGREEING[0]), (CLAIM, "Die Brücke wurde im Mai wieder für den Verkehr geöffnet.")],
)
def test_another_language_gets_no_guess(claim, evidence):
    result = score(claim, evidence)
    assert (result.unreadable, result.p_true, result.items[0].reason) == (True, None, reasons.FOREIGN)


def test_an_unread_page_still_gets_its_passage_for_the_language_model():
    filler = "今天天气很好，公园里有很多游客。" * 100
    assert (
        "五月重新开放" in score("大桥于五月重新开放。", f"{filler}这座大桥已在五月重新开放。{filler}").items[0].passage
    )

from itertools import product

import pytest

from detectors.suggestion import suggest
from detectors.verdicts import Verdict

TRUE, FALSE, UNKNOWN, DISPUTED = Verdict
ANYTHING = [*Verdict, None]


@pytest.mark.parametrize(
    ("ecfend", "chain", "expected"),
    [
        (TRUE, TRUE, TRUE),
        (FALSE, TRUE, DISPUTED),
        (TRUE, DISPUTED, DISPUTED),
        (DISPUTED, FALSE, DISPUTED),
        (FALSE, UNKNOWN, UNKNOWN),
        (UNKNOWN, FALSE, FALSE),
        (UNKNOWN, UNKNOWN, UNKNOWN),
        (FALSE, None, FALSE),
        (None, TRUE, TRUE),
        (None, None, UNKNOWN),
    ],
)
def test_two_capable_detectors_are_joined_by_the_table(ecfend, chain, expected):
    assert suggest(ecfend, 0.5, chain, grounded=True, small_model=False).verdict == expected


def test_a_small_model_never_moves_the_suggestion():
    for ecfend, chain in product(ANYTHING, ANYTHING):
        assert suggest(ecfend, 0.5, chain, grounded=True, small_model=True).verdict == (ecfend or UNKNOWN)


def test_an_analysis_without_a_real_quote_never_moves_the_suggestion():
    for ecfend, chain in product(ANYTHING, (TRUE, FALSE, DISPUTED)):
        suggestion = suggest(ecfend, 0.5, chain, grounded=False, small_model=False)
        assert suggestion.verdict == (ecfend or UNKNOWN)
        assert "no quote" in suggestion.reason


def test_a_small_models_dissent_is_still_told_and_no_probability_rounds_to_certainty():
    reason = suggest(FALSE, 0.001, TRUE, grounded=True, small_model=True).reason
    assert "(1% likely to be true)" in reason
    assert "analysis finds the claim true, but is not counted because a small model wrote it" in reason

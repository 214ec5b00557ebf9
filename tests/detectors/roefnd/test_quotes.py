import pytest

from detectors.roefnd.quotes import check_citation, find_quote
from tests.support.cases import case, item

PAGE = "The water is unsafe to drink.\nPrices  rose by 5.9% — “a lot” for <us>. The mayor can't sign.大桥于五月开通。"


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("the WATER is unsafe", "The water is unsafe"),
        ('"…to drink. Prices rose..."', "to drink.\nPrices  rose"),
        ('5.9% - "a lot" for ‹us›', "5.9% — “a lot” for <us>"),
        ("于五月开通", "于五月开通"),
    ],
)
def test_a_retyped_quote_is_found_at_its_place(quote, found):
    assert PAGE[slice(*find_quote(quote, PAGE))] == found


@pytest.mark.parametrize(
    "quote", ["safe to drink", "Prices rose by 5", "9% - “a lot”", "The mayor can", "The water ... drink", "The", ".*"]
)
def test_a_quote_that_changes_the_sense_or_says_nothing_is_not_found(quote):
    assert find_quote(quote, PAGE) is None


def test_a_quote_counts_only_for_the_item_that_holds_it():
    both = case(item(1, "The bridge opened in May."), item(3, "The ferry stopped in June."))
    assert [check_citation(both, number, "stopped in June")["verified"] for number in (1, 2, 3)] == [False, False, True]

import pytest

from detectors.text.cues import DENIAL, has_cue
from detectors.text.language import is_foreign
from detectors.text.rewrite import negated
from detectors.text.sentences import sentences_of
from detectors.text.sites import site_of


def test_sentences_survive_abbreviations_and_wrapped_lines():
    text = 'Headline\nDr. J. Smith paid 3.5 million\nfor it. "Why?" Nobody knows.'
    expected = ["Headline", "Dr. J. Smith paid 3.5 million\nfor it.", '"Why?"', "Nobody knows."]
    assert [text[sentence.start : sentence.end] for sentence in sentences_of(text)] == expected


def test_text_without_punctuation_comes_in_pieces():
    assert [len(sentence.text.split()) for sentence in sentences_of("word " * 130)] == [60, 60, 10]


@pytest.mark.parametrize(
    ("source", "site"),
    [
        ("https://News.Example.co.uk/a", "example.co.uk"),
        ("https://web.archive.org/web/2020id_/http://www.example.org/", "example.org"),
        ("www.herald.test", "herald.test"),
        ("The  Elmford Herald", "the elmford herald"),
        ("", ""),
    ],
)
def test_a_source_stands_for_its_site(source, site):
    assert site_of(source) == site


@pytest.mark.parametrize(
    "text", ["Macron won.", "Hydroxychloroquine cures COVID-19", "José Núñez founded Café Olé in 1990."]
)
def test_terse_english_is_not_foreign(text):
    assert not is_foreign(text)


@pytest.mark.parametrize("text", ["Мост открыт", "El puente se reabrió en mayo.", "De brug is in mei weer geopend."])
def test_other_languages_are_foreign(text):
    assert is_foreign(text)


def test_a_word_of_the_claim_is_no_denial():
    assert not has_cue(DENIAL, "Fake notes were seized.", "Police found fake notes.")


@pytest.mark.parametrize(
    ("clause", "opposite"),
    [("it is safe", "it is not safe"), ("it is not safe", "it is safe"), ("she said it is safe", None)],
)
def test_negation_is_applied_only_where_it_is_safe(clause, opposite):
    assert negated(clause) == opposite

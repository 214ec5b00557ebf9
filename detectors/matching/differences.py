"""The small changes that make a similar claim a different one. Embeddings hardly notice them."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from detectors.matching import posts
from detectors.matching.negation import negations
from detectors.matching.quantities import DATE, NUMBER, Mention, quantities

WORD = regex.compile(r"[\p{L}\p{M}]+")
INITIALS = regex.compile(r"(?<=\b\p{Lu})\.(?=\p{Lu}\b)|(?<=\.\p{Lu})\.")
# Words that owe their capital to opening a sentence, or to being a title.
NOT_NAME = regex.compile(
    r"""(?ix) \p{L} | an|the|this|that|these|those|there|it|its|he|she|we|they|you|his|her|our|their|my|your
    | in|on|at|by|for|from|of|to|with|after|before|during|since|under|over|about|as|if|and|but|or|so|yes|no|not|never
    | all|some|most|many|more|only|every|each|nearly|almost|just|now|new|here|what|when|where|why|how|which|(?-i:Who)
    | is|are|was|were|did|does|do|has|have|had|can|will|mr|mrs|ms|dr|former|president|senator|sen|rep|gov|mayor
    | breaking|says|watch|police|people|(?:photo|photograph|image|picture|video|official|scientist|doctor|report)s?
    | el|la|los|las|le|les|un|una|une|der|die|das|ein|eine|il|os""",
)
DATE_PARTS = ("year", "month", "day", "weekday", "period", "figures")


@dataclass(frozen=True)
class Difference:
    kind: str
    """negation, number, date or name."""
    ours: tuple[str, ...]
    theirs: tuple[str, ...]


def differences(ours: str, theirs: str) -> list[Difference]:
    """What was changed. A number, date or name that one text merely adds is no change."""
    ours, theirs = (INITIALS.sub("", posts.body(text)) for text in (ours, theirs))
    is_reordered = sorted(_words(ours)) == sorted(_words(theirs))
    our_facts, their_facts = (
        quantities(text) + _names(text, other) for text, other in ((ours, theirs), (theirs, ours))
    )

    def changed(*kinds: str) -> tuple[list[Mention], list[Mention]]:
        left, right = ([fact for fact in facts if fact.kind in kinds] for facts in (our_facts, their_facts))
        if is_reordered and left != right and set(left) == set(right):
            return left, right
        left, right = [fact for fact in left if fact not in right], [fact for fact in right if fact not in left]
        return (left, right) if left and right else ([], [])

    dates = [changed(part) for part in DATE_PARTS]
    # A count such as 2000 looks like a year until it is set against 3000.
    numbers = changed("number") if changed("number")[0] or changed("year")[0] else changed("number", "year")
    found = [
        _negation(ours, theirs),
        _difference("number", *numbers),
        _difference("date", *([fact for pair in dates for fact in pair[side]] for side in (0, 1))),
        _difference("name", *changed("name")),
    ]
    return [difference for difference in found if difference.ours or difference.theirs]


def _negation(ours: str, theirs: str) -> Difference:
    left, right = negations(ours, theirs), negations(theirs, ours)
    if len(left) == len(right):
        return Difference("negation", (), ())
    return Difference("negation", _once(left), _once(right))


def _names(text: str, other: str) -> list[Mention]:
    """Capitalised words, except those that the other text writes in lower case."""
    words = WORD.findall(NUMBER.sub(" ", DATE.sub(" ", text)))
    ordinary = {word for word in WORD.findall(other) if word.islower()}
    return [
        Mention("name", word.lower(), word)
        for word in words
        if word[0].isupper() and word.lower() not in ordinary and not NOT_NAME.fullmatch(word)
    ]


def _words(text: str) -> list[str]:
    return regex.findall(r"\w+", text.lower())


def _difference(kind: str, ours: list[Mention], theirs: list[Mention]) -> Difference:
    return Difference(kind, *(_once(fact.spelling for fact in facts) for facts in (ours, theirs)))


def _once(spellings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spellings))

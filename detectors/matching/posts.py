"""The words of a social media post, without what the platform wrapped around them."""

import html
import unicodedata

import regex

LINK = regex.compile(r"(?:https?://|pic\.twitter\.com/|\bwww\.)[!-~]*")
# An embedded post ends "— Ada Lee (@ada) May 1, 2020".
SIGNATURE = regex.compile(r"—(?P<author>[^—]{0,80})\(@\w+\) (?P<date>\p{L}+ \d{1,2}, \d{2,4})\W*$")
TAG = regex.compile(r"[#@](\w+)")
WORD_JOINT = regex.compile(r"_|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})")
PICTOGRAPH = regex.compile(r"[\p{So}\ufe0f]")
QUOTE = regex.compile(r"[\"“”‘’]")


def body(post: str) -> str:
    """What the post says."""
    return _tidy(SIGNATURE.sub("", post))


def signed_body(post: str) -> str:
    """What the post says and who said it, since a checked claim often names the speaker."""
    return _tidy(SIGNATURE.sub(r"— \g<author>", post))


def _tidy(text: str) -> str:
    # NFKC undoes fancy lettering, but would also turn 10² into 102.
    plain = regex.sub(r"\P{No}+", lambda run: unicodedata.normalize("NFKC", run[0]), html.unescape(text))
    plain = PICTOGRAPH.sub(" ", LINK.sub(" ", QUOTE.sub("'", plain)))
    return " ".join(TAG.sub(lambda tag: f" {WORD_JOINT.sub(' ', tag[1])}", plain).split())

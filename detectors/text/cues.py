"""Wording which shows that a text passes on a rumour, or rejects one."""

import re

RUMOUR = re.compile(
    r"\b(?:claim(?:s|ed|ing)?(?= that|:)|the claim|(?-i:CLAIM|Claim)|rumou?r\w*|viral"
    r"|circulat\w+|purport\w*|supposedly|myths?"
    r"|(?:posts?|messages?|memes?|videos?|tweets?|users?)\b[^.]{0,60}\b(?:claim|alleg|assert|suggest)\w*"
    r"|(?:posts?|messages?|memes?) (?:say|said)\w*|widely shared|shared (?:widely|online|\w+ of times)|social media"
    r"|facebook|whatsapp|conspiracy theor\w+|may have (?:heard|seen)|fact.?check\w*)\b",
    re.IGNORECASE,
)
# Narrower than RUMOUR: "viral" and "Facebook" also turn up in plain statements of fact.
HEARSAY = re.compile(
    r"\b(?:rumou?r(?:s|ed)?|purported(?:ly)?|supposedly|circulating (?:online|on)|viral (?:post|message|claim|meme)s?"
    r"|(?:posts?|messages?|memes?|users|websites) (?:[\w-]+ ){0,4}(?:claim|alleg)\w*)\b",
    re.IGNORECASE,
)
CONFIRMATION = re.compile(r"\b(?:true|confirm\w*|accurate|correct|genuine|verified|indeed)\b", re.IGNORECASE)
DENIAL = re.compile(
    r"\b(?:false(?:ly)?|fake[ds]?|hoax\w*|untrue|debunk\w*|baseless|unfounded|fabricat\w+|bogus|doctored|satir\w+"
    r"|misleading|incorrect|inaccurate|wrong(?:ly)?|made.up|myths?|nonsense|den(?:ied|ies)|never happened"
    r"|no (?:evidence|truth|basis|record|proof|such)"
    r"|(?:not|\w+n[’']t) (?:true|the case|correct|accurate|real|happen))\b",
    re.IGNORECASE,
)


def has_cue(cue: re.Pattern[str], text: str, claim: str) -> bool:
    """Wording that the claim itself uses is no cue: "fake" is just the subject of a claim about fake banknotes."""
    return any(found.lower() not in claim.lower() for found in cue.findall(text))

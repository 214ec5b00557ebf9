"""Seeded, fictional claims and articles. No two are alike, so that no cache or merging of repeats saves work."""

import random
import re

from tests.support.pages import PageServer

SUBJECTS = ("bridge", "clinic", "library", "harbour", "school", "reservoir", "stadium", "market", "tram line", "museum")
TOWNS = ("Elmford", "Northwick", "Saltmere", "Ashby Cross", "Port Halden", "Dunmoor")
SENTENCES = (
    "The council of {town} confirmed that the {subject} opened in {year}.",
    "Residents of {town} said that the {subject} had {number} visitors in its first week.",
    "An audit found that work on the {subject} cost {number} crowns more than planned.",
    "A spokesperson denied that the {subject} in {town} was closed for {number} days.",
    "Records from {year} list {number} complaints about the {subject}.",
)


def claim_text(number: int) -> str:
    chance = random.Random(number)
    return f"The {chance.choice(SUBJECTS)} on lot {number} in {chance.choice(TOWNS)} opened in 2019."


def number_in(text: str) -> int:
    return int(re.findall(r"on lot (\d+) in", text)[0])


def article(number: int, item: int, words: int) -> str:
    chance = random.Random(number)
    subject, town = chance.choice(SUBJECTS), chance.choice(TOWNS)
    chance.seed(f"{number}/{item}")
    sentences: list[str] = []
    while words > 0:
        facts = {"year": chance.randint(2015, 2022), "number": chance.randint(10, 9999)}
        sentences.append(chance.choice(SENTENCES).format(subject=subject, town=town, **facts))
        words -= len(sentences[-1].split())
    return " ".join(sentences)


def serve_evidence(pages: PageServer, number: int, items: int, words: int) -> list[dict[str, str]]:
    """The claim's evidence as the API takes it: links to pages on `pages`."""
    return [
        {"url": pages.article(f"/{number}/{item}", "Local news", article(number, item, words))} for item in range(items)
    ]

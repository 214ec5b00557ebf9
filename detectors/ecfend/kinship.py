"""Which evidence items are not independent of each other."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detectors.ecfend.features import Reading
from detectors.ecfend.readers import lean_of

COPY_OVERLAP = 0.65
CONTAINED_OVERLAP = 0.9
# Shorter runs of words are shared by chance.
CONTAINED_PAIRS = 12
OPPOSED_LEAN = 0.8

Matrix = NDArray[np.bool_]


class Kinship(NamedTuple):
    copies: Matrix
    """[items, items]: the same text, give or take light edits. Every item is a copy of itself."""
    voices: Matrix
    """[items, items]: joined through copies or a shared site, and so casting one vote."""


def kinship_of(readings: Sequence[Reading]) -> Kinship:
    copies = np.eye(len(readings), dtype=bool)
    same_site = np.zeros_like(copies)
    for (row, first), (column, second) in combinations(enumerate(readings), 2):
        copies[row, column] = _is_copy(first, second)
        same_site[row, column] = bool(first.site) and first.site == second.site
    return Kinship(_connected(copies), _connected(copies | same_site))


def _is_copy(first: Reading, second: Reading) -> bool:
    shared = len(first.word_pairs & second.word_pairs)
    fewer, more = sorted((len(first.word_pairs), len(second.word_pairs)))
    reworded = 2 * shared >= COPY_OVERLAP * (fewer + more)
    excerpt = fewer >= CONTAINED_PAIRS and shared >= CONTAINED_OVERLAP * fewer
    # One changed word can turn a text into its opposite.
    return (reworded or excerpt) and abs(lean_of(first.entailment) - lean_of(second.entailment)) < OPPOSED_LEAN


def _connected(links: Matrix) -> Matrix:
    reach = links | links.T
    while ((further := reach @ reach) != reach).any():
        reach = further
    return reach

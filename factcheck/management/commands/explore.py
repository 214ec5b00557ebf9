import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from tqdm import tqdm

from detectors.evaluation.datasets import read_claims
from detectors.evaluation.jsonlines import DataError, LabelledClaim
from detectors.roefnd.agents import Cast
from detectors.roefnd.errors import LlmError, LlmUnavailable
from factcheck.services import learning, llm
from factcheck.services.jobs import Postponed
from factcheck.services.learning_journal import LearningJournal

FAILED = "failed"
MOST_FAILURES_IN_A_ROW = 3
RESUME = "Run the same command again to go on: finished steps are not paid for twice."


class BudgetSpent(Exception):
    pass


@dataclass
class BudgetedJournal(LearningJournal):
    budget: int | None = None

    def before_call(self) -> None:
        if self.budget is not None and self.tokens >= self.budget:
            raise BudgetSpent(f"The budget of {self.budget:,} tokens is used up.")
        super().before_call()


class Command(BaseCommand):
    help = "Drafts experiences from the labelled claims that the Analyst gets wrong. Resumes where it stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="labelled claims: JSON Lines, DeClarE, AVeriTeC or CHEF")
        parser.add_argument("--limit", type=int, metavar="N", help="explore only the first N claims")
        parser.add_argument("--tokens", type=int, metavar="N", help="start no call once this run has used N tokens")

    def handle(self, *args: Any, file: Path, limit: int | None, tokens: int | None, **options: Any) -> None:
        if any(number is not None and number < 1 for number in (limit, tokens)):
            raise CommandError("--limit and --tokens must be at least 1.")
        try:
            claims, cast = read_claims(file)[:limit], llm.configured_cast()
        except (DataError, LlmError) as error:
            raise CommandError(str(error)) from None
        if not claims:
            raise CommandError(f"{file} holds no claims.")
        journal = BudgetedJournal("", budget=tokens)
        tally: Counter[str] = Counter()
        try:
            self._explore_all(claims, cast, journal, tally)
        except BudgetSpent as spent:
            self.stdout.write(f"{spent} {RESUME}")
        except (LlmError, Postponed) as error:
            raise CommandError(f"{error} {RESUME}") from None
        finally:
            self._report(len(claims), journal.tokens, tally)
        if tally[FAILED]:
            raise CommandError(f"{tally[FAILED]:,} of the claims failed. {RESUME}")

    def _explore_all(
        self, claims: Sequence[LabelledClaim], cast: Cast, journal: LearningJournal, tally: Counter[str]
    ) -> None:
        failures = 0
        with tqdm(claims, unit="claim", mininterval=1 if self.stderr.isatty() else 30) as progress:
            for claim in progress:
                journal.task, tokens_before = learning.task_of(claim, cast), journal.tokens
                try:
                    tally[_explore_patiently(claim, cast, journal)] += 1
                except LlmError as error:
                    # The same claims may fail on every run, and must not bar the way to those after them.
                    failures = failures + 1 if journal.tokens == tokens_before else 0
                    tally[FAILED] += 1
                    if isinstance(error, LlmUnavailable) or failures == MOST_FAILURES_IN_A_ROW:
                        raise
                    self.stderr.write(f"Claim {claim.id}: {error}")
                else:
                    failures = 0
                progress.set_postfix(drafts=tally[learning.Lesson.DRAFTED], tokens=journal.tokens, refresh=False)

    def _report(self, total: int, tokens: int, tally: Counter[str]) -> None:
        counts = ", ".join(f"{tally[name]:,} {name}" for name in chain(learning.Lesson, [FAILED]) if tally[name])
        self.stdout.write(f"{tally.total():,} of {total:,} claims, for {tokens:,} tokens: {counts or 'none finished'}.")
        if tally[learning.Lesson.DRAFTED]:
            page = settings.BASE_URL + reverse("admin:factcheck_experience_changelist")
            self.stdout.write(f"Drafts are used once an admin approves them, at {page}?state=draft")


def _explore_patiently(claim: LabelledClaim, cast: Cast, journal: LearningJournal) -> learning.Lesson:
    for seconds in llm.RETRY_SECONDS:
        try:
            return learning.explore_labelled(claim, cast, journal)
        except LlmUnavailable as outage:
            time.sleep(min(max(outage.retry_after or 0, seconds), llm.LONGEST_WAIT_SECONDS))
    return learning.explore_labelled(claim, cast, journal)

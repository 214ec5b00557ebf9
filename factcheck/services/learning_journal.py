from dataclasses import asdict, dataclass, field
from uuid import UUID

from django.db import transaction

from detectors.roefnd.cases import Step
from factcheck.models import Claim, Job
from factcheck.models.knowledge import LearningStep
from factcheck.services import jobs, llm
from factcheck.services.outages import outlasting_database_outage


@dataclass
class LearningJournal:
    """Keeps the steps of one exploration or replay under the name of its task. `job` is None for a command."""

    task: str
    job: Job | None = None
    claim_id: UUID | None = None
    trial_case_id: int | None = None
    tokens: int = field(default=0, init=False)

    def load(self, name: str) -> Step | None:
        saved = LearningStep.objects.filter(task=self.task, name=name).first()
        return Step(**saved.step) if saved else None

    @outlasting_database_outage
    def save(self, step: Step) -> None:
        with transaction.atomic():
            if self.claim_id:
                # Locked as for any change to a claim, so that an erasure cannot miss the step.
                Claim.objects.select_for_update(no_key=True).filter(pk=self.claim_id).exists()
            self._confirm()
            LearningStep.objects.get_or_create(
                task=self.task,
                name=step.name,
                defaults={"step": asdict(step), "claim_id": self.claim_id, "trial_case_id": self.trial_case_id},
            )

    def before_call(self) -> None:
        self._confirm()
        llm.check_available()

    @outlasting_database_outage
    def spent(self, model: str, prompt_tokens: int, completion_tokens: int) -> None:
        llm.record_tokens(model, prompt_tokens, completion_tokens)
        self.tokens += prompt_tokens + completion_tokens

    def _confirm(self) -> None:
        if self.job:
            jobs.confirm(self.job)

from collections.abc import Sequence
from uuid import UUID

from detectors.roefnd.cases import Recalled


class ApprovedExperiences:
    def __init__(self, leave_out_claim_id: UUID | None = None) -> None:
        self.leave_out_claim_id = leave_out_claim_id

    def recall(self, claim: str, count: int) -> Sequence[Recalled]:
        return []

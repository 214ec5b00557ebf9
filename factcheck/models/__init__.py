"""What was read (evidence), what the machines said (runs) and what a person decided (reviews) stay apart."""

from factcheck.models import imports, integrations, matching, trained_models  # noqa: F401
from factcheck.models.claims import Claim, Presence, Priority, Submission
from factcheck.models.desk import AuditEntry, DeskSettings, SourceNote
from factcheck.models.evidence import Evidence, Snapshot, Upload
from factcheck.models.jobs import Job
from factcheck.models.knowledge import Experience
from factcheck.models.reviews import Rating, Review, SignOff
from factcheck.models.runs import AgentStep, EvidenceScore, Run, TokenUse
from factcheck.models.users import Role, User

__all__ = [
    "AgentStep",
    "AuditEntry",
    "Claim",
    "DeskSettings",
    "Evidence",
    "EvidenceScore",
    "Experience",
    "Job",
    "Presence",
    "Priority",
    "Rating",
    "Review",
    "Role",
    "Run",
    "SignOff",
    "Snapshot",
    "SourceNote",
    "Submission",
    "TokenUse",
    "Upload",
    "User",
]

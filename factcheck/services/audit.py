from factcheck.models import AuditEntry, Claim, User


def record(actor: User | None, action: str, summary: str, *, claim: Claim | None = None, note: str = "") -> None:
    """`summary` reads on from the actor's name: "excluded item 3"."""
    AuditEntry.objects.create(actor=actor, action=action, summary=summary, claim=claim, note=note)

from factcheck.models import Claim


def announce(event: str, claim: Claim) -> None:
    """Called in the event's transaction, with the claim locked and not yet saved."""

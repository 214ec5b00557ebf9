from factcheck.models import Claim


def index_later(claim: Claim) -> None:
    """Called in the transaction that creates the claim."""

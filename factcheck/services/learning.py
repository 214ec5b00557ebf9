from factcheck.models import Review


def decision_signed(review: Review, previous: Review | None) -> None:
    """Called in the transaction that puts `review` in force, with the claim locked."""

import sys


def say(message: str) -> None:
    """Tell the person at the terminal. Standard output is kept for a command's results."""
    print(message, file=sys.stderr, flush=True)

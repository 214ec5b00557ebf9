"""Token counts without a tokenizer, since the server's own is unknown. They err on the high side."""


def estimate_tokens(text: str) -> int:
    return int(sum(map(_cost, text))) + 1


def shorten(text: str, tokens: int) -> str:
    """The start of `text` that fits in `tokens`, cut between words where the script has them."""
    total = 0.0
    for index, character in enumerate(text):
        total += _cost(character)
        if total > tokens:
            space = text.rfind(" ", max(index - 20, 0), index + 1)
            return text[: space if space > 0 else index] + "…"
    return text


def _cost(character: str) -> float:
    if character.isdigit():
        return 1.0
    if character.isascii():
        return 0.27 if character.isalpha() or character == " " else 0.8
    # Alphabets take two bytes a letter in UTF-8; Chinese and Indic scripts take three, and far more tokens.
    return 0.8 if character < "\u0800" else 2.0

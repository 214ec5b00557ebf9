"""Full-text search over `search_vector` columns, which hold `text.searchable` of a row's words."""

from django.contrib.postgres.search import SearchQuery

from factcheck.text import searchable

SEARCH_CONFIG = "english"
MOST_WORDS = 40


def all_words(text: str) -> SearchQuery:
    # `searchable` leaves only letters and digits, so the text cannot hold query syntax.
    words = searchable(text).split()[:MOST_WORDS]
    # The last word may be half typed, and a lone Chinese character is the start of a stored pair.
    prefixes = {*words[-1:], *(word for word in words if len(word) == 1 and not word.isascii())}
    query = " & ".join(f"'{word}':*" if word in prefixes else f"'{word}'" for word in words)
    return SearchQuery(query, search_type="raw", config=SEARCH_CONFIG)

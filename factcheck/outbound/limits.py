"""Every cap on what other hosts and uploaded files can cost us."""

MEBIBYTE = 1024 * 1024

MAX_URL_CHARACTERS = 2000  # for a link that a user gives
MAX_REQUEST_URL_CHARACTERS = 8000  # for one that a redirect or a search leads to
MAX_REDIRECTS = 8
FETCH_SECONDS = 15.0  # for the look-up, every redirect and the whole body together
CONNECT_SECONDS = 5.0  # for one address, so that a dead one leaves time for the next
MAX_BODY_BYTES = 20 * MEBIBYTE  # as sent, after decompression, and for uploads
MAX_REPLY_BYTES = 64 * 1024  # what is kept of the answer to a POST

MAX_READERS = 4  # documents that one process has parsed at a time
READER_START_SECONDS = 60.0
READ_SECONDS = 10.0
READ_MEMORY_BYTES = 768 * MEBIBYTE
MAX_HTML_TAGS = 200_000
MAX_HTML_DEPTH = 512  # as in browsers
MAX_PDF_PAGES = 1000
MAX_TEXT_CHARACTERS = 500_000
MAX_TITLE_CHARACTERS = 300

SEARCH_SECONDS = 10.0  # for each provider
MAX_SEARCH_BYTES = 2 * MEBIBYTE
MAX_SEARCH_HITS = 20
MAX_QUERY_CHARACTERS = 300
MAX_QUERY_WORDS = 50
WIKIPEDIA_KEYWORDS = (6, 3)  # words in the first query, and in the second if the first finds nothing

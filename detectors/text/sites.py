"""Which site a source stands for."""

import re

from tldextract import TLDExtract

# The suffix list bundled with the package, so that nothing is fetched or written.
_split_host = TLDExtract(suffix_list_urls=(), cache_dir=None)
ARCHIVE_PREFIX = re.compile(r"^(?:https?://)?web\.archive\.org/web/[^/]+/(?:https?:/+)?")


def site_of(source: str) -> str:
    """The registered domain of a link or host (the original's, for an archive link); any other name in lower case."""
    source = ARCHIVE_PREFIX.sub("", " ".join(source.lower().split()))
    parts = _split_host(source)
    if parts.suffix:
        return f"{parts.domain}.{parts.suffix}".lstrip(".")
    host = re.sub(r"^\w+://([^/]*).*", r"\1", source)
    return host.removeprefix("www.")

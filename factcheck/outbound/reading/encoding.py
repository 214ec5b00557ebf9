"""Decode text whose declared encoding may be missing or wrong."""

import codecs
import re

import charset_normalizer

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_IN_HEADER = re.compile(r"charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_IN_MARKUP = re.compile(r"<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_MARKUP_BYTES = 16_384
# Python has codecs that are no character sets (unicode_escape, idna); a page must not be able to pick one.
_WEB_CODEC = re.compile(r"utf-(?:8|16).*|cp\d+|iso8859-\d+|iso2022_.+|koi8-.|euc_.+|gb18030|big5hkscs|mac-.+")
_WESTERN = "cp1252"
# Browsers read these labels as the larger set, and pages rely on it.
_SUPERSETS = {
    "ascii": _WESTERN,
    "iso8859-1": _WESTERN,
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_TOLERATED_DAMAGE = 0.1  # the share of non-ASCII characters that may fail to decode


def decode(content: bytes, content_type: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    declared = _declared_encodings(content, content_type)
    # Other encodings almost never pass for UTF-8 by chance, so passing outweighs any label.
    for encoding in declared if content.isascii() or b"\0" in content[:2] else ["utf-8", *declared]:
        text = content.decode(encoding, "replace")
        if text.count("\ufffd") <= _TOLERATED_DAMAGE * (len(text) - len(text.encode("ascii", "ignore"))):
            return text
    return content.decode(_guess(content), "replace")


def _declared_encodings(content: bytes, content_type: str) -> list[str]:
    labels = _IN_HEADER.findall(content_type) + _IN_MARKUP.findall(content[:_MARKUP_BYTES].decode("latin-1"))
    encodings = [encoding for encoding in map(_codec, labels) if _WEB_CODEC.fullmatch(encoding)]
    if b"\0" not in content:
        encodings = [encoding for encoding in encodings if not encoding.startswith("utf-16")]
    # Servers send the Western label by default, whatever the page holds.
    return sorted(encodings, key=lambda encoding: encoding == _WESTERN)


def _codec(label: str) -> str:
    try:
        name = codecs.lookup(label.lower().removeprefix("x-").replace("windows-", "cp")).name
    except LookupError:
        return ""
    return _SUPERSETS.get(name, name)


def _guess(content: bytes) -> str:
    matches = charset_normalizer.from_bytes(content, preemptive_behaviour=False)
    best = matches.best()
    if best is None:
        return _WESTERN
    # Latin code pages are hard to tell apart in little text; on a tie, the commonest one is the best bet.
    tied = (match for match in matches if match.chaos <= best.chaos and match.coherence >= best.coherence)
    return _WESTERN if any(_WESTERN in match.could_be_from_charset for match in tied) else best.encoding

from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.outbound.urls import find_urls, normalise_url, source_of

A, B = "https://example.test/a", "https://example.test/b"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
awkward = st.lists(
    st.sampled_from([*"/?#&=%.:@[] \\aZ2é水\0\ud800", "..", "%2e", "%2F", "%41", "utm_x=", "%75tm_x", "xn--", ":80"])
).map("".join)
paths = st.lists(st.text("abcXYZ019-_é水", min_size=1), max_size=3).map("/".join)


@pytest.mark.parametrize(
    ("prose", "urls"),
    [
        (f"來源（{A}）。見 https://example.test/Dam_(river)", [A, "https://example.test/Dam_(river)"]),
        ("(see https://example.test/Dam_(river)).", ["https://example.test/Dam_(river)"]),
        (f"Read {A}, then {B}!", [A, B]),
        (f"{A},{B}", [A, B]),
        (f"[{A}]({B})", [A, B]),
        (f'<a href="{A}">«{B}»</a>', [A, B]),
        (f"المصدر: \u200e{A}، و{B}؟", [A, B]),
        (f"स्रोत {A}। 👉{B}👈", [A, B]),
        ("見https://example.test的報導和https://example.test/a.html這篇", ["https://example.test", f"{A}.html"]),
        ("「https://example.test/wiki/2020年」", ["https://example.test/wiki/2020年"]),
        (f"{A} {B} {A}#top {A}?utm_source=x", [A, B]),
        (f"https://web.archive.org/web/2020/{A}", [f"https://web.archive.org/web/2020/{A}"]),
        ("at www.example.test/a, not me@www.example.test", ["https://www.example.test/a"]),
        pytest.param(f"{A}{'a' * 3000} {B}", [B], id="too long"),
        (f"{A}?ids[]=1&b=2.", [f"{A}?ids[]=1&b=2"]),
        ("javascript:alert(1) ftp://example.test http:// https://. www.) Awww... www...", []),
    ],
)
def test_links_are_found_in_prose(prose, urls):
    assert find_urls(prose) == urls


@pytest.mark.parametrize(
    ("url", "normal"),
    [
        (" HTTPS://Example.TEST.:443/x/../a#part ", A),
        ("http://example.test", "http://example.test/"),
        ("http://example.test:8080?b=2&utm_medium=x&a=1&fbclid=y", "http://example.test:8080/?b=2&a=1"),
        ("https://example.test/%61/%2f/é d/100%", "https://example.test/a/%2F/%C3%A9%20d/100%25"),
        ("https://bücher.example/A/", "https://xn--bcher-kva.example/A/"),
        ("http://[2001:DB8::1]:81/", "http://[2001:db8::1]:81/"),
        (f"{A}?id=7&ref=2&page", f"{A}?id=7&ref=2&page"),
    ],
)
def test_a_page_has_one_spelling(url, normal):
    assert normalise_url(url) == normal


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("", "must start with"),
        ("javascript:alert(1)", "must start with"),
        ("example.test/a", "must start with"),
        ("https:///a", "host name"),
        ("https://exa mple.test/", "host name"),
        ("https://a..test/", "host name"),
        ("https://[::1/", "well-formed"),
        (f"{A}\0", "well-formed"),
        (f"{A}\r\nHost: b", "well-formed"),
        (f"{A}\ud800", "well-formed"),
        ("https://example.test:99999/", "port"),
        ("https://bank.example@example.test/", "user name"),
        (A + "水" * 300, "longer than"),
    ],
)
def test_a_malformed_link_is_refused_with_its_reason(url, complaint):
    with pytest.raises(ValueError, match=complaint):
        normalise_url(url)


@seeded
@given(st.sampled_from(["http://", "https://example.test", "https://example.test/"]), awkward)
def test_normalising_twice_changes_nothing(start, rest):
    try:
        normal = normalise_url(start + rest)
    except ValueError:
        return
    assert normalise_url(normal) == normal
    assert normal.isascii()
    assert not set(normal) & set("# \0")


@seeded
@given(paths, st.text("abc123", max_size=8))
def test_escapes_fragments_and_tracking_do_not_make_another_page(path, noise):
    decorated = f"HTTPS://EXAMPLE.test:443/{quote(path)}?utm_source={noise}&id=7#{noise}"
    assert normalise_url(decorated) == normalise_url(f"https://example.test/{path}?id=7")


@seeded
@given(paths, paths)
def test_different_paths_stay_different_pages(one, other):
    assert (normalise_url(f"{A}/{one}") == normalise_url(f"{A}/{other}")) == (one == other)


@seeded
@given(awkward, awkward)
def test_any_text_yields_only_links_that_have_a_source(first, second):
    for url in find_urls(f"http://{first} www.{second}"):
        assert source_of(normalise_url(url))
    assert isinstance(source_of(first), str)


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://news.Example.co.uk:8443/a", "example.co.uk"),
        ("www.example.org.", "example.org"),
        ("https://elmford.blogspot.com/post", "elmford.blogspot.com"),
        ("https://www.bücher.de/", "xn--bcher-kva.de"),
        ("https://web.archive.org/web/20120611024252id_/http://www.example.com/a", "example.com"),
        ("https://web.archive.org/web/2012/example.com/a", "example.com"),
        ("https://archive.ph/2020.01.02-030405/https:/m.example.com/", "example.com"),
        ("https://web.archive.org/web/2021/https://archive.is/newest/https://example.com/", "example.com"),
        ("https://archive.ph/Ab3dE", "archive.ph"),
        ("https://archive.org/details/report", "archive.org"),
        ("https://example.net/web.archive.org/web/2012/https://example.com/", "example.net"),
        ("https://www.news.example/a", "news.example"),
        ("a.example.test", "a.example.test"),
        ("http://192.0.2.7:8000/a", "192.0.2.7"),
        ("http://[2001:db8::1]/", "2001:db8::1"),
        ("2001:db8::1", "2001:db8::1"),
        ("", ""),
    ],
)
def test_the_source_is_the_registered_domain(address, source):
    assert source_of(address) == source

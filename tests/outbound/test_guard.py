"""The classifier as a table. Nothing here makes a connection."""

from ipaddress import ip_address

import pytest

from factcheck.outbound.guard import Allowed, parse_allow, refusal

TABLE = {
    None: "1.1.1.1 100.63.255.255 100.128.0.0 172.32.0.1 223.255.255.255 2606:4700::1 ::ffff:1.1.1.1",
    "unspecified": "0.0.0.0 0.1.2.3 ::",
    "loopback": "127.0.0.1 127.255.255.254 ::1 ::ffff:127.0.0.1",
    "private": "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fd00::1 fec0::1 ::ffff:100.64.0.1",
    "link-local": "169.254.0.1 169.254.255.255 fe80::1 fe80::1%eth0",
    "multicast": "224.0.0.1 239.255.255.255 ff0e::1",
    "documentation": "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
    "tunnel": "64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 192.88.99.1",
    "reserved": "192.0.0.8 198.18.0.1 240.0.0.1 255.255.255.255 ::10.0.0.1 ::ffff:0:a00:1 100::1 5f00::1",
}


@pytest.mark.parametrize(("address", "kind"), [(one, kind) for kind, many in TABLE.items() for one in many.split()])
def test_only_public_addresses_pass(address, kind):
    assert refusal(ip_address(address), Allowed()) == kind


def test_the_operator_opens_only_what_is_listed():
    allowed = parse_allow(" 10.1.0.0/16, 127.0.0.1,fd00::/8, ")
    addresses = ["10.1.2.3", "::ffff:10.1.2.3", "127.0.0.1", "fd00::5", "10.2.0.1", "127.0.0.2", "::1"]
    assert [address for address in addresses if not refusal(ip_address(address), allowed)] == addresses[:4]


def test_an_empty_setting_opens_nothing():
    assert parse_allow("") == Allowed()


@pytest.mark.parametrize("entry", ["localhost", "10.0.0.0/33", "10.0.0.1:80"])
def test_a_bad_entry_is_named(entry):
    with pytest.raises(ValueError, match=f"FACTCHECK_FETCH_ALLOW holds '{entry}'"):
        parse_allow(f"10.0.0.1,{entry}")

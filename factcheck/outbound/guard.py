"""Which addresses we may connect to. Pure: nothing here resolves a name or opens a socket."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

Address = IPv4Address | IPv6Address

# Spelled out, since the standard library's `is_private` and `is_global` have gaps that vary with its version.
_SPECIAL_RANGES = {
    "unspecified": ("0.0.0.0/8", "::/128"),
    "loopback": ("127.0.0.0/8", "::1/128"),
    "private": ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7", "fec0::/10"),
    "link-local": ("169.254.0.0/16", "fe80::/10"),
    "cloud platform": ("168.63.129.16/32",),
    "multicast": ("224.0.0.0/4", "ff00::/8"),
    "documentation": ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20"),
    "tunnel": ("192.88.99.0/24", "64:ff9b::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16"),
    # The last three are all of IPv6 outside global unicast, 2000::/3.
    "reserved": ("192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "2001::/23", "::/3", "4000::/2", "8000::/1"),
}
_SPECIAL_NETWORKS = [(ip_network(block), kind) for kind, blocks in _SPECIAL_RANGES.items() for block in blocks]


@dataclass(frozen=True)
class Allowed:
    """Private or special ranges that the operator has opened. `Allowed()` opens none."""

    networks: tuple[IPv4Network | IPv6Network, ...] = ()


def parse_allow(text: str) -> Allowed:
    """Read FACTCHECK_FETCH_ALLOW: addresses or CIDR ranges, separated by commas."""
    networks = []
    for entry in filter(None, map(str.strip, text.split(","))):
        try:
            networks.append(ip_network(entry, strict=False))
        except ValueError:
            raise ValueError(
                f"FACTCHECK_FETCH_ALLOW holds {entry!r}, which is not an IP address or a range such as 10.1.0.0/16."
            ) from None
    return Allowed(tuple(networks))


def refusal(address: Address, allowed: Allowed) -> str | None:
    """The kind of special range that bars `address`, such as "loopback", or None if we may connect to it."""
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if any(address in network for network in allowed.networks):
        return None
    return next((kind for network, kind in _SPECIAL_NETWORKS if address in network), None)

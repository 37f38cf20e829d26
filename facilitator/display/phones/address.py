"""Finds where phones can reach this machine, from its list of interfaces alone: nothing is sent or looked up."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_LIKELIEST_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Windows and macOS give themselves these when they are the hotspot, on an interface that looks virtual.
_HOTSPOTS = {("direct", IPv4Address("192.168.137.1")), ("bridge", IPv4Address("192.168.2.1"))}
# By the names of Linux and macOS, and the descriptions of Windows.
_TUNNEL = re.compile(
    r"\b(?:u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|ham\d|proton|nordlynx|pangp|juniper)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect|fortinet|cloudflare|mullvad"
)
_VIRTUAL = re.compile(
    r"\b(?:br-|bridge\d|veth|virbr|lx[cd]br|incusbr|mpqemubr|cni|vnic|vmenet)|docker|podman|vbox|virtual|vmnet|vmware"
)
_WIRELESS = re.compile(r"\bwl|wi-?fi|wireless|802\.11")
_WIRED = re.compile(r"\b(?:en|eth)")


def home_address() -> str | None:
    # On Windows an adapter has a description, and each of its addresses has the name that the user sees.
    return likeliest(
        (f"{adapter.nice_name} {ip.nice_name}", ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of IPv4 addresses, each with its interface's name. None when the machine is on no network that a phone is on."""
    found = ((name.lower(), IPv4Address(address)) for name, address in interfaces)
    usable = [each for each in found if _may_reach_phones(*each)]
    return str(min(usable, key=lambda each: _rank(*each))[1]) if usable else None


def _may_reach_phones(name: str, address: IPv4Address) -> bool:
    if address.is_loopback or address.is_link_local or _TUNNEL.search(name):
        return False
    # A virtual switch can also carry the real network, and then the router has the first address.
    is_own_network = _VIRTUAL.search(name) and _is_first(address)
    return not is_own_network or any(word in name and address == own for word, own in _HOTSPOTS)


def _is_first(address: IPv4Address) -> bool:
    return address.packed[-1] == 1


def _rank(name: str, address: IPv4Address) -> tuple[bool, bool, bool, bool, int]:
    """No list of names is whole, so an interface that is known to be real beats one that is not known at all."""
    places = (place for place, network in enumerate(_LIKELIEST_FIRST) if address in network)
    unknown = not (_WIRELESS.search(name) or _WIRED.search(name))
    place = next(places, len(_LIKELIEST_FIRST))
    return bool(_VIRTUAL.search(name)), _is_first(address), unknown, not _WIRELESS.search(name), place

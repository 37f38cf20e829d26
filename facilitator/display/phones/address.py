"""Finds where phones can reach this machine, from its list of interfaces alone: nothing is sent or looked up."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_LIKELIEST_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and VPNs have private addresses too, on networks that no phone is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "tap", "wg", "tailscale")


def home_address() -> str | None:
    adapters = ifaddr.get_adapters()
    return likeliest((adapter.nice_name, ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str))


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of IPv4 addresses, each with its interface's name. None when the machine is on no network."""
    found = ((name.lower(), IPv4Address(address)) for name, address in interfaces)
    usable = [(name, address) for name, address in found if not (address.is_loopback or address.is_link_local)]
    return str(min(usable, key=lambda each: _rank(*each))[1]) if usable else None


def _rank(name: str, address: IPv4Address) -> tuple[bool, int]:
    places = (place for place, network in enumerate(_LIKELIEST_FIRST) if address in network)
    return any(word in name for word in _VIRTUAL), next(places, len(_LIKELIEST_FIRST))

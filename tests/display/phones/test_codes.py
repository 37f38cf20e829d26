import io

import pytest
import segno
from rich.console import Console

from facilitator.display.phones.address import likeliest
from facilitator.display.phones.codes import TURN_S, Codes
from tests.display.evenings import HOSTILE_NAME, ROSE_SEATS
from tests.display.phones.phone import serving

LINKS = {f"Player{n}": f"http://192.168.100.100:54321/#{str(n) * 22}" for n in range(8)}


def drawn(renderable, width=80):
    return Console(width=width, file=io.StringIO()).render_lines(renderable)


def rows(renderable, width=80):
    return ["".join(segment.text for segment in line) for line in drawn(renderable, width)]


def test_each_code_is_its_link_module_for_module_and_fits_the_console():
    shown = rows(Codes(LINKS, ["A" * 40, "B" * 40], lambda: 0))
    assert len(shown) <= 21
    for player in ("Player0", "Player1"):
        left = shown[0].index(player)
        lines = [row[left : left + 33] for row in shown[1:18]]
        modules = [tuple(int(char in dark) for char in line) for line in lines for dark in ("▀█", "▄█")]
        assert modules[:33] == list(segno.make_qr(LINKS[player], error="L").matrix_iter(border=2))


def test_a_code_is_black_on_white_whatever_the_theme():
    styles = {segment.style for line in drawn(Codes(LINKS, [])) for segment in line if "█" in segment.text}
    assert {(style.color.triplet.hex, style.bgcolor.triplet.hex) for style in styles} == {("#000000", "#ffffff")}


@pytest.mark.parametrize(("width", "turns"), [(40, 8), (80, 4), (160, 2)])
def test_every_code_gets_its_turn(width, turns):
    names = [rows(Codes(LINKS, [], lambda turn=turn: turn * TURN_S), width)[0].split() for turn in range(turns)]
    assert [name for shown in names for name in shown] == list(LINKS)


def test_names_stay_text():
    text = "\n".join(rows(Codes({HOSTILE_NAME: LINKS["Player0"]}, ["[/x]"])))
    assert "<script>[/x]**a**" in text
    assert "On their phones: [/x]." in text
    assert "\x1b" not in text


def test_the_panel_drops_a_code_once_it_is_claimed():
    with serving(ROSE_SEATS) as table:
        for player in ("Mark", "Luke"):
            table.seat(player)
        shown = rows(table.phones.panel())
        assert (shown[0].strip(), shown[-1].strip()) == ("Shelly", "On their phones: Mark and Luke.")


@pytest.mark.parametrize(
    ("interfaces", "address"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "172.20.10.2")], "172.20.10.2"),
        ([("utun3", "10.8.0.2"), ("virbr0", "192.168.122.1"), ("en0", "10.0.0.7")], "10.0.0.7"),
        ([("VirtualBox Host-Only", "192.168.56.1"), ("eth0", "10.1.1.1"), ("Wi-Fi", "192.168.1.5")], "192.168.1.5"),
        ([("bridge100", "192.168.64.1"), ("vnic0", "10.211.55.2"), ("en0", "172.20.10.2")], "172.20.10.2"),
        ([("ppp0", "192.168.8.4"), ("ipsec0", "192.168.9.4"), ("en0", "10.0.0.7")], "10.0.0.7"),
        ([("unheard0", "192.168.8.4"), ("lxcbr0", "10.0.3.1"), ("wlp2s0", "172.16.4.9")], "172.16.4.9"),
        ([("Acme Adapter Ethernet 2", "192.168.8.4"), ("Intel(R) AX201 Wi-Fi", "10.0.0.7")], "10.0.0.7"),
        ([("Hyper-V Virtual vEthernet (WSL)", "192.168.80.1"), ("vEthernet (External)", "10.0.0.7")], "10.0.0.7"),
        ([("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1")], "192.168.137.1"),
        ([("bridge100", "192.168.2.1")], "192.168.2.1"),
        ([("wlan0", "10.42.0.1"), ("docker0", "172.17.0.1")], "10.42.0.1"),
        ([("docker0", "172.17.0.1"), ("tailscale0", "100.64.0.3"), ("Cisco AnyConnect", "10.9.0.3")], None),
        ([("lo", "127.0.0.1"), ("eth0", "169.254.3.4")], None),
    ],
)
def test_the_home_network_is_preferred(interfaces, address):
    assert likeliest(interfaces) == address

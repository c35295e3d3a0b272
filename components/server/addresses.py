"""The addresses at which others may reach this computer, read from its own network cards."""

import re
import socket

import psutil

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]|cni|vmnet|vboxnet|u?tun|tap|ppp|wg|zt|ipsec)"
    r"|virtual|vmware|vpn|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)


def network_addresses() -> list[str]:
    """IPv4 addresses, the likeliest first: real cards before virtual ones, then the busiest."""
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)

    def rank(card: str) -> tuple[bool, int]:
        virtual = bool(_VIRTUAL.search(card)) or "pointopoint" in states[card].flags
        return virtual, -traffic[card].bytes_recv if card in traffic else 0

    cards = psutil.net_if_addrs()
    return [
        entry.address
        for card in sorted(
            (card for card in cards if card in states and states[card].isup), key=rank
        )
        for entry in cards[card]
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]

"""`nimkit playroom`: serve the children's page with Voilà, which shows no code."""

import ipaddress
import os
import secrets
import socket
import sys
from importlib.util import find_spec
from pathlib import Path

import psutil  # type: ignore[import-untyped]

from nimkit.classroom.lessons import PLAYROOM, lessons_folder
from nimkit.commands.lab import hand_over
from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import reason

NO_VOILA = f'The playroom needs Voilà: run `"{sys.executable}" -m pip install voila`.'
THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
LETTERS = "abcdefghjkmnpqrstuvwxyz"  # children type the token, so no i, l or o, and no digits
SERVER = "nimkit.commands.playroom_server"
OPTIONS = (
    *("--no-browser", "--token", "--Voila.log_level=ERROR"),
    "--Voila.port_retries=0",  # or the link that we print could be wrong
    "--VoilaConfiguration.file_denylist=.*",  # the solved lessons lie beside the page
    # A tablet may leave without saying so. End its kernel once it has been gone for 20 minutes.
    "--MappingKernelManager.cull_idle_timeout=1200",
    "--MappingKernelManager.cull_interval=20",
    f"--Voila.identity_provider_class={SERVER}.PlayroomLogin",
    f"--VoilaConfiguration.multi_kernel_manager_class={SERVER}.PlayroomKernels",
)


def playroom(*, share: bool, port: int) -> int:
    """Print the link, then hand over to Voilà. Only with `share` can other devices reach it."""
    if not find_spec("voila"):
        raise NimkitError(NO_VOILA)
    page = lessons_folder() / PLAYROOM
    if not page.is_file():
        raise NimkitError(f"{page} is missing: install nimkit again.")
    hosts = network_addresses() if share else [THIS_COMPUTER]
    if not hosts:
        raise NimkitError("This computer is on no local network: join the tablets' Wi-Fi first.")
    _refuse_unusable(port)
    token = "".join(secrets.choice(LETTERS) for _ in range(8))
    where = "each tablet, on the same network as this computer" if share else "this computer"
    print(f"Open {'one of these links' if hosts[1:] else 'this link'} on {where}:\n")
    print(*(f"    http://{host}:{port}/?token={token}" for host in hosts), sep="\n")
    if not share:
        print("\nTo let tablets in, run: nimkit playroom --share")
    print("\nTo stop it, press Ctrl-C here.", flush=True)
    listen = [f"--Voila.ip={EVERY_NETWORK if share else THIS_COMPUTER}", f"--port={port}"]
    command = [sys.executable, "-P", "-m", "voila", str(page), *OPTIONS, *listen]
    return hand_over(command, os.environ | {"JUPYTER_TOKEN": token}, Path())


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, but for those that no tablet could reach."""
    is_up = {name for name, card in psutil.net_if_stats().items() if card.isup}
    addresses = [
        ipaddress.IPv4Address(each.address)
        for name, listed in psutil.net_if_addrs().items()
        for each in listed
        if name in is_up and each.family == socket.AF_INET
    ]
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]


def _refuse_unusable(port: int) -> None:
    if not 1 <= port <= 65535:
        raise NimkitError(f"There is no port {port}: give --port a number from 1024 to 65535.")
    try:
        socket.create_server((THIS_COMPUTER, port)).close()
    except OSError as error:
        raise NimkitError(
            f"Cannot use port {port} ({reason(error).partition(' (')[0]}): stop the playroom that "
            "is already running, or choose another --port."
        ) from None

"""`nimkit playroom` lets in only whom it should, and says what stands in its way."""

import asyncio
import re
import socket
from datetime import timedelta
from types import SimpleNamespace

import pytest

from nimkit.commands import playroom, playroom_server
from nimkit.commands.main import main
from nimkit.commands.playroom_server import PlayroomKernels
from tests.widgets.browser.jupyter import free_ports

pytestmark = pytest.mark.slow
CARDS = {"lo": "127.0.0.1", "wifi": "192.0.2.7", "unplugged": "192.0.2.8", "usb": "169.254.0.9"}


@pytest.fixture
def launches(monkeypatch):
    launches = []
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in CARDS}
    cards = {name: [SimpleNamespace(family=socket.AF_INET, address=CARDS[name])] for name in CARDS}
    monkeypatch.setattr(playroom.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(playroom.psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(playroom, "find_spec", lambda name: True)
    monkeypatch.setattr(playroom, "hand_over", lambda *launch: launches.append(launch))
    return launches


@pytest.mark.parametrize(
    ("options", "listens", "host"),
    [([], "127.0.0.1", "127.0.0.1"), (["--share"], "0.0.0.0", "192.0.2.7")],
)
def test_only_share_opens_it_to_the_network(launches, capsys, options, listens, host):
    [port] = free_ports(1)
    assert main(["playroom", "--port", str(port), *options]) == 0
    [(command, environment, _)] = launches
    token = environment["JUPYTER_TOKEN"]
    assert re.findall(r"http\S+", capsys.readouterr().out) == [
        f"http://{host}:{port}/?token={token}"
    ]
    assert {f"--Voila.ip={listens}", f"--port={port}", "--token"} <= {*command}
    assert len(token) == 8 and token not in " ".join(command)


def test_what_stands_in_the_way_gets_a_sentence(launches, capsys, monkeypatch):
    def complaint(*options):
        assert main(["playroom", *options]) == 1
        return capsys.readouterr().err

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another --port" in complaint("--port", str(taken.getsockname()[1]))
    assert "There is no port 70000" in complaint("--port", "70000")
    monkeypatch.setattr(playroom.psutil, "net_if_addrs", dict)
    assert "no local network" in complaint("--share")
    monkeypatch.setattr(playroom, "find_spec", lambda name: None)
    assert "pip install voila" in complaint()
    assert launches == []


def test_a_kernel_whose_page_never_loaded_is_ended(monkeypatch, tmp_path):
    async def left_after_a_while():
        kernels = PlayroomKernels(connection_dir=str(tmp_path), cull_idle_timeout=1200)
        shown, abandoned = [await kernels.start_kernel() for _ in range(2)]
        kernels.notify_connect(shown)
        kernels.notify_disconnect(shown)
        try:
            await kernels.cull_kernels()
            assert set(kernels.list_kernel_ids()) == {shown, abandoned}
            monkeypatch.setattr(playroom_server, "LONGEST_LOAD", timedelta(0))
            await kernels.cull_kernels()
            assert kernels.list_kernel_ids() == [shown]
        finally:
            await kernels.shutdown_all(now=True)

    asyncio.run(left_after_a_while())

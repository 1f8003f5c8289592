"""Starts the app's server, for this machine alone or for the local network."""

import ipaddress
import os
import runpy
import socket
import sys

import psutil

from playground import paths
from playground.errors import Refusal


def launch(port: int, share: bool) -> None:
    host = "0.0.0.0" if share else "127.0.0.1"
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        raise Refusal(
            f"Port {port} is busy or not allowed. Choose another, as in: rnn-playground --port {port % 65535 + 1}"
        ) from error
    options = [f"--server.port={port}", f"--server.address={host}", "--logger.hideWelcomeMessage=true"]
    print(f"RNN Playground is at http://localhost:{port}", flush=True)
    if share:
        import segno

        addresses = local_addresses() or ["localhost"]
        name = socket.gethostname().lower()
        hosts = dict.fromkeys(["localhost", "127.0.0.1", *addresses, name, f"{name.partition('.')[0]}.local"])
        options += [f"--server.allowedHosts={host}" for host in hosts] + ["--browser.serverAddress=localhost"]
        os.environ["PLAYGROUND_ADDRESS"] = f"http://{addresses[0]}:{port}"
        print("The room joins at " + " or ".join(f"http://{address}:{port}" for address in addresses), flush=True)
        segno.make_qr(f"{os.environ['PLAYGROUND_ADDRESS']}/play").terminal(compact=True)
        sys.stdout.flush()
    # The same as `streamlit run`, which reads the .streamlit/config.toml beside the script.
    sys.argv = ["streamlit", "run", str(paths.APP / "streamlit_app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")


def local_addresses() -> list[str]:
    """This machine's addresses on networks that are up, the usual ones of a venue's Wi-Fi first. Nothing is sent."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))

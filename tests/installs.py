"""Using the package as someone who has installed it would."""

import os
import socket
import subprocess
import sysconfig
import time
import venv
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest


def empty_environment(folder):
    """Return the bin/ of an environment with our dependencies, but none of our own packages."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    # Python does not follow the .pth files of a folder added this way, so the checkout stays out.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def free_port():
    """Return one below those that the system hands out, so no other test is given it meanwhile."""
    for port in range(20_000 + os.getpid() % 500 * 20, 32_768):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    pytest.fail("No port is free.")


@contextmanager
def previewing(glassml, folder, log, **options):
    """Run `glassml serve` in a folder, and yield its address."""
    port = free_port()
    command = [glassml, "serve", f"--port={port}"]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, stderr=output, **options) as server,
    ):
        try:
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def fetch(address):
    """Return a page's text, even that of an error page."""
    try:
        return build_opener(ProxyHandler({})).open(address).read().decode()
    except HTTPError as error:
        return error.read().decode()


def wait_until(holds):
    for _ in range(3000):
        with suppress(OSError):
            if holds():
                return
        time.sleep(0.1)
    pytest.fail("It never happened.")

"""Finding the Chromium that the tests drive. Run as a module, this installs one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell comes first: it opens a page in a fraction of the time.
SHELL = "chromium-headless-shell"
NAMES = [SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium(playwright):
    """Return the path in $CHROMIUM, else of one on PATH, else of Playwright's own, else None."""
    if setting := os.environ.get("CHROMIUM"):
        return shutil.which(setting) or sys.exit(f"CHROMIUM is {setting}, which is no program.")
    return next(
        filter(None, map(shutil.which, [*NAMES, playwright.chromium.executable_path])), None
    )


def launch(playwright, *flags):
    path = find_chromium(playwright) or sys.exit("There is no Chromium. Run: make browser")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


def can_use_apt():
    release = Path("/etc/os-release")
    # Ubuntu's package is only a pointer to a snap, so apt serves on Debian alone.
    return release.is_file() and "ID=debian" in release.read_text().split() and os.geteuid() == 0


def install_commands():
    if can_use_apt():
        return [["apt-get", "update"], ["apt-get", "install", "--yes", SHELL]]
    return [[sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]]


def main():
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    print("Installing Chromium for the tests.", flush=True)
    for command in install_commands():
        if subprocess.run(command).returncode:
            sys.exit("Chromium did not install. Install it yourself, or set CHROMIUM to its path.")


if __name__ == "__main__":
    main()

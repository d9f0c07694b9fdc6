"""Races that a browser test could not time, run under Node."""

import subprocess
from pathlib import Path

import pytest

SCRIPTS = sorted(Path(__file__).parent.glob("*.mjs"))


@pytest.mark.parametrize("source", SCRIPTS, ids=lambda source: source.stem)
def test_under_node(source, tmp_path):
    bundle = tmp_path / "bundle.cjs"
    esbuild = ["npx", "esbuild", source, "--bundle", "--platform=node", f"--outfile={bundle}"]
    subprocess.run(esbuild, cwd=source.parent, check=True)
    subprocess.run(["node", bundle], check=True, timeout=60)

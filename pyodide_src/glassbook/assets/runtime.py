"""The runtime's files, each named by its content, and the manifest that lists them."""

import gzip
import json
import shutil
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from glassbook.assets import packing
from glassbook.assets.library import COURSE, course_tree, vendor_tree
from glassbook.assets.linking import lazily_linking_script
from glassbook.assets.steps import HERE, PYODIDE, step

Entry = dict[str, Any]

_TOOLS = (Path(__file__), HERE / "packing.py", HERE / "linking.py")


def runtime_files() -> Path:
    """Return a folder with the files to publish in `public/`, and their `manifest.json`."""
    vendor = vendor_tree()
    course = course_tree(vendor)
    stages = json.loads((course / "stages.json").read_text(encoding="utf-8"))
    stages = {
        stage: [path for path in paths if not path.startswith(COURSE)]
        for stage, paths in stages.items()
    }
    # Most changes to our code import nothing new, and then the large packs stay as they are.
    inputs: list[Path | str] = [*_TOOLS, vendor.name, json.dumps(stages)]
    base = step("vendor-packs", inputs, lambda folder: _pack_vendor(vendor, stages, folder))
    return step("runtime", [base.name, course.name], lambda folder: _add_ours(base, course, folder))


def _pack_vendor(vendor: Path, stages: dict[str, list[str]], folder: Path) -> None:
    packs = packing.vendor_packs(vendor, stages)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))
    startup = {
        "loader": _write(folder, "pyodide", ".js", (PYODIDE / "pyodide.mjs").read_bytes()),
        "glue": _write(folder, "pyodide.asm", ".js", lazily_linking_script()),
        "wasm": _write(folder, "pyodide", ".wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes()),
    }
    startup |= {name: _write_pack(folder, name, files) for name, files in packs.startup.items()}
    lazy = {name: _write_pack(folder, name, files) for name, files in sorted(packs.lazy.items())}
    for name, others in packs.needs.items():
        lazy[name] |= {"needs": others} if others else {}
    manifest = {"platform": lock["info"], "startup": startup, "lazy": lazy}
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    (folder / "homes.json").write_text(json.dumps(packs.homes), encoding="utf-8")


def _add_ours(base: Path, course: Path, folder: Path) -> None:
    shutil.copytree(base / "public", folder / "public")
    manifest = json.loads((base / "manifest.json").read_text(encoding="utf-8"))
    code = packing.course_code(course) | {f"{COURSE}/homes.json": base / "homes.json"}
    manifest["startup"]["course"] = _write_pack(folder, "course", code)
    for name, files in packing.data_packs(course).items():
        manifest["lazy"][name] = _write_pack(folder, name, files)
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def _write_pack(folder: Path, name: str, files: Mapping[str, Path]) -> Entry:
    """A pack is a line of JSON with each file's path and size, then the files, compressed.

    The browser inflates the first, which is gzip. Python does the rest, which are zstd.
    """
    import zstandard  # An installed wheel builds nothing, and goes without it.

    contents = {inside: path.read_bytes() for inside, path in sorted(files.items())}
    index = json.dumps([[inside, len(content)] for inside, content in contents.items()])
    whole = b"".join([index.encode(), b"\n", *contents.values()])
    packed = gzip.compress(whole, mtime=0) if name == "python" else zstandard.compress(whole, 19)
    # Hosts that run Jekyll hide names that start with an underscore.
    return _write(folder, name.replace("/", "-").lstrip("_"), ".pack", packed)


def _write(folder: Path, stem: str, suffix: str, content: bytes) -> Entry:
    name = f"{stem}-{sha256(content).hexdigest()[:12]}{suffix}"
    (folder / "public").mkdir(exist_ok=True)
    (folder / "public" / name).write_bytes(content)
    compressed = {} if suffix == ".pack" else {"gzipped": len(gzip.compress(content, 6))}
    return {"url": name, "size": len(content), **compressed}

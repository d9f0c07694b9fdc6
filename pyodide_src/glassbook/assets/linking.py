"""Our one change to Pyodide's script: it links the interpreter's functions when they are wanted."""

from glassbook.assets.steps import PYODIDE, AssetError

_LINK_EVERYTHING = b"updateGOT(origExports);"

# Emscripten compiles a wrapper for each OpenGL function, which no worker of ours can use. Then it
# gives some 7,000 exported functions an address, as it would anyway once a library asks for one.
# Exported data is still linked at once, because numpy has copies that must not take its place.
_LINK_DATA = b"""
for (const name in GOT) if (name.startsWith("emscripten_gl")) GOT[name].value = 0;
updateGOT(Object.fromEntries(Object.entries(origExports).filter(([, it]) => !it.call)));
"""


def lazily_linking_script() -> bytes:
    script = (PYODIDE / "pyodide.asm.mjs").read_bytes()
    if script.count(_LINK_EVERYTHING) != 1:
        raise AssetError(f"This Pyodide links in another way. Bring {__name__} up to date.")
    return script.replace(_LINK_EVERYTHING, _LINK_DATA)

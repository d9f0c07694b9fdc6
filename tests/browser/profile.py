"""A browser profile that many tests use in turn, since a new one must compile Python again."""

from contextlib import contextmanager
from urllib.parse import urlsplit

# Tabs in one process share the machine code of any WebAssembly module that one of them holds.
ONE_PROCESS = "--process-per-site"
KEEP = "async () => { window.kept = await WebAssembly.compileStreaming(fetch('pyodide.asm.wasm')) }"


class Profile:
    """`pyodide_url` serves Pyodide's own folder, from the same host as the sites to be visited."""

    def __init__(self, context, pyodide_url):
        self.context = context
        keeper = context.new_page()
        keeper.goto(pyodide_url + "package.json")
        keeper.evaluate(KEEP)
        self._devtools = context.new_cdp_session(keeper)

    @contextmanager
    def visit(self):
        """Yield a new tab. Then close all tabs opened since, and erase what their sites kept."""
        earlier, origins = self.context.pages, set()

        def note(request):
            if (address := urlsplit(request.url)).scheme == "http":
                origins.add(f"http://{address.netloc}")

        self.context.on("request", note)
        try:
            yield self.context.new_page()
        finally:
            for tab in set(self.context.pages).difference(earlier):
                tab.close()
            self.context.remove_listener("request", note)
            for origin in origins:
                everything = {"origin": origin, "storageTypes": "all"}
                self._devtools.send("Storage.clearDataForOrigin", everything)
            self._devtools.send("Network.clearBrowserCache")

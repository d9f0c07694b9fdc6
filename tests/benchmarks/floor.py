"""The floor under a return visit: our runtime on a bare page, until Python is ready for a run."""

import re
import shutil

from tests.benchmarks.bench import LESSON
from tests.benchmarks.visits import first_and_return
from tests.browser.server import Server

BARE_PAGE = """<!doctype html><link rel="icon" href="data:,">%s<script>
const { port1, port2 } = new MessageChannel();
window.result = new Promise((resolve) => {
  port1.onmessage = ({ data }) => data.type === "ready" && resolve(performance.now());
});
pythonWorker.postMessage({}, [port2]);
</script>"""


def bare_return(bench, firsts, returns):
    """Return the median time, with only the script that a lesson starts Python by."""
    folder = bench.folder / "bare"
    shutil.copytree(bench.site.folder / "assets", folder / "assets")
    lesson = (bench.site.folder / LESSON / "index.html").read_text(encoding="utf-8")
    script = re.search(r"<script>\{const ASSETS_URL.*?</script>", lesson, re.DOTALL)[0]
    page = BARE_PAGE % script.replace('"../../assets/', '"assets/')
    (folder / "index.html").write_text(page, encoding="utf-8")
    with Server(folder) as server:
        [(_, later)] = first_and_return(bench, [(server, None)], firsts, returns)
    return later["live"]

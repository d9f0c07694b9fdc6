"""A tab that serves many tests. It follows links, so its Python starts only once."""

from contextlib import contextmanager

# Keeps the events of each example's latest run, as the worker sent them.
LISTEN = """
window.heard = {};
const post = MessagePort.prototype.postMessage;
const keep = ({ data, target }) => data.lines && target.lines.push(...data.lines);
MessagePort.prototype.postMessage = function (message, ...rest) {
  if (message?.request) {
    this.lines = window.heard[JSON.parse(message.request).chain?.at(-1).id] = [];
    this.addEventListener("message", keep);
  }
  post.call(this, message, ...rest);
};
"""

FOLLOW_LINK = """address => {
  const old = document.querySelector("article");
  old.dataset.left = "";
  old.appendChild(Object.assign(document.createElement("a"), { href: address })).click();
}"""


class Reader:
    """Between tests it waits at `rest`, a page of the site with no examples."""

    def __init__(self, page, site, rest=""):
        self.page, self.site, self.rest = page, site, rest
        page.add_init_script(LISTEN)
        page.goto(site + rest)

    def go(self, address):
        if self.page.url != self.site + address:
            self.page.evaluate(FOLLOW_LINK, self.site + address)
            self.page.wait_for_function("!document.querySelector('article[data-left]')")
        return self.page

    @contextmanager
    def turn(self):
        """Yield `go`, and afterwards erase the work that was saved."""
        yield self.go
        self.go(self.rest).evaluate("localStorage.clear()")
        # Left where it was, the pointer could come to hover over anything in the next test.
        self.page.mouse.move(0, 0)

// As a page loads, Material fetches the whole site's text and starts a worker to index it, which
// would hold Python up. Both wait here until the reader turns to the search box.

if (window.Worker && !new URLSearchParams(location.search).has("q")) {
  const wanted = new Promise((resolve) => {
    document.querySelector(".md-search")?.addEventListener("focusin", resolve);
    document.getElementById("__search")?.addEventListener("change", resolve);
  });

  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method, address, ...rest) {
    if (`${address}`.endsWith("/search_index.json")) {
      this.send = () => wanted.then(() => send.call(this));
    }
    open.call(this, method, address, ...rest);
  };

  const RealWorker = Worker;
  class LateWorker extends EventTarget {
    constructor(address) {
      super();
      this.real = wanted.then(() => {
        const real = new RealWorker(address);
        real.onmessage = ({ data }) => this.dispatchEvent(new MessageEvent("message", { data }));
        return real;
      });
    }

    async postMessage(message) {
      (await this.real).postMessage(message);
    }
  }
  window.Worker = new Proxy(RealWorker, {
    construct: (_, [address, options]) =>
      `${address}`.includes("/workers/search.")
        ? new LateWorker(address)
        : new RealWorker(address, options),
  });
}

// The page's client of the test's server. HARNESS and the other scripts here are joined to this one.

const hello = fetch(`${HARNESS}/hello`, { method: "POST", body: "null" }).then((answer) => answer.json());

globalThis.harness = {
  handlers: {},
  sent: hello,
  /** Calls are made in order. */
  call(name, data = null) {
    const body = new Blob([JSON.stringify(data)]); // as a Blob, it stays out of what a test sees the page send
    const post = async () =>
      (await fetch(`${HARNESS}/${name}?${await hello}`, { method: "POST", body })).json();
    this.sent = this.sent.then(post, post);
    return this.sent;
  },
};

hello.then(async (page) => {
  for (;;) {
    const answer = await fetch(`${HARNESS}/next?${page}`, { method: "POST", body: "null" }).catch(() => null);
    const events = await answer?.json().catch(() => null);
    if (!events) return;
    for (const [name, data] of events) harness.handlers[name]?.(data);
  }
});

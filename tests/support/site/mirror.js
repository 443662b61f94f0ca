// Lets a test see the browser's storage as a folder. It fills an empty store from that folder, and copies the
// store back before the page hears anything; so whatever a test finds there was stored before it was shown.

const BLOCK = 16384;
const result = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
  );

async function withStore(work) {
  const opening = indexedDB.open("ejd", 1);
  opening.onupgradeneeded = () =>
    ["sizes", "blocks", "owner"].map((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const transaction = database.transaction(["sizes", "blocks"], "readwrite");
  const ended = new Promise((resolve) => transaction.addEventListener("complete", resolve));
  const outcome = await work(transaction.objectStore("sizes"), transaction.objectStore("blocks"));
  await ended;
  database.close();
  return outcome;
}

async function fill() {
  const files = await harness.call("files");
  await withStore(async (sizes, blocks) => {
    if (await result(sizes.count())) return;
    for (const [path, text] of Object.entries(files)) {
      const bytes = Uint8Array.fromBase64(text);
      sizes.put(bytes.length, path);
      for (let index = 0; index * BLOCK < bytes.length; index++) {
        blocks.put(bytes.slice(index * BLOCK, (index + 1) * BLOCK), [path, index]);
      }
    }
  });
}

function stored() {
  return withStore(async (sizes, blocks) => {
    const files = {};
    for (const path of await result(sizes.getAllKeys())) {
      const parts = await result(blocks.getAll(IDBKeyRange.bound([path, 0], [path, Infinity])));
      files[path] = [await result(sizes.get(path)), parts.map((part) => part.toBase64())];
    }
    return files;
  });
}

const unanswered = new Set();
harness.allAnswered = async () => {
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (unanswered.size > 0);
};

const PlainWorker = Worker;
globalThis.Worker = new Proxy(Worker, {
  construct: (_, [address, options]) =>
    new (options.name === "companion" ? MirroredWorker : PlainWorker)(address, options),
});

class MirroredWorker extends PlainWorker {
  #heard = Promise.resolve();
  #filled;

  constructor(address, options) {
    super(address, options);
    harness.handlers.request = ({ body, ...request }) =>
      super.postMessage({ kind: "request", ...request, body: Uint8Array.fromBase64(body) });
  }

  postMessage(message, handedOver) {
    if (message.kind === "request") unanswered.add(message.id);
    if (message.kind === "start") this.#filled = fill();
    this.#filled.then(() => super.postMessage(message, handedOver));
  }

  set onmessage(listener) {
    this.addEventListener("message", ({ data }) => {
      this.#heard = this.#heard.then(async () => {
        const told = data.filter(({ kind }) => ["event", "reply", "ready"].includes(kind));
        const messages = told.map(({ body, ...rest }) => ({ ...rest, body: rest.id < 0 && body.toBase64() }));
        if (told.length > 0 && MIRRORS)
          await harness.call("told", { messages, files: await stored() }).catch(() => {});
        listener({ data });
        for (const { id } of data) unanswered.delete(id);
      });
    });
  }
}

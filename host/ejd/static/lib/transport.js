// How the page reaches the application under `ejd play`: HTTP, and one stream of events.
// The browser edition replaces this file, and nothing else.

/** @typedef {"online" | "offline" | "stuck" | "refused"} State */

const LONGEST_SILENCE_MS = 5000; // the application sends a "pulse" event each second
const RETRY_MS = 3000;
const LONGEST_REPLY_MS = 8000;

const seat = new URLSearchParams(location.search).get("seat");

/** @param {string} folder @returns {Promise<{default: import("./events.js").Tab}>} */
export const loadScreen = (folder) => import(`../screens/${folder}/${folder}.js`);

/** The address of a style sheet under static/. @param {string} path */
export const locateStyle = async (path) => `/static/${path}`;

/** Where a link finds the answer to a GET; null in an edition with no such place.
 * @type {(path: string) => string | null} */
export const addressOf = (path) => withSeat(path);

/** @param {string} method @param {string} path @param {string | Blob} [body] @returns {Promise<Response>} */
export function request(method, path, body) {
  // A step's reply can be lost with no error. A file may rightly take longer, either way.
  const signal = typeof body === "string" ? AbortSignal.timeout(LONGEST_REPLY_MS) : null;
  return fetch(withSeat(path), { method, body: body ?? null, signal });
}

/** `screen` is this page's id, by which the application knows when the page has gone.
 * @param {(topic: string, data: unknown) => void} onEvent @param {(state: State) => void} onState
 * @param {string} screen */
export function listen(onEvent, onState, screen) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function alive() {
    onState("online");
    clearTimeout(timer);
    timer = setTimeout(silent, LONGEST_SILENCE_MS);
  }

  // Either the application is stuck, or the connection was lost with no error, as when a phone roams.
  function silent() {
    onState("stuck");
    open(true);
  }

  /** @param {boolean} doubtful wait for a pulse, since even a stuck application's server sends the cached state */
  function open(doubtful = false) {
    close();
    const source = new EventSource(withSeat(`/api/events?screen=${screen}`));
    stream = source;
    let proven = !doubtful;
    timer = setTimeout(silent, LONGEST_SILENCE_MS);
    source.addEventListener("message", (event) => {
      const { topic, data } = JSON.parse(event.data);
      proven ||= topic === "pulse";
      if (proven) alive();
      if (topic !== "pulse") onEvent(topic, data);
    });
    source.addEventListener("error", () => {
      // The browser retries by itself, unless it was answered with a refusal.
      const refused = source.readyState === EventSource.CLOSED;
      clearTimeout(timer);
      onState(refused ? "refused" : "offline");
      if (refused) timer = setTimeout(open, RETRY_MS);
    });
  }

  function close() {
    clearTimeout(timer);
    stream?.close();
  }

  // A browser allows only six connections to one server, so a hidden tab closes its stream.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  open();
}

/** @param {string} path */
function withSeat(path) {
  return seat ? `${path}${path.includes("?") ? "&" : "?"}seat=${encodeURIComponent(seat)}` : path;
}

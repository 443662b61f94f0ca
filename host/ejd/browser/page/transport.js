// Replaces static/lib/transport.js. PUSH and the lamps are the device worker's, and all else the companion's.

import { companionState, onCompanionState } from "./companion.js";
import { screens } from "./later-screens.js";
import { words } from "./strings.js";
import { companion, device } from "./workers.js";

const RECENT_ROLLS = 8;
const COMPANION_LATE_MS = 300;

/** Sends "backup" whenever one has been saved. */
export const transportEvents = new EventTarget();

/** @type {Map<number, (response: Response) => void>} */
const unanswered = new Map();
let lastId = 0;
/** The device in use, as the page last heard. @type {import("../../static/lib/events.js").Device | null} */
let inUse = null;

/** @type {typeof import("../../static/lib/transport.js").loadScreen} */
export const loadScreen = async (folder) => (await screens()).load(folder);

/** @type {typeof import("../../static/lib/transport.js").locateStyle} */
export async function locateStyle(path) {
  const { styles } = await screens();
  return URL.createObjectURL(new Blob([styles[path] ?? ""], { type: "text/css" }));
}

/** @type {typeof import("../../static/lib/transport.js").addressOf} */
export const addressOf = () => null;

/** @type {typeof import("../../static/lib/transport.js").request} */
export async function request(method, url, content = "") {
  if (url.startsWith("/api/push?") && inUse?.kind === "virtual") {
    const { side, down } = JSON.parse(String(content));
    device.send({ kind: "push", side, down });
    return new Response("{}");
  }
  // Nothing waits for the companion: a tap must not take effect long afterwards.
  if (companionState.state !== "ready") return unavailable();
  const body =
    typeof content === "string"
      ? new TextEncoder().encode(content)
      : new Uint8Array(await content.arrayBuffer());
  const id = ++lastId;
  companion.send({ kind: "request", id, method, url, body }, [body.buffer]);
  /** @type {Response} */
  const response = await new Promise((resolve) => unanswered.set(id, resolve));
  if (response.ok && url.startsWith("/api/records/backup?"))
    transportEvents.dispatchEvent(new Event("backup"));
  return response;
}

const virtualDevice = () => ({ kind: "virtual", why: null, unusable: false });

function unavailable() {
  const why = companionState.why ?? words["companion.loading"];
  return new Response(JSON.stringify({ words: why }), { status: 503 });
}

/** @type {typeof import("../../static/lib/transport.js").listen} */
export function listen(onEvent, onState) {
  /** The newest of each topic from a companion that is still fetching rolls. @type {Map<string, unknown>} */
  const early = new Map();
  /** @type {import("../../static/lib/events.js").RecentRoll[]} */
  let recent = [];
  let lateTimer = 0;

  /** @param {string} topic @param {any} data */
  function publish(topic, data) {
    if (topic === "device") {
      // The page takes this event for a change of device, and would stop a running light.
      const isNews = !inUse || data.kind !== "virtual" || inUse.kind !== "virtual" || data.why || inUse.why;
      if (data.kind === "virtual") data.state = "connected"; // Its PUSH works without the companion.
      inUse = data;
      if (!isNews) return;
    }
    if (topic === "recent") recent = data;
    if (topic === "table" && !data.rolling) clearTimeout(lateTimer);
    if (topic !== "pulse") onEvent(topic, data);
  }

  // At once, so that the page behind the loading screen is painted only once.
  publish("device", virtualDevice());
  device.on("event", ({ json }) => {
    const { topic, data } = JSON.parse(json);
    if (topic !== "recent" || companionState.state !== "ready") return publish(topic, data);
    // The companion's list has the rolls of every source. This stands in for it during a long backup.
    const landed = () => publish(topic, [data[0], ...recent].slice(0, RECENT_ROLLS));
    lateTimer = setTimeout(landed, COMPANION_LATE_MS);
  });
  companion.on("event", ({ json }) => {
    const { topic, data } = JSON.parse(json);
    if (companionState.state === "ready") publish(topic, data);
    else early.set(topic, data);
  });
  onCompanionState(() => {
    if (companionState.state === "ready") {
      onState("online");
      for (const [topic, data] of early) publish(topic, data);
    } else if (inUse && inUse.kind !== "virtual") {
      publish("device", virtualDevice()); // A Pico needs the companion.
    }
    early.clear();
    onEvent("companion", companionState);
  });
}

companion.on("reply", ({ id, status, headers, body }) => {
  unanswered.get(id)?.(new Response(body, { status, headers }));
  unanswered.delete(id);
});
onCompanionState(() => {
  for (const answer of unanswered.values()) answer(unavailable());
  unanswered.clear();
});

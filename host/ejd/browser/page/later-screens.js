// The screens other than Roll come with the companion, without which they have nothing to show.

/** @type {(script: Uint8Array) => void} */
export let onScreensArrived;
/** @type {Promise<Uint8Array>} */
const arriving = new Promise((resolve) => {
  onScreensArrived = resolve;
});

/** Their script runs only when one is opened, so that it cannot delay the Roll screen's running light. */
export async function screens() {
  const script = await arriving;
  if (!globalThis.laterScreens) {
    const textContent = new TextDecoder().decode(script);
    document.head.append(Object.assign(document.createElement("script"), { textContent }));
  }
  return laterScreens;
}

// Builds elements. Text only ever enters as text nodes and attribute values, so it cannot become markup.

/**
 * `class` and `style` are objects, an `on…` is a listener, and `key` says which thing the element stands for.
 * @typedef {Record<string, any>} Attributes
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();
/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();

/** An HTML element: h("button.primary", {onclick, disabled: true}, "text", [more], null).
 * @param {string} selector @param {Attributes | null} [attributes] @param {...unknown} children */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, attributes, children);
}

/** An SVG element, with the arguments of h.
 * @param {string} selector @param {Attributes | null} [attributes] @param {...unknown} children */
export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, attributes, children);
}

/**
 * Makes the children of `parent` like `children`, but keeps the elements that are already there, so that
 * focus, typing and a tap in progress survive. An element is kept for the one with its tag and its `key` or
 * id; those with neither are matched in order. One with the attribute data-guest is left alone.
 * @param {Element} parent @param {...unknown} children
 */
export function render(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    if (old instanceof Element && old.hasAttribute("data-guest")) continue;
    const alike = spare.get(identity(old));
    if (alike) alike.push(old);
    else spare.set(identity(old), [old]);
  }
  const pairs = nodes(children).map((fresh) => ({ fresh, old: spare.get(identity(fresh))?.pop() }));
  for (const unused of spare.values()) for (const old of unused) old.remove();
  let next = parent.firstChild;
  for (const { fresh, old } of pairs) {
    // Moving an element would lose its focus, so the others are moved instead.
    if (old && (old === next || old.contains(document.activeElement))) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old === fresh) continue;
    if (old instanceof Element && fresh instanceof Element) update(old, fresh);
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  }
}

/** Says something to a screen reader. @param {string} text */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(h("p", {}, text));
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${keys.get(node) ?? (node instanceof Element ? node.id : "")}`;
}

/** @param {unknown[]} children */
function nodes(children) {
  return children
    .flat(Number.POSITIVE_INFINITY)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** Every element uses this listener, so that `render` can replace a handler without adding another.
 * @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) listeners.get(event.currentTarget)?.[event.type]?.call(event.currentTarget, event);
}

/** @param {Element} element @param {Record<string, (event: Event) => unknown>} handlers */
function listenWith(element, handlers) {
  listeners.set(element, handlers);
  for (const type of Object.keys(handlers)) element.addEventListener(type, dispatch);
}

/** @template {HTMLElement | SVGElement} Made
 * @param {Made} element @param {string[]} classes @param {Attributes | null | undefined} attributes
 * @param {unknown[]} children */
function fill(element, classes, attributes, children) {
  /** @type {Record<string, (event: Event) => unknown>} */
  const handlers = {};
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) {
      if (typeof value === "function") handlers[name.slice(2)] = value;
    } else if (name === "key") keys.set(element, String(value));
    else if (name === "class") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  listenWith(element, handlers);
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  const valueChanged = old.getAttribute("value") !== fresh.getAttribute("value");
  const checkedChanged = old.hasAttribute("checked") !== fresh.hasAttribute("checked");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content policy forbids setting the style attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  listenWith(old, listeners.get(fresh) ?? {});
  if (old.localName.includes("-")) return; // a custom element draws itself
  const inUse = old === document.activeElement;
  const wasChosen =
    old instanceof HTMLSelectElement && old.querySelector("[selected]")?.getAttribute("value");
  render(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && !(inUse && wasChosen === chosen)) old.value = chosen;
  if (old instanceof HTMLInputElement && valueChanged && !inUse) old.value = old.defaultValue;
  if (old instanceof HTMLInputElement && checkedChanged) old.checked = old.defaultChecked;
}

/** A function that calls `draw` once for a burst of calls, when the current script ends. @param {() => void} draw */
export function batched(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  };
}

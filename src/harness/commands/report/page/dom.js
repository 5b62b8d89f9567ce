// Small helpers for the document. Text only ever enters it as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** An input or a select. @param {string} id */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Takes more children than a call takes arguments.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/** The least of 1, 2, 5, 10, 20... that is at least `size`. @param {number} size */
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((step) => step * power >= size) ?? 10);
}

const colourNames = /** @type {const} */ ([
  "card",
  "rule",
  "ink",
  "soft",
  "accent",
  "unknown",
  "forgotten",
  "suspicious",
  "lost",
  "detected",
  "sound",
  "ground",
  "low",
  "floor",
  "high",
  "wall",
  "navmesh",
  "door",
]);
/** @typedef {Record<typeof colourNames[number], string>} Palette */

/** The style sheet's colours as they are just now, each as "rgb(r, g, b)". */
export function readPalette() {
  const probe = document.body.appendChild(element("span"));
  probe.style.setProperty("forced-color-adjust", "none");
  const entries = colourNames.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return /** @type {Palette} */ (Object.fromEntries(entries));
}

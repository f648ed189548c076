// What every page's script shares.

/**
 * The element with this id, which must be of this kind.
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A new element. Names go in only as `textContent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * Clears a canvas, sizes it for the screen, and returns its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

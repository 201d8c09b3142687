/** Builds and updates elements. Text only ever becomes text nodes and attribute values. */

const SVG_TAGS = new Set(["svg", "path", "line", "rect"]);

/** @type {WeakMap<EventTarget, Map<string, (event: Event) => void>>} */
const handlers = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  handlers.get(/** @type {EventTarget} */ (event.currentTarget))?.get(event.type)?.(event);
}

/** @param {Element} element @param {Map<string, (event: Event) => void>} byType */
function listen(element, byType) {
  handlers.set(element, byType);
  for (const type of byType.keys()) element.addEventListener(type, dispatch);
}

/** @param {Child} child @returns {Node[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child) return [];
  return [typeof child === "string" ? document.createTextNode(child) : child];
}

/**
 * An element. A function among the attributes handles the event of that name.
 * @param {string} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const byType = new Map();
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") byType.set(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  listen(element, byType);
  element.append(...nodesOf(children));
  return /** @type {HTMLElement} */ (element);
}

/** @param {Node} node */
const identityOf = (node) => node.nodeName + (node instanceof Element ? (node.getAttribute("data-key") ?? "") : "");

/**
 * Makes the parent show the content, but keeps the nodes that stay, and with them focus, selection and scroll.
 * @param {Element} parent @param {Child} content
 */
export function patchChildren(parent, content) {
  const focused = document.activeElement;
  const before = [...parent.childNodes];
  const spare = Map.groupBy(before, identityOf);
  const after = nodesOf(content).map((fresh) => {
    const old = spare.get(identityOf(fresh))?.shift();
    return old ? patch(old, fresh) : fresh;
  });
  if (parent.matches("tbody:hover")) {
    // Rows must not change places under the pointer, or a click would meet another row's button.
    const place = (/** @type {Node} */ row) => before.indexOf(/** @type {ChildNode} */ (row)) + 1 || before.length + 1;
    after.sort((one, other) => place(one) - place(other));
  }
  for (const unused of [...spare.values()].flat()) unused.remove();
  after.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** @param {Node} old @param {Node} fresh */
export function patch(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) === value) continue;
      old.setAttribute(name, value);
      if (name === "value" && old instanceof HTMLInputElement) old.value = value;
      if (name === "selected" && old instanceof HTMLOptionElement) old.selected = true;
    }
    listen(old, handlers.get(fresh) ?? new Map());
    patchChildren(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}

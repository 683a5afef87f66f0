// Makes and finds elements. The program's text only ever becomes text nodes, never markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag with its classes: `div.card.block`
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {Event} event
 * @param {string} selector
 */
export function clicked(event, selector) {
  return /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));
}

/**
 * Scrolls a pane as little as it takes to show the nodes. Where not all fit, the later ones count for more.
 * @param {HTMLElement} pane
 * @param {Element[]} nodes
 * @param {number} margin
 */
export function reveal(pane, nodes, margin) {
  /** @type {(start: number, end: number, room: number) => number} */
  const distance = (start, end, room) => {
    const gap = Math.max(0, Math.min(margin, (room - (end - start)) / 2));
    return Math.min(start - gap, Math.max(0, end + gap - room));
  };
  for (const node of nodes) {
    const [view, box] = [pane.getBoundingClientRect(), node.getBoundingClientRect()];
    pane.scrollLeft += distance(box.left - view.left, box.right - view.left, pane.clientWidth);
    pane.scrollTop += distance(box.top - view.top, box.bottom - view.top, pane.clientHeight);
  }
}

/**
 * "1 owner", "2,000 owners"
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

// Runs in a page of its own, and drives page.html in a frame of an exact size, as a reader would.
let page;

async function open(width = 1366, height = 768, hash = "") {
  const frame = Object.assign(document.createElement("iframe"), { width, height, src: `page.html${hash}` });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
  page = frame.contentDocument;
}

const all = (selector) => [...page.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent.trim());
const text = (selector) => texts(selector).join("|");
const click = (selector) => page.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
const press = (...keys) => keys.forEach((key) => page.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
const goToLine = (line) => click(`#line-0-${line} .number`);
const pause = () => new Promise((resolve) => setTimeout(resolve, 1000));

/** The value of a variable of the current call, or of one of its members: `valueOf("node", "next")`. */
function valueOf(...names) {
  return text(`.card.current ${names.map((name) => `[data-name="${name}"]`).join(" ")} > :last-child`);
}

/** The words of a part of the picture, with a space between those of different elements. */
function wordsOf(node) {
  const walker = page.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest("[hidden], .type")) words.push(walker.currentNode.data.trim());
  }
  return words.filter((word) => word).join(" ");
}

const cards = (selector) => all(selector).map(wordsOf);

/** "NAME -> WORDS" for each arrow, found from nothing but where its two ends are drawn. */
function arrows(kind = "") {
  const distance = (node, point) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const outside = Math.hypot(Math.max(left - point.x, 0, point.x - right), Math.max(top - point.y, 0, point.y - bottom));
    return outside || Math.min(point.x - left, right - point.x, point.y - top, bottom - point.y);
  };
  const nearest = (selector, point) => all(`#memory :is(${selector})`).reduce((best, node) => (distance(node, point) <= distance(best, point) ? node : best));
  return all(`.arrows .arrow${kind}`).map(({ children: [line, tip] }) => {
    const dot = nearest(".dot", line.getPointAtLength(0).matrixTransform(line.getScreenCTM()));
    const target = nearest(".card, .base, .entry, .cell, .pair, .row > .object", new DOMPoint().matrixTransform(tip.getScreenCTM()));
    return `${dot.closest(".row").dataset.name} -> ${wordsOf(target)}`;
  });
}

/** Whether all of a node can be seen without scrolling. Of the output, that is its last line. */
function isInView(selector) {
  const node = all(selector).at(-1);
  const box = [...node.getClientRects()].findLast((each) => each.width > 0);
  const panes = [node.parentElement.closest("section, body"), page.documentElement];
  return panes.every((pane) => {
    const view = pane.getBoundingClientRect();
    return box.left >= view.left - 1 && box.right <= view.right + 1 && box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
  });
}

/** Goes to the current step at each size of window, and lists what is wrong there. */
async function faultsOfLayout(...wanted) {
  const [faults, hash] = [[], `#step-${page.getElementById("step").value}`];
  for (const [width, height] of [[1366, 768], [853, 480], [390, 720]]) {
    await open(width, height, hash);
    const always = ["#narration", ".line:is(.lit, .faulty) .text", "#controls #forward", "#controls #last", "#controls #line"];
    const hidden = [...always, ...wanted].filter((selector) => !isInView(selector));
    const isSmall = (node) => node.checkVisibility() && parseFloat(getComputedStyle(node).fontSize) < 12;
    if (all("body *").some(isSmall)) hidden.push("text of 12 pixels");
    if (page.documentElement.scrollWidth > width || page.documentElement.scrollHeight > height) hidden.push("the page's edge");
    faults.push(...hidden.map((what) => `${width}x${height}: ${what}`));
  }
  return faults;
}

function run(test) {
  const report = (value) => document.documentElement.replaceChildren(`REPORT ${JSON.stringify(value).replace(/[<>&\u00a0]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}`);
  open().then(test).then(report, (error) => report(error.stack));
}

// Draws each pointer's arrow, once the browser has placed the cards. An arrow goes round what is in its way.
import { all } from "./dom.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/** @typedef {[number, number]} Point */

const TIP_LENGTH = 8;
const CORNER = 7;
const FARTHEST_RISE = 160;
/** The least distance of an arrow from a card that it passes. Neighbouring arrows keep one of a few larger ones. */
const CLEARANCE = 7;
const LANES = 3;
const LANE_WIDTH = 3.5;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

/**
 * Whether a smooth curve from left to right would cross a box.
 * @param {Point} from
 * @param {Point} to
 * @param {Box[]} boxes
 */
function isBlocked([fromX, fromY], [toX, toY], boxes) {
  const between = boxes.filter((box) => box.right > fromX && box.left < toX);
  for (let share = 0; share <= 1 && between.length > 0; share += 1 / 40) {
    const eased = share * share * (3 - 2 * share);
    const x = fromX + (toX - fromX) * (1.5 * share * (1 - share) + share ** 3);
    const y = fromY + (toY - fromY) * eased;
    if (between.some((box) => box.left < x && x < box.right && box.top < y && y < box.bottom)) return true;
  }
  return false;
}

/**
 * The height at which a level line from `left` to `right` clears the box that it would cross at `y`.
 * @param {number} y
 * @param {[number, number]} span
 * @param {Box[]} boxes
 */
function laneBelow(y, [left, right], boxes) {
  const crossed = boxes.filter((box) => box.right > left && box.left < right && box.top < y && y < box.bottom);
  return Math.max(y, ...crossed.map((box) => box.bottom + CLEARANCE));
}

/** @param {Point[]} points */
function roundedPath(points) {
  /** @type {(corner: Point, neighbour: Point) => Point} */
  const towards = ([x, y], [otherX, otherY]) => {
    const length = Math.hypot(otherX - x, otherY - y);
    const share = length === 0 ? 0 : Math.min(CORNER, length / 2) / length;
    return [x + (otherX - x) * share, y + (otherY - y) * share];
  };
  const corners = points
    .slice(1, -1)
    .map((corner, index) => `L${towards(corner, points[index])}Q${corner} ${towards(corner, points[index + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}

/**
 * @param {{ dot: Box, source: Box, target: Box, card: Box, isElement: boolean, row: number }} ends `source` and `card`
 *   hold the pointer and its target, and `row` is the height of a row
 * @param {Box[]} obstacles
 * @param {number} gap
 * @returns {{ path: string, tip: Point, angle: number }}
 */
function route({ dot, source, target, card, isElement, row }, obstacles, gap) {
  /** @type {Point} */
  const start = [(dot.left + dot.right) / 2, (dot.top + dot.bottom) / 2];
  const [exit, y] = [source.right + gap, target.top + Math.min((target.bottom - target.top) / 2, row * 0.75)];
  /** @type {(points: Point[], angle: number) => ReturnType<typeof route>} */
  const around = (points, angle) => ({
    path: roundedPath([start, [exit, start[1]], ...points]),
    tip: points[points.length - 1],
    angle,
  });
  const isAhead = card.left >= source.right;
  if (isElement) {
    // Its neighbours are in the way, so the arrow comes from below.
    const [x, lane] = [(target.left + target.right) / 2, target.bottom + TIP_LENGTH + gap - CLEARANCE + 2];
    const isAboveInCard = card.top === source.top && !isAhead && lane < start[1];
    const turn = isAboveInCard ? start[0] + 2 * row : isAhead ? exit : Math.max(exit, card.right + gap);
    return {
      ...around([[x, target.bottom]], -90),
      path: roundedPath([start, [turn, start[1]], [turn, lane], [x, lane], [x, target.bottom + 2]]),
    };
  }
  if (isAhead && !isBlocked([source.right, start[1]], [card.left, y], obstacles)) {
    const [from, to] = [source.right, card.left - 4];
    const curve = `C${(from + to) / 2},${start[1]} ${(from + to) / 2},${y} ${to},${y}`;
    return { path: `M${start}H${from}${curve}H${target.left - 2}`, tip: [target.left, y], angle: 0 };
  }
  // From the right, an arrow keeps clear of those that leave the first row of its target.
  const corner = target.bottom - target.top > 1.9 * row ? target.top + 4 : y;
  const turn = Math.max(source.right, card.right) + gap + TIP_LENGTH;
  /** @type {(left: number, top: number, bottom: number) => boolean} */
  const isClear = (left, top, bottom) =>
    !obstacles.some((box) => box.left < turn && box.right > left && box.top < bottom && box.bottom > top);
  const isWayClear =
    isClear(turn - gap, Math.min(corner, start[1]), Math.max(corner, start[1])) &&
    isClear(card.right, corner, corner) &&
    isClear(source.right, start[1], start[1]);
  if (!isAhead && isWayClear) {
    const path = roundedPath([start, [turn, start[1]], [turn, corner], [target.right + 2, corner]]);
    return { path, tip: [target.right, corner], angle: 180 };
  }
  if (!isAhead && card.top < source.bottom) {
    // Backwards, as to the previous node of a list: under both cards, and in from the right.
    const [lane, entry] = [
      card.bottom < source.top ? source.top - gap : Math.max(source.bottom, card.bottom) + gap,
      card.right + gap + TIP_LENGTH - 3,
    ];
    const low = Math.max(y, target.bottom - row * 0.4);
    return around(
      [
        [exit, lane],
        [entry, lane],
        [entry, low],
        [target.right, low],
      ],
      180,
    );
  }
  const entry = Math.max(2, card.left - gap - TIP_LENGTH + 3);
  const goesUnder = isAhead && start[1] > (card.top + card.bottom) / 2;
  const lane = goesUnder ? laneBelow(card.bottom + gap, [exit, entry], obstacles) : card.top - gap;
  return around(
    [
      [exit, lane],
      [entry, lane],
      [entry, y],
      [target.left, y],
    ],
    0,
  );
}

/**
 * Moves down what would be far above the first pointer to it, so that both can be seen at once.
 * @param {HTMLElement} picture
 * @param {Pointer[]} pointers
 */
function bringNear(picture, pointers) {
  for (const group of all(picture, "#heap > .chain, #vtables > .card")) {
    const incoming = pointers.filter(
      ({ cell, landing }) => landing && group.contains(landing) && !group.contains(cell),
    );
    const highest = Math.min(...incoming.map(({ cell }) => cell.getBoundingClientRect().top));
    const excess = highest - group.getBoundingClientRect().top - FARTHEST_RISE;
    if (incoming.length > 0 && excess > 0) group.style.marginTop = `${excess}px`;
  }
}

/**
 * @param {HTMLElement} picture
 * @param {Pointer[]} pointers
 */
export function drawArrows(picture, pointers) {
  bringNear(picture, pointers);
  const origin = picture.getBoundingClientRect();
  /** @type {(node: Element | null) => Box} */
  const boxOf = (node) => {
    const { left, top, right, bottom } = (node ?? picture).getBoundingClientRect();
    return { left: left - origin.left, top: top - origin.top, right: right - origin.left, bottom: bottom - origin.top };
  };
  const obstacles = all(picture, ".card").map(boxOf);
  const row = parseFloat(getComputedStyle(picture).lineHeight);
  const layer = shape("svg", { class: "arrows", "aria-hidden": "true" });
  pointers.forEach(({ cell, landing, kind }, index) => {
    if (!landing) return;
    // An arrow to all that a card holds lands on the card.
    const target =
      landing.parentElement?.matches(".card") && landing.matches(".object") ? landing.parentElement : landing;
    const [dot, source, card] = [cell.querySelector(".dot"), cell.closest(".card"), landing.closest(".card")].map(
      boxOf,
    );
    const isElement = Boolean(landing.parentElement?.matches(".element"));
    const gap = CLEARANCE + (index % LANES) * LANE_WIDTH;
    const { path, tip, angle } = route({ dot, source, target: boxOf(target), card, isElement, row }, obstacles, gap);
    const arrow = shape("g", { class: `arrow ${kind}${cell.matches(".lit") ? " followed" : ""}` });
    const head = shape("path", {
      class: "tip",
      d: `M0,0l-${TIP_LENGTH},-4v8z`,
      transform: `translate(${tip}) rotate(${angle})`,
    });
    arrow.append(shape("path", { d: path }), head);
    layer.append(arrow);
    cell.onpointerenter = cell.onpointerleave = ({ type }) => {
      arrow.classList.toggle("hovered", type === "pointerenter");
      target.classList.toggle("aimed-at", type === "pointerenter");
    };
  });
  picture.append(layer);
}

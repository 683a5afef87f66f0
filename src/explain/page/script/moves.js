// Finds the step that each way of moving leads to. Each gives -1 if there is none.
import { lineIdOf } from "./source.js";

/** @typedef {(steps: Step[], current: number) => number} Move */

/**
 * @param {Step[]} steps
 * @param {number} current
 * @param {1 | -1} direction
 * @param {(step: Step) => boolean} isWanted
 */
function search(steps, current, direction, isWanted) {
  for (let index = current + direction; index >= 0 && index < steps.length; index += direction) {
    if (isWanted(steps[index])) return index;
  }
  return -1;
}

/** @param {Step} step */
function depthOf({ call, ending }) {
  return ending ? -1 : (call?.depth ?? 0);
}

/** @param {Step} step */
function isVirtualCall(step) {
  return step.subject?.moment === "virtualCall";
}

/**
 * The next step of the current call, or of a caller once that has returned.
 * @param {1 | -1} direction
 * @returns {Move}
 */
function over(direction) {
  return (steps, current) => {
    const from = steps[current];
    // One statement may make several calls in turn, and those are no part of this one.
    const isOutside = (/** @type {Step} */ step) => depthOf(step) < Math.max(depthOf(from), 2);
    return search(steps, current, direction, (step) => step.call === from.call || isOutside(step));
  };
}

/** @type {Record<string, Move>} By the ids of their buttons, where they have one. */
export const MOVES = {
  first: (_, current) => (current > 0 ? 0 : -1),
  back: (_, current) => current - 1,
  forward: (steps, current) => (current + 1 < steps.length ? current + 1 : -1),
  over: over(1),
  "back-over": over(-1),
  out: (steps, current) => search(steps, current, 1, (step) => depthOf(step) < depthOf(steps[current])),
  last: (steps, current) => (current + 1 < steps.length ? steps.length - 1 : -1),
  "next-call": (steps, current) => search(steps, current, 1, isVirtualCall),
  "previous-call": (steps, current) => search(steps, current, -1, isVirtualCall),
};

/**
 * The next time that a line runs, or else the first. Backwards it is the previous time, or else the last.
 * @param {string} id of the line
 * @param {1 | -1} direction
 * @returns {Move}
 */
export function toLine(id, direction) {
  return (steps, current) => {
    /** @param {Step} step */
    const isThere = (step) => lineIdOf(step) === id;
    const found = search(steps, current, direction, isThere);
    return found >= 0 ? found : search(steps, direction > 0 ? -1 : steps.length, direction, isThere);
  };
}

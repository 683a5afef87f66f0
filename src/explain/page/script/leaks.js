// Finds the blocks that are lost for good: nothing leads to them now, nothing will again, and they are never deleted.
import { GRANULE, LOGGED_GRANULE, callStack } from "./log.js";
import { Memory, RECORDED_BYTES, addressAt } from "./memory.js";

/** @type {Map<Thing, number> | undefined} The last step at which an address in each block is stored somewhere. */
let lastMentions;

/** @param {Memory} memory */
function findLastMentions({ atlas }) {
  const { things, log, steps } = atlas.recording;
  const [mentions, atEnd] = [new Map(), new Memory(atlas, steps.length - 1)];
  for (const { writes } of things) {
    for (let write = 0; write < writes.length; write += 4) {
      for (let index = 0; index < writes[write + 2]; index++) {
        const address = addressAt(log, writes[write + 3] + index * LOGGED_GRANULE);
        const block = address >= atlas.starts[0] ? atEnd.thingAt(address) : undefined;
        if (block?.home === "heap") mentions.set(block, Math.max(mentions.get(block) ?? 0, writes[write]));
      }
    }
  }
  return mentions;
}

/**
 * While a statement waits for a call, only a register may hold what it has allocated so far.
 * @param {Memory} memory
 * @returns {(block: Thing) => boolean}
 */
function findUnfinished({ atlas, step }) {
  const { steps } = atlas.recording;
  const { call: innermost, subject, ending } = steps[step];
  /** @type {(call: Call, before: number) => number} */
  const startOfStatement = (call, before) => {
    let index = before - 1;
    const isStart = () =>
      steps[index].call === call && /statement|condition|enter/.test(steps[index].subject?.moment ?? "");
    while (index > call.firstStep && !isStart()) index--;
    return index;
  };
  // All that happened since a waiting statement began may still be in its hands, unless a deeper statement finished it.
  const calls = callStack(innermost);
  const spans = calls
    .slice(1)
    .map((callee, index) => [startOfStatement(calls[index], callee.firstStep), callee.firstStep]);
  const isBetweenStatements = !ending && /statement|condition|return|catch/.test(subject?.moment ?? "");
  if (innermost && !isBetweenStatements) spans.push([startOfStatement(innermost, step), step]);
  return (block) => spans.some(([start, end]) => start < block.born && block.born <= end);
}

/**
 * @param {Memory} memory
 * @param {Thing[]} alive
 * @returns {Set<Thing>}
 */
export function findLeaks(memory, alive) {
  const { steps, isCapped } = memory.atlas.recording;
  const { ending, call } = steps[memory.step];
  const lost = new Set(alive.filter((thing) => thing.home === "heap" && thing.died === Infinity));
  // As for `--checked`, whatever is left when `main` has returned is a leak.
  if (lost.size === 0 || (ending === "exit" && !call)) return lost;
  if (ending && isCapped) return new Set();

  const mentions = (lastMentions ??= findLastMentions(memory));
  const isUnfinished = findUnfinished(memory);
  /** @type {(thing: Thing) => boolean} */
  const isRoot = (thing) => !lost.has(thing) || (mentions.get(thing) ?? 0) > memory.step || isUnfinished(thing);
  const reached = alive.filter(isRoot);
  reached.forEach((thing) => lost.delete(thing));
  for (const thing of reached) {
    if (lost.size === 0) break;
    const { bytes } = memory.contents(thing);
    let holdsPointers = false;
    for (let offset = 0; offset < bytes.length; offset += GRANULE) {
      const target = memory.thingAt(addressAt(bytes, offset));
      holdsPointers ||= target?.home === "heap";
      if (target && lost.delete(target)) reached.push(target);
    }
    // The part that was not recorded may lead anywhere.
    if (holdsPointers && thing.size > RECORDED_BYTES) return new Set();
  }
  return lost;
}

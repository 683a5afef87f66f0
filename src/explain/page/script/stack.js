// Draws the globals, and a card for each running call with its variables.
import { counted, make } from "./dom.js";
import { callStack } from "./log.js";
import { shortName } from "./scalars.js";
import { drawArray, drawPointer, drawRow, drawValue } from "./values.js";

/** @typedef {import("./picture.js").Picture} Picture */

/** Of a deeper stack, the middle is left out. */
const OUTER_CALLS = 4;
const INNER_CALLS = 26;

/**
 * Where a thing goes among the rows of its card, if it has a row.
 * @param {Thing} thing
 */
function positionOf({ subject }) {
  if (subject?.kind === "variable") return subject.position;
  return subject?.kind === "this" ? -1 : subject?.kind === "result" ? Number.MAX_VALUE : undefined;
}

/**
 * @param {Picture} picture
 * @param {Thing} thing
 */
function drawVariable(picture, thing) {
  const subject = /** @type {OfKind<Subject, "variable" | "this" | "result">} */ (thing.subject);
  const type = picture.types[subject.type];
  const address = "isIndirect" in subject && subject.isIndirect ? picture.memory.word(thing.start) : thing.start;
  picture.claim(address);
  const isVariableLength = type.kind === "array" && type.size === 0;
  const value =
    subject.kind === "this"
      ? drawPointer(picture, address, "pointer", type)
      : isVariableLength
        ? drawArray(picture, picture.types[type.element], address, thing.size / picture.types[type.element].size)
        : drawValue(picture, type, address);
  const row = drawRow(
    subject.kind === "variable" ? subject.name : subject.kind === "result" ? "returns" : "this",
    value,
  );
  if (subject.kind === "result") row.classList.add("result");
  else
    row.firstElementChild?.prepend(
      Object.assign(make("span.type", shortName(subject.typeName)), { title: subject.typeName }),
    );
  row.classList.toggle("large", !value.matches(".cell"));
  return row;
}

/**
 * @param {Picture} picture
 * @param {Thing[]} things
 */
function drawVariables(picture, things) {
  const variables = things.filter((thing) => positionOf(thing) !== undefined);
  variables.sort((left, right) => (positionOf(left) ?? 0) - (positionOf(right) ?? 0));
  return make("div.rows", ...variables.map((thing) => drawVariable(picture, thing)));
}

/**
 * @param {Picture} picture
 * @param {Call} call
 * @param {number} line that it is at
 * @param {Thing[]} locals
 */
function drawCall(picture, call, line, locals) {
  // A variable that a jump may pass has memory for the whole call, and is seen only in its scope.
  const declaredBefore = call === picture.step.call && !picture.step.ending ? line : line + 1;
  /** @param {Thing} thing */
  const isInScope = ({ subject }) => {
    const [first, last] = (subject?.kind === "variable" && subject.lines) || [0, Infinity];
    return first < declaredBefore && line <= last;
  };
  const heading = make("h3", shortName(call.function.name), make("small", `line ${line}`));
  const card = make("div.card.call", heading, drawVariables(picture, locals.filter(isInScope)));
  card.classList.toggle("current", call === picture.step.call);
  return card;
}

/**
 * @param {Picture} picture
 * @param {Thing[]} alive
 */
export function drawStack(picture, alive) {
  const column = Object.assign(make("div.column"), { id: "stack" });
  const globals = drawVariables(
    picture,
    alive.filter((thing) => thing.home === "global"),
  );
  if (globals.childElementCount > 0) column.append(make("h2", "Globals"), make("div.card.globals", globals));

  const calls = callStack(picture.step.call);
  const locals = Map.groupBy(
    alive.filter((thing) => thing.home === "stack"),
    (thing) => thing.call,
  );
  if (calls.length > 0) column.append(make("h2", "Stack"));
  // After the cap, only the innermost calls are logged.
  if (calls[0]?.callerLine) column.append(make("div.aside", "… earlier calls"));
  const hidden = Math.max(0, calls.length - OUTER_CALLS - INNER_CALLS);
  calls.forEach((call, index) => {
    if (index === OUTER_CALLS && hidden > 0) column.append(make("div.aside", `… ${counted(hidden, "more call")}`));
    if (index >= OUTER_CALLS && index < OUTER_CALLS + hidden) return;
    column.append(drawCall(picture, call, calls[index + 1]?.callerLine ?? picture.step.line, locals.get(call) ?? []));
  });
  return column;
}

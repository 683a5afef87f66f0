// Draws a vtable from what its slots really hold, so a table that the program has patched shows the patch.
import { make } from "./dom.js";
import { Memory } from "./memory.js";
import { addressText, shortName } from "./scalars.js";

/** @typedef {import("./picture.js").Picture} Picture */

/**
 * The function or thunk that the pointer at an address leads to, if it is one of the program's.
 * @param {Memory} memory
 * @param {number} address
 */
export function functionAt(memory, address) {
  const subject = memory.thingAt(memory.word(address))?.subject;
  return subject?.kind === "function" ? subject : undefined;
}

/**
 * What a slot holds, in words.
 * @param {Memory} memory
 * @param {number} addressPoint
 * @param {number} index
 */
export function slotName(memory, addressPoint, index) {
  const address = addressPoint + 8 * index;
  const [value, known] = [memory.word(address), functionAt(memory, address)];
  if (known) return shortName(known.name);
  // A function of the library's is not known by its address, but the compiler knows what it put there.
  const original = memory.atlas.vtables.get(addressPoint)?.table.slots[index];
  if (!original || new Memory(memory.atlas, 0).word(address) !== value)
    return value ? addressText(value) : "an unknown function";
  const suffix = { pure: " = 0", deleted: " = delete" }[original.status] ?? "";
  return original.status === "unused" ? "(unused)" : shortName(original.name) + suffix;
}

/** @param {NonNullable<OfKind<Subject, "function">["thunk"]>} thunk */
function thunkText({ fixed, virtualAt, movesResult }) {
  const steps = [
    fixed !== 0 && `this ${fixed < 0 ? "-" : "+"}= ${Math.abs(fixed)}`,
    virtualAt !== null && `this += vptr[${virtualAt / 8}]`,
    movesResult && "moves the result",
  ];
  return `thunk: ${steps.filter((step) => step).join(", ")}`;
}

/**
 * @param {Picture} picture
 * @param {number} addressPoint
 * @param {Vtable} table
 */
export function drawVtable(picture, addressPoint, table) {
  /** @type {(kind: string, index: number, ...words: Words) => HTMLElement} */
  const entry = (kind, index, ...words) => {
    const row = make(`div.entry.${kind}`, make("span.name", `[${index}]`), make("span", ...words));
    picture.addAnchor(addressPoint + 8 * index, 8, undefined).node = row;
    return row;
  };
  const header = table.header.map((text, index) => entry("before", index - table.header.length, shortName(text)));
  const slots = table.slots.map((_, index) => {
    const thunk = functionAt(picture.memory, addressPoint + 8 * index)?.thunk;
    const name = slotName(picture.memory, addressPoint, index);
    return entry("slot", index, ...(thunk ? [make("span.thunk", thunkText(thunk))] : []), name);
  });
  if (slots.length === 0) slots.push(entry("before", 0, "(no virtual functions)"));
  return make("div.card.vtable", make("h3", shortName(table.title)), ...header, ...slots);
}

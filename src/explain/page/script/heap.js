// Draws the things that are not variables, each on a card of its own, and arranges the heap's cards by their pointers.
import { counted, make } from "./dom.js";
import { shortName } from "./scalars.js";
import { drawArray, drawValue } from "./values.js";

/** @typedef {import("./picture.js").Picture} Picture */

/**
 * The type that a thing was made with. Memory from `malloc`, and the library's own, has none.
 * @param {Thing} thing
 */
export function typedSubject({ subject }) {
  return subject && "type" in subject ? subject : undefined;
}

/**
 * What a thing holds. Without a type of its own, that is what a pointer to it says.
 * @param {Picture} picture
 * @param {Thing} thing
 * @param {Pointer | undefined} pointer
 * @returns {{ type: Type, start: number, count?: number } | undefined} with a count if it is an array
 */
function interpret(picture, thing, pointer) {
  const subject = typedSubject(thing);
  if (subject && picture.types[subject.type].name !== "void") {
    const [type, cookie] = [picture.types[subject.type], subject.kind === "allocation" ? subject.cookie : 0];
    const isArray = subject.kind === "literal" || (subject.kind === "allocation" && subject.isArray);
    return { type, start: thing.start + cookie, count: isArray ? (thing.size - cookie) / type.size : undefined };
  }
  if (!pointer?.target?.size || pointer.target.kind === "opaque") return undefined;
  const [type, offset] = [pointer.target, pointer.address - thing.start];
  const vtable = type.kind === "class" ? picture.memory.vtableOf(pointer.address) : undefined;
  if (vtable && vtable.dynamicType !== null)
    return { type: picture.types[vtable.dynamicType], start: pointer.address - vtable.offset };
  const count = Math.floor(thing.size / type.size);
  const isArray =
    count > 1 && offset % type.size === 0 && (thing.isFromMalloc || offset === 0 || thing.home === "stack");
  return isArray ? { type, start: thing.start, count } : { type, start: pointer.address };
}

/**
 * @param {Picture} picture
 * @param {Thing} thing
 * @param {Pointer} [pointer] the first that leads to it
 */
export function drawCard(picture, thing, pointer) {
  const contents = interpret(picture, thing, pointer);
  const length = contents?.count === undefined ? "" : `[${contents.count}]`;
  const heading = make("h3", contents ? shortName(contents.type.name) + length : counted(thing.size, "byte"));
  const card = make(thing.home === "heap" ? "div.card.block" : "div.card.temporary", heading);
  if (thing.home === "heap")
    card.title = `${counted(thing.size, "byte")}${thing.bornLine ? `, allocated at line ${thing.bornLine}` : ""}`;
  else heading.append(make("small", thing.subject?.kind === "exception" ? "thrown" : "temporary"));
  if (contents?.count !== undefined) card.append(drawArray(picture, contents.type, contents.start, contents.count));
  else if (contents) card.append(drawValue(picture, contents.type, contents.start));
  picture.addAnchor(thing.start, thing.size + 1, undefined).node = card;
  return card;
}

/**
 * What is left to say of a thing that a pointer has outlived.
 * @param {Picture} picture
 * @param {Thing} thing
 */
export function drawGone(picture, thing) {
  const subject = typedSubject(thing);
  const isArray = subject?.kind === "allocation" && subject.isArray;
  const typeName = subject
    ? shortName(picture.types[subject.type].name) + (isArray ? "[]" : "")
    : counted(thing.size, "byte");
  const verb = thing.home !== "heap" ? "died" : thing.isFromMalloc || !subject ? "freed" : "deleted";
  const when = make("div.aside", thing.diedLine ? `${verb} at line ${thing.diedLine}` : verb);
  return make(
    "div.card.gone",
    make("h3", subject?.kind === "variable" ? `${typeName} ${subject.name}` : typeName),
    when,
  );
}

/**
 * Puts each card to the right of the first that points to it, so a list is a row and a tree branches.
 * @param {HTMLElement[]} cards in the order in which they were reached
 * @param {Pointer[]} pointers
 */
export function arrange(cards, pointers) {
  const targets = new Map(cards.map((card) => [card, /** @type {HTMLElement[]} */ ([])]));
  const isPointedTo = new Set();
  for (const { cell, landing } of pointers) {
    const [source, target] = [cell, landing].map((node) => /** @type {HTMLElement} */ (node?.closest(".card")));
    if (source === target || !targets.has(source) || !targets.has(target)) continue;
    targets.get(source)?.push(target);
    isPointedTo.add(target);
  }
  const placed = new Set();
  /** @param {HTMLElement} card */
  const place = (card) => !placed.has(card) && Boolean(placed.add(card));
  /** @type {(first: HTMLElement) => HTMLElement} */
  const grow = (first) => {
    const chain = make("div.chain");
    for (let card = first; ;) {
      const children = (targets.get(card) ?? []).filter(place);
      chain.append(children.length > 1 ? make("div.tree", card, make("div.branches", ...children.map(grow))) : card);
      if (children.length !== 1) return chain;
      card = children[0];
    }
  };
  // Starting from the cards that no other leads to keeps a list in its order while the stack's pointers move along it.
  const roots = [...cards.filter((card) => !isPointedTo.has(card)), ...cards];
  return roots.flatMap((card) => (place(card) ? [grow(card)] : []));
}

// Draws the library's classes by what they hold. src/lower/contents.rs says where that is.
import { counted, make } from "./dom.js";
import { integerOf } from "./memory.js";
import { decodeText, quoted, shortName } from "./scalars.js";
import {
  drawArray,
  drawPointer,
  drawRow,
  drawSequence,
  drawValue,
  plainCell,
  shownOf,
  unrecordedCell,
} from "./values.js";

/** @typedef {import("./picture.js").Picture} Picture */

export const LONGEST_TEXT = 200;
/** The length of a chain that does not store it is counted no further. */
const MOST_COUNTED_NODES = 100000;

/**
 * @param {Picture} picture
 * @param {Type} type
 * @param {number} address
 * @returns {HTMLElement}
 */
export function drawContainer(picture, type, address) {
  if (!picture.memory.read(address, 1)) return unrecordedCell();
  /** @param {Part} part */
  const drawPart = (part) => drawValue(picture, picture.types[part.type], address + part.offset);
  /** @type {(offset: number, size: number) => number} */
  const integerAt = (offset, size) =>
    Number(integerOf(picture.memory.read(address + offset, size)?.bytes ?? new Uint8Array(1), true));
  if (type.kind !== "member" && type.kind !== "tuple" && !picture.isConstructed(address, type)) return notConstructed();
  switch (type.kind) {
    case "text":
      return drawText(picture, type, address);
    case "elements":
      return drawElements(picture, type, address);
    case "bits":
      return drawBits(picture, type, address);
    case "blocks":
      return drawBlocks(picture, type, address);
    case "nodes":
      return drawNodes(picture, type, address);
    case "smartPointer":
      return drawSmartPointer(picture, type, address);
    case "member":
      return drawPart(type.value);
    case "tuple":
      return make(
        "div.object",
        make("div.rows.indexed", ...type.values.map((part, index) => drawRow(String(index), drawPart(part)))),
      );
    case "optional":
      return integerAt(type.isEngaged, 1) ? drawPart(type.value) : plainCell("nullopt");
    case "variant": {
      const active = type.values[integerAt(type.index.offset, picture.types[type.index.type].size)];
      if (!active) return plainCell("valueless");
      return make("div.container", make("h4", `holds ${shortName(picture.types[active.type].name)}`), drawPart(active));
    }
    default:
      return unrecordedCell();
  }
}

function notConstructed() {
  return Object.assign(make("span.cell.unset", "?"), { title: "Its constructor has not run, or its destructor has" });
}

/**
 * A container's elements, in the heap's colour if it keeps them there.
 * @param {string} caption
 * @param {HTMLElement} list
 * @param {boolean} isOwner
 */
function framed(caption, list, isOwner) {
  return make("div.container", make("h4", caption), isOwner ? make("div.storage", list) : list);
}

/**
 * A pointer in place of contents that are gone, as after a shallow copy or when a view outlives its string.
 * @param {Picture} picture
 * @param {number} address of the pointer to the contents
 * @param {Type} element
 */
function drawIfDangling(picture, address, element) {
  const storage = picture.memory.thingAt(picture.memory.word(address));
  return storage && !picture.memory.isAlive(storage) ? drawPointer(picture, address, "pointer", element) : undefined;
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "text">} type
 * @param {number} address
 */
function drawText(picture, type, address) {
  const { memory } = picture;
  const [data, length, character] = [
    memory.word(address + type.data),
    memory.word(address + type.length),
    picture.types[type.element],
  ];
  const isOwner = !type.name.includes("string_view");
  const size = Math.min(length, LONGEST_TEXT) * character.size;
  const bytes = length === 0 ? new Uint8Array() : memory.read(data, size)?.bytes;
  if (!bytes) return drawIfDangling(picture, address + type.data, character) ?? unrecordedCell();
  const rest = length > LONGEST_TEXT ? `… (${counted(length, "character")})` : "";
  const cell = make("span.cell.quoted", quoted(decodeText(bytes, character.size), '"') + rest);
  cell.classList.toggle("changed", picture.hasChanged(address + type.length, 8) || picture.hasChanged(data, size));
  if (isOwner) {
    picture.claim(data);
    picture.addAnchor(data, (length + 1) * character.size, character).node = cell;
  }
  return cell;
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "elements">} type
 * @param {number} address
 */
function drawElements(picture, type, address) {
  const { memory } = picture;
  const [first, element] = [memory.word(address + type.first), picture.types[type.element]];
  /** @param {number} offset of a pointer past some elements */
  const countUpTo = (offset) => (memory.word(address + offset) - first) / element.size;
  const count = type.end === null ? memory.word(address + (type.length ?? 0)) : countUpTo(type.end);
  if (!Number.isInteger(count) || count < 0) return notConstructed();
  if (type.capacityEnd === null) {
    // A view owns nothing, so it is drawn as the pointer that it is.
    return make(
      "div.container",
      make("h4", counted(count, "element")),
      drawPointer(picture, address + type.first, "pointer", element),
    );
  }
  if (first === 0) return plainCell("empty");
  const dangling = drawIfDangling(picture, address + type.first, element);
  if (dangling) return dangling;
  picture.claim(first);
  const list = drawArray(picture, element, first, count);
  const container = framed(`size ${count}, capacity ${countUpTo(type.capacityEnd)}`, list, true);
  picture.addAnchor(first, countUpTo(type.capacityEnd) * element.size + 1, undefined).node = container;
  return container;
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "bits">} type
 * @param {number} address
 */
function drawBits(picture, type, address) {
  const [words, count] = [picture.memory.word(address + type.words), picture.memory.word(address + type.length)];
  if (!(count > 0)) return plainCell("empty");
  picture.claim(words);
  const values = Array.from({ length: shownOf(picture, address, count) }, (_, index) => {
    const byte = picture.memory.read(words + (index >> 3), 1)?.bytes[0];
    return byte === undefined ? unrecordedCell() : make("span.cell", String(Boolean((byte >> (index % 8)) & 1)));
  });
  return framed(
    `size ${count}`,
    drawSequence(picture, { key: address, count, element: { kind: "bool", name: "bool", size: 1 }, values }),
    true,
  );
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "blocks">} type
 * @param {number} address
 */
function drawBlocks(picture, type, address) {
  const { memory } = picture;
  const [table, start, element] = [
    memory.word(address + type.table),
    memory.word(address + type.start),
    picture.types[type.element],
  ];
  const count = memory.word(address + type.finish) - start;
  if (!(count > 0)) return plainCell("empty");
  const values = Array.from({ length: shownOf(picture, address, count) }, (_, index) => {
    const block = memory.word(table + 8 * Math.floor((start + index) / type.blockLength));
    picture.claim(block);
    return drawValue(picture, element, block + ((start + index) % type.blockLength) * element.size);
  });
  return framed(`size ${count}`, drawSequence(picture, { key: address, count, element, values }), true);
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "nodes">} type
 * @param {number} address
 */
function drawNodes(picture, type, address) {
  const { memory, types } = picture;
  const [head, nodes] = [address + type.head, /** @type {number[]} */ ([])];
  const stored = type.length === null ? undefined : memory.word(address + type.length);
  const wanted = stored === undefined ? MOST_COUNTED_NODES : shownOf(picture, address, stored);
  for (let node = memory.word(head); node && node !== head && nodes.length < wanted; node = memory.word(node))
    nodes.push(node);
  const [count, { mapped }] = [stored ?? nodes.length, type];
  const shown = nodes.slice(0, shownOf(picture, address, count));
  shown.forEach((node) => picture.claim(node));
  /** @param {Part} part */
  const drawEach = (part) => shown.map((node) => drawValue(picture, types[part.type], node + part.offset));
  // An iterator of a map points to a key and its value together.
  const pairs = mapped ? shown.map((node) => picture.addAnchor(node + type.value.offset, 1, type)) : [];
  const keys = drawEach(type.value);
  const sequence = mapped
    ? { element: types[mapped.type], values: drawEach(mapped), names: keys }
    : { element: types[type.value.type], values: keys, names: keys.map(() => "") };
  const container =
    count > 0
      ? framed(`size ${count}`, drawSequence(picture, { key: address, count, ...sequence }), true)
      : plainCell("empty");
  pairs.forEach((pair, index) => {
    pair.node = /** @type {HTMLElement} */ (keys[index].closest(".row"));
    pair.node.classList.add("pair");
  });
  picture.ends.add(head + type.value.offset);
  return container;
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "smartPointer">} type
 * @param {number} address
 */
function drawSmartPointer(picture, type, address) {
  const { memory } = picture;
  if (type.name.includes("iterator") && memory.read(address + type.address, 8)?.isUnset) {
    return Object.assign(make("span.cell.dangling", "invalid"), {
      title: "Its container has changed since it was made",
    });
  }
  const block = type.owners && memory.word(address + type.owners.block);
  const count = block && type.owners ? memory.read(block + type.owners.count, 4) : undefined;
  const owners = count && Number(integerOf(count.bytes, true));
  if (owners === 0) return plainCell("expired");
  const cell = drawPointer(picture, address + type.address, "pointer", picture.types[type.target], type.distance);
  if (owners)
    cell.prepend(
      make("span.aside", `${type.name.startsWith("std::weak_ptr") ? "weak, " : ""}${counted(owners, "owner")}`),
    );
  return cell;
}

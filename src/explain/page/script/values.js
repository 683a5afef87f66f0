// Draws the value of any type at an address. Pointers get a cell here, and their arrows once all is drawn.
import { drawContainer } from "./containers.js";
import { counted, make } from "./dom.js";
import { scalarText, shortName } from "./scalars.js";

/** @typedef {import("./picture.js").Picture} Picture */

/** How many elements are drawn at first, and how many more a click adds. */
const FIRST_ELEMENTS = 20;
const MORE_ELEMENTS = 200;
/** A row of elements wraps at about this many characters. */
const ROW_CHARACTERS = 40;

/**
 * @param {Picture} picture
 * @param {Type} type
 * @param {number} address
 * @param {[number, number] | null} [bits]
 * @returns {HTMLElement}
 */
export function drawValue(picture, type, address, bits) {
  // An object is listed before its parts, so that it is found first.
  const anchor = picture.addAnchor(address, type.size, type);
  return (anchor.node = drawByKind(picture, type, address, bits));
}

/** @type {typeof drawValue} */
function drawByKind(picture, type, address, bits) {
  switch (type.kind) {
    case "bool":
    case "integer":
    case "character":
    case "enum":
    case "float":
      return drawCell(picture, address, bits ? Math.ceil((bits[0] + bits[1]) / 8) : type.size, (bytes) =>
        scalarText(type, bytes, bits),
      );
    case "pointer":
    case "reference":
      return drawPointer(picture, address, type.kind, picture.types[type.target]);
    case "array": {
      const element = picture.types[type.element];
      return drawArray(picture, element, address, element.size ? type.size / element.size : 0);
    }
    case "class":
      return drawClass(picture, type, address);
    case "memberPointer":
      return drawCell(picture, address, type.size, () => "pointer to member");
    case "opaque":
      return plainCell("…", `The inside of ${type.name} is not shown`);
    default:
      return drawContainer(picture, type, address);
  }
}

/**
 * @param {string} text
 * @param {string} [explanation]
 */
export function plainCell(text, explanation = "") {
  return Object.assign(make("span.cell.plain", text), { title: explanation });
}

export function unrecordedCell() {
  return plainCell("not recorded", "This memory is the library's, or lies beyond the first 64 KiB of its object");
}

/**
 * @param {Picture} picture
 * @param {number} address
 * @param {number} size
 * @param {(bytes: Uint8Array) => string} spell
 */
export function drawCell(picture, address, size, spell) {
  const found = picture.memory.read(address, size);
  if (!found) return unrecordedCell();
  const isUnset = found.isUnset || (size > 1 && picture.isFresh(address, size));
  const cell = isUnset ? make("span.cell.unset", "?") : make("span.cell", spell(found.bytes));
  if (isUnset) cell.title = "Uninitialised: it has no value yet";
  else if (picture.hasChanged(address, size)) cell.classList.add("changed");
  return cell;
}

/**
 * @param {Picture} picture
 * @param {number} address where the pointer itself lies
 * @param {Pointer["kind"]} kind
 * @param {Type | undefined} target
 * @param {number} [distance] from the address that it holds to its target
 */
export function drawPointer(picture, address, kind, target, distance = 0) {
  const value = picture.memory.word(address);
  const cell = drawCell(picture, address, 8, () => (value === 0 ? "null" : ""));
  if (value && !cell.matches(".unset"))
    picture.addPointer({ cell, address: value + distance, target, kind, isNodeIterator: distance > 0 });
  return cell;
}

/**
 * @param {string | Node} name
 * @param {HTMLElement} value
 */
export function drawRow(name, value) {
  const row = make("div.row", make("span.name", name), value);
  row.dataset.name = typeof name === "string" ? name : (name.textContent ?? "");
  return row;
}

/**
 * @param {Picture} picture
 * @param {OfKind<Type, "class">} type
 * @param {number} address
 */
function drawClass(picture, type, address) {
  const rows = drawParts(picture, type.parts, address);
  if (rows.childElementCount === 0) return plainCell("no data members");
  if (type.isUnion) rows.prepend(drawRow("", make("span.aside", "a union: these share their bytes")));
  return make("div.object", rows);
}

/**
 * @param {Picture} picture
 * @param {ClassPart[]} parts
 * @param {number} object the address of the complete object
 * @returns {HTMLElement}
 */
function drawParts(picture, parts, object) {
  /** @param {ClassPart} part */
  const draw = (part) => {
    const address = object + part.offset;
    if (part.kind === "vptr") return drawRow("vptr", drawVptr(picture, address));
    const type = picture.types[part.type];
    if (part.kind === "field") return drawRow(part.name, drawValue(picture, type, address, part.bits));
    const anchor = picture.addAnchor(address, 1, type);
    anchor.node = make("div.base", make("h4", shortName(part.name)), drawParts(picture, part.parts, object));
    anchor.node.dataset.name = part.name;
    return anchor.node;
  };
  return make("div.rows", ...parts.map(draw));
}

/**
 * @param {Picture} picture
 * @param {number} address
 */
function drawVptr(picture, address) {
  const cell = drawPointer(picture, address, "vptr", undefined);
  cell.classList.add("vptr");
  picture.vptrs.set(address, cell);
  return cell;
}

/**
 * @param {Picture} picture
 * @param {Type} element
 * @param {number} start
 * @param {number} count
 */
export function drawArray(picture, element, start, count) {
  const shown = shownOf(picture, start, count);
  const values = Array.from({ length: shown }, (_, index) => drawValue(picture, element, start + index * element.size));
  const list = drawSequence(picture, { key: start, count, element, values });
  if (shown < count) {
    picture.addAnchor(start + shown * element.size, (count - shown) * element.size, element).node = moreButtonOf(list);
  }
  const end = make("span.cell.end", "end");
  const holder = list.matches(".elements") ? make("div.element", make("span.name", "\u00a0"), end) : drawRow("", end);
  holder.hidden = true;
  list.append(holder);
  Object.assign(picture.addAnchor(start + count * element.size, 0, element), { node: end, isEnd: true });
  return list;
}

/** @param {HTMLElement} list */
function moreButtonOf(list) {
  return /** @type {HTMLElement} */ (list.lastElementChild);
}

/**
 * Numbers lie side by side. Anything else gets a row, so that its arrows have a way out.
 * @param {Picture} picture
 * @param {{ key: number, count: number, element: Type, values: HTMLElement[], names?: (string | Node)[] }} sequence
 */
export function drawSequence(picture, { key, count, element, values, names }) {
  const isFlat =
    ["bool", "integer", "character", "enum", "float"].includes(element.kind) && !names?.some((name) => name);
  const list = make(isFlat ? "div.elements" : "div.rows.indexed");
  values.forEach((value, index) => {
    const name = names?.[index] ?? String(index);
    list.append(isFlat ? make("div.element", make("span.name", name), value) : drawRow(name, value));
  });
  const widest = Math.max(3, ...values.map((value) => (value.textContent?.length ?? 0) + 1));
  const room = picture.isNarrow ? ROW_CHARACTERS / 2 : ROW_CHARACTERS;
  list.style.setProperty(
    "--columns",
    String(room / widest >= 10 ? 10 : Math.max(1, Math.min(5, Math.floor(room / widest)))),
  );
  if (values.length < count) {
    const more = make("button.more", counted(count - values.length, "more element"));
    more.onclick = () => picture.showElements(key, values.length + MORE_ELEMENTS);
    list.append(more);
  }
  return list;
}

/**
 * How many elements of a container to draw.
 * @param {Picture} picture
 * @param {number} key
 * @param {number} count
 */
export function shownOf(picture, key, count) {
  return Math.min(count, picture.shownElements(key, FIRST_ELEMENTS));
}

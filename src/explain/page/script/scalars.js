// Spells numbers, characters and strings as C++ would.
import { integerOf } from "./memory.js";

const ESCAPES = new Map([
  ["\n", "\\n"],
  ["\t", "\\t"],
  ["\r", "\\r"],
  ["\0", "\\0"],
  ["\\", "\\\\"],
]);

/**
 * @param {string} text
 * @param {string} quote
 */
export function quoted(text, quote) {
  /** @param {string} character */
  const escaped = (character) => {
    if (character === quote) return `\\${quote}`;
    const isVisible = !/\p{Cc}/u.test(character);
    return (
      ESCAPES.get(character) ?? (isVisible ? character : `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`)
    );
  };
  return quote + [...text].map(escaped).join("") + quote;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} width of a character
 */
export function decodeText(bytes, width) {
  if (width < 4) return new TextDecoder(width === 1 ? "utf-8" : "utf-16le").decode(bytes);
  const codes = [...new Uint32Array(bytes.slice().buffer)];
  return codes.map((code) => String.fromCodePoint(code <= 0x10ffff ? code : 0xfffd)).join("");
}

/** @param {Uint8Array} bytes of a `float`, a `double` or a `long double` */
function floatText(bytes) {
  const view = new DataView(bytes.slice().buffer);
  if (bytes.length === 4) {
    // The fewest digits that give this float again.
    const value = view.getFloat32(0, true);
    const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
    return numberText(candidates.find((candidate) => Math.fround(candidate) === value) ?? value);
  }
  if (bytes.length === 8) return numberText(view.getFloat64(0, true));
  const [fraction, top] = [Number(view.getBigUint64(0, true)) / 2 ** 63, view.getUint16(8, true)];
  const exponent = top & 0x7fff;
  const magnitude = exponent === 0x7fff && fraction > 1 ? NaN : fraction * 2 ** (exponent - 16383);
  return numberText(top & 0x8000 ? -magnitude : magnitude);
}

/** @param {number} value */
function numberText(value) {
  if (Object.is(value, -0)) return "-0.0";
  const text = String(value).replace("Infinity", "inf").replace("NaN", "nan");
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/**
 * @param {Type} type
 * @param {Uint8Array} bytes
 * @param {[number, number] | null} [bits] a bit-field's first bit and width
 */
export function scalarText(type, bytes, bits) {
  if (type.kind === "float") return floatText(bytes);
  const isSigned = "isSigned" in type && type.isSigned;
  let value = integerOf(bytes, isSigned);
  if (bits) value = (isSigned ? BigInt.asIntN : BigInt.asUintN)(bits[1], value >> BigInt(bits[0]));
  switch (type.kind) {
    case "bool":
      return String(value !== 0n);
    case "enum":
      return type.names.find(([number]) => number === String(value))?.[1] ?? String(value);
    case "character":
      return value >= 0n && value <= 0x10ffffn ? quoted(String.fromCodePoint(Number(value)), "'") : String(value);
    default:
      return String(value);
  }
}

/** @param {number} address */
export function addressText(address) {
  return `0x${BigInt.asUintN(64, BigInt(address)).toString(16)}`;
}

/**
 * A name without what would only take up room: `std::`, and how the library spells its iterators.
 * @param {string} name
 */
export function shortName(name) {
  const isIterator = /^(const )?std::(detail::)?(pointer|node|indexed)_iterator<.*>&?$/.test(name);
  return isIterator ? "iterator" : name.replaceAll(/\bstd::(detail::)?/g, "");
}

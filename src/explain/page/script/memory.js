// Memory as it was at one step. Nothing is replayed: a thing's bytes are found from its own writes, on demand.
import { GRANULE, LOGGED_GRANULE } from "./log.js";

/** The recorder keeps only this much of each object. */
export const RECORDED_BYTES = 64 << 10;
/** How many neighbours to try for the thing around an address. They overlap only where memory was reused. */
const NEIGHBOURS = 8;

/** @typedef {{ bytes: Uint8Array, unset: Uint8Array }} Contents `unset` has a bit for each byte. */

/**
 * The number of leading items of a sorted sequence that satisfy a test.
 * @param {number} length
 * @param {(index: number) => boolean} holds
 */
export function partitionPoint(length, holds) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** All things that ever lived, by address. */
export class Atlas {
  /** @type {Map<number, Thing[]>} Each list is in order of birth. */ byStart = new Map();
  /** @type {Map<number, { group: Thing, table: Vtable }>} By address point. */ vtables = new Map();

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    for (const thing of recording.things) {
      const known = this.byStart.get(thing.start);
      if (known) known.push(thing);
      else this.byStart.set(thing.start, [thing]);
      if (thing.subject?.kind !== "vtables") continue;
      for (const table of thing.subject.tables)
        this.vtables.set(thing.start + table.addressPoint, { group: thing, table });
    }
    this.starts = Float64Array.from(this.byStart.keys()).sort();
  }
}

export class Memory {
  /** @type {Map<Thing, Contents>} */ cache = new Map();

  /**
   * @param {Atlas} atlas
   * @param {number} step
   */
  constructor(atlas, step) {
    this.atlas = atlas;
    this.step = step;
  }

  /** @param {Thing} thing */
  isAlive(thing) {
    return thing.born <= this.step && this.step < thing.died;
  }

  /**
   * The latest thing, alive or not, that an address is in or just past.
   * @param {number} address
   */
  thingAt(address) {
    const { starts, byStart } = this.atlas;
    const end = partitionPoint(starts.length, (index) => starts[index] <= address);
    /** @type {Thing | undefined} */
    let found;
    for (let index = end - 1; index >= Math.max(0, end - NEIGHBOURS); index--) {
      const things = byStart.get(starts[index]) ?? [];
      const thing = things[partitionPoint(things.length, (which) => things[which].born <= this.step) - 1];
      if (!thing || address > thing.start + thing.size) continue;
      if (this.isAlive(thing)) return thing;
      if (!found || thing.born > found.born) found = thing;
    }
    return found;
  }

  /** @param {Thing} thing */
  contents(thing) {
    const known = this.cache.get(thing);
    if (known) return known;
    const count = Math.ceil(Math.min(thing.size, RECORDED_BYTES) / GRANULE);
    const contents = { bytes: new Uint8Array(count * GRANULE), unset: new Uint8Array(count) };
    const [{ log }, { writes }, isFilled] = [this.atlas.recording, thing, new Uint8Array(count)];
    // The latest write to each granule is the one that counts.
    let write = 4 * partitionPoint(writes.length / 4, (index) => writes[4 * index] <= this.step);
    for (let missing = count; missing > 0 && (write -= 4) >= 0;) {
      for (let done = 0; done < writes[write + 2]; done++) {
        const [granule, source] = [writes[write + 1] + done, writes[write + 3] + done * LOGGED_GRANULE];
        if (isFilled[granule]) continue;
        isFilled[granule] = 1;
        contents.bytes.set(log.subarray(source, source + GRANULE), granule * GRANULE);
        contents.unset[granule] = log[source + GRANULE];
        missing--;
      }
    }
    this.cache.set(thing, contents);
    return contents;
  }

  /**
   * Some bytes of a live thing, unless they were not recorded.
   * @param {number} address
   * @param {number} size
   */
  read(address, size) {
    const thing = this.thingAt(address);
    if (!thing || !this.isAlive(thing)) return undefined;
    const offset = address - thing.start;
    if (offset + size > Math.min(thing.size, RECORDED_BYTES)) return undefined;
    const { bytes, unset } = this.contents(thing);
    let unsetCount = 0;
    for (let byte = offset; byte < offset + size; byte++) unsetCount += (unset[byte >> 3] >> (byte % GRANULE)) & 1;
    return { bytes: bytes.subarray(offset, offset + size), isUnset: size > 0 && unsetCount === size };
  }

  /**
   * A pointer or a size, or NaN if it has no value.
   * @param {number} address
   */
  word(address) {
    const found = this.read(address, 8);
    return found && !found.isUnset ? Number(integerOf(found.bytes, true)) : NaN;
  }

  /**
   * The vtable that the vptr at an address leads to, if it is one of the compiler's.
   * @param {number} address
   */
  vtableOf(address) {
    return this.atlas.vtables.get(this.word(address))?.table;
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {boolean} isSigned
 */
export function integerOf(bytes, isSigned) {
  const bits = bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
  return isSigned ? BigInt.asIntN(8 * bytes.length, bits) : bits;
}

/**
 * The 8 bytes at an offset as an address. It is inexact if they are none, which does no harm.
 * @param {Uint8Array} bytes
 * @param {number} offset
 */
export function addressAt(bytes, offset) {
  let address = 0;
  for (let index = GRANULE - 1; index >= 0; index--) address = address * 256 + bytes[offset + index];
  return address;
}

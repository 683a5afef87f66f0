// The picture of one step: the variables, then whatever their pointers lead to, and where each arrow lands.
import { LONGEST_TEXT } from "./containers.js";
import { counted, make } from "./dom.js";
import { arrange, drawCard, drawGone, typedSubject } from "./heap.js";
import { findLeaks } from "./leaks.js";
import { Memory } from "./memory.js";
import { addressText, decodeText, quoted, shortName } from "./scalars.js";
import { drawStack } from "./stack.js";
import { drawVtable } from "./vtables.js";

/** The blocks nearest to the variables are drawn, up to this many. */
const MOST_CARDS = 120;

/** What the recorder fills new memory with. */
const FRESH_BYTE = 0xfd;

/** @type {Map<number, number>} How many elements the reader has asked to see, by the address of their container. */
const askedFor = new Map();

export class Picture {
  /** @type {Anchor[]} */ anchors = [];
  /** @type {Pointer[]} */ pointers = [];
  /** @type {Map<number, HTMLElement>} The cell of each vptr, by its address. */ vptrs = new Map();
  /** @type {Set<number>} What `end()` of each linked container would point to. */ ends = new Set();
  /** @type {Set<Thing | undefined>} What is drawn as a variable, or as the contents of a container. */ claimed =
    new Set();
  /** @type {Map<Thing, HTMLElement>} */ cards = new Map();
  /** @type {Map<number, HTMLElement>} By address point. */ vtables = new Map();

  /**
   * @param {import("./memory.js").Atlas} atlas
   * @param {number} index of the step
   * @param {{ isNarrow: boolean, redraw: () => void }} view
   */
  constructor(atlas, index, { isNarrow, redraw }) {
    this.memory = new Memory(atlas, index);
    this.earlier = new Memory(atlas, index - 1);
    this.step = atlas.recording.steps[index];
    this.types = atlas.recording.run.types;
    this.isNarrow = isNarrow;
    this.redraw = redraw;
    const alive = atlas.recording.things.filter((thing) => this.memory.isAlive(thing));
    this.leaks = findLeaks(this.memory, alive);
    this.node = this.draw(alive);
  }

  // ---- What the drawing of values needs ----

  /**
   * @param {number} start
   * @param {number} size
   * @param {Type | undefined} type
   * @returns {Anchor} for the caller to give a node
   */
  addAnchor(start, size, type) {
    const anchor = { start, size, type, node: document.body };
    this.anchors.push(anchor);
    return anchor;
  }

  /** @param {Pointer} pointer */
  addPointer(pointer) {
    this.pointers.push(pointer);
  }

  /** @param {number} address in a thing that needs no card of its own */
  claim(address) {
    this.claimed.add(this.memory.thingAt(address));
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  hasChanged(address, size) {
    const { steps, isCapped } = this.memory.atlas.recording;
    if (this.memory.step === 0 || (isCapped && this.step === steps.at(-1))) return false;
    const [now, before] = [this.memory.read(address, size), this.earlier.read(address, size)];
    return !before || before.isUnset || Boolean(now?.bytes.some((byte, index) => byte !== before.bytes[index]));
  }

  /**
   * @param {number} address of an object of the library's
   * @param {Type} type
   */
  isConstructed(address, type) {
    const isEmptyString =
      type.kind === "text" && !type.name.includes("string_view") && this.memory.word(address + type.data) === 0;
    return !isEmptyString && !this.isFresh(address, Math.min(type.size, 8));
  }

  /**
   * Whether bytes still hold what the recorder puts in new memory.
   * @param {number} address
   * @param {number} size
   */
  isFresh(address, size) {
    return Boolean(this.memory.read(address, size)?.bytes.every((byte) => byte === FRESH_BYTE));
  }

  /**
   * @param {number} key
   * @param {number} atFirst
   */
  shownElements(key, atFirst) {
    return askedFor.get(key) ?? atFirst;
  }

  /**
   * @param {number} key
   * @param {number} count
   */
  showElements(key, count) {
    askedFor.set(key, count);
    this.redraw();
  }

  // ---- Following the pointers ----

  /** @param {Thing[]} alive */
  draw(alive) {
    const stack = drawStack(this, alive);
    this.followPointers(0);
    // Blocks that no drawn pointer leads to: leaks, and those that a register or an opaque object holds.
    const unreached = alive.filter(
      (thing) =>
        thing.subject?.kind === "exception" || (thing.home === "heap" && (typedSubject(thing) || thing.isFromMalloc)),
    );
    let undrawn = 0;
    for (const thing of unreached) {
      const firstNew = this.pointers.length;
      if (this.addCard(thing)) this.followPointers(firstNew);
      else if (!this.cards.has(thing) && !this.claimed.has(thing)) undrawn++;
    }
    this.pointers.forEach((pointer) => this.land(pointer));
    for (const leak of this.leaks) {
      this.cards.get(leak)?.classList.add("leaked");
      this.cards.get(leak)?.firstElementChild?.append(make("span.badge", "leaked"));
    }

    /** @param {boolean} isOnHeap */
    const cardsOf = (isOnHeap) =>
      [...this.cards].filter(([thing]) => (thing.home === "heap") === isOnHeap).map(([, card]) => card);
    stack.append(...cardsOf(false));
    const heap = make("div.column", make("h2", "Heap"), ...arrange(cardsOf(true), this.pointers));
    if (undrawn > 0) heap.append(make("div.aside", `… ${counted(undrawn, "more block")}`));
    const vtables = make("div.column", make("h2", "Vtables"), ...this.vtables.values());
    return make("div.picture", stack, Object.assign(heap, { id: "heap" }), Object.assign(vtables, { id: "vtables" }));
  }

  /**
   * Draws what the pointers from `first` on lead to, which may add more.
   * @param {number} first
   */
  followPointers(first) {
    // A block that has no type may yet turn out to be the storage of a container, so those wait.
    /** @type {[Thing, Pointer][]} */
    const waiting = [];
    let next = first;
    for (let turn = 0; next < this.pointers.length || turn < waiting.length; turn++) {
      while (next < this.pointers.length) {
        const pointer = this.pointers[next++];
        const thing = this.resolve(pointer);
        if (thing && typedSubject(thing)) this.addCard(thing, pointer);
        else if (thing) waiting.push([thing, pointer]);
      }
      if (turn < waiting.length) this.addCard(...waiting[turn]);
    }
  }

  /**
   * @param {Thing} thing
   * @param {Pointer} [pointer]
   * @returns whether it has got a card now
   */
  addCard(thing, pointer) {
    const isVariable = thing.subject?.kind === "variable" && this.memory.isAlive(thing);
    if (this.cards.has(thing) || this.claimed.has(thing) || isVariable || this.cards.size >= MOST_CARDS) return false;
    this.cards.set(thing, this.memory.isAlive(thing) ? drawCard(this, thing, pointer) : drawGone(this, thing));
    return true;
  }

  /**
   * Writes in a pointer's cell what needs no arrow. Otherwise it gives the thing that may need a card.
   * @param {Pointer} pointer
   */
  resolve(pointer) {
    const { cell, address, target } = pointer;
    const [thing, vtable] = [this.memory.thingAt(address), this.memory.atlas.vtables.get(address)];
    const subject = thing?.subject;
    cell.title = addressText(address);
    if (vtable || subject?.kind === "vtables") {
      const tables =
        subject?.kind === "vtables" && thing ? subject.tables.map((table) => thing.start + table.addressPoint) : [];
      (vtable ? [address] : tables).forEach((addressPoint) => this.addVtable(addressPoint));
    } else if (subject?.kind === "function" || subject?.kind === "symbol") {
      cell.append(("thunk" in subject ? "thunk to " : "") + shortName(subject.name));
      cell.classList.add("symbol");
    } else if (thing && target?.kind === "character" && this.isTextWithoutCard(thing)) {
      cell.append(this.textAt(address, thing, target.size));
      cell.classList.add("quoted");
    } else {
      return thing;
    }
    return undefined;
  }

  /**
   * A literal, or the message of one of the library's exceptions.
   * @param {Thing} thing
   */
  isTextWithoutCard(thing) {
    const isLibrarys = thing.home === "heap" && !thing.subject && !thing.isFromMalloc && !this.claimed.has(thing);
    return thing.subject?.kind === "literal" || (isLibrarys && this.memory.isAlive(thing));
  }

  /**
   * @param {number} address
   * @param {Thing} thing
   * @param {number} width
   */
  textAt(address, thing, width) {
    const size = Math.min(thing.start + thing.size - address, LONGEST_TEXT * width);
    const [text, ...rest] = decodeText(this.memory.read(address, size)?.bytes ?? new Uint8Array(), width).split("\0");
    return quoted(text, '"') + (rest.length === 0 && size > 0 ? "…" : "");
  }

  /** @param {number} addressPoint */
  addVtable(addressPoint) {
    const table = this.memory.atlas.vtables.get(addressPoint)?.table;
    if (table && !this.vtables.has(addressPoint)) this.vtables.set(addressPoint, drawVtable(this, addressPoint, table));
  }

  // ---- Landing ----

  /**
   * What is drawn at an address: of several objects that start there, the one of the given type, or else the outermost.
   * @param {number} address
   * @param {Type} [type]
   */
  anchorAt(address, type) {
    const around = this.anchors.filter(({ start, size }) => start <= address && address < start + Math.max(size, 1));
    const exact = around.filter((anchor) => anchor.start === address);
    const typed = exact.filter((anchor) => anchor.type === type);
    // Without a type, a pointer into an array is taken to mean an element.
    const outermost = exact.find((anchor) => !anchor.isEnd && anchor.type && anchor.type.kind !== "array");
    return (
      typed.find((anchor) => !anchor.isEnd) ??
      typed[0] ??
      outermost ??
      around.sort((left, right) => left.size - right.size)[0]
    );
  }

  /** @param {Pointer} pointer */
  land(pointer) {
    const { cell, address, target } = pointer;
    if (cell.lastChild instanceof Text && cell.lastChild.length > 0) return;
    const thing = this.memory.thingAt(address);
    const isDangling = thing && !this.memory.isAlive(thing);
    if (isDangling) {
      pointer.kind = "dangling";
      cell.replaceChildren("dangling");
    }
    const isEnd = Boolean(pointer.isNodeIterator) && this.ends.has(address);
    const anchor = isDangling || isEnd ? undefined : this.anchorAt(address, target);
    pointer.landing = isDangling ? this.cards.get(thing) : anchor?.node;
    if (anchor?.isEnd && anchor.node.parentElement) anchor.node.parentElement.hidden = false;
    cell.classList.add(pointer.kind);
    if (pointer.landing) return cell.append(make("span.dot"));
    if (isDangling) return;
    cell.classList.add("plain");
    cell.append(
      isEnd ? "end" : thing ? "not drawn" : pointer.kind === "vptr" ? "in the library" : addressText(address),
    );
  }
}

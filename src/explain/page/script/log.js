// Reads the log that runtime/instruments/recorder.c wrote, into steps and the things that live in memory.

export const GRANULE = 8;
/** In a write, each granule is followed by a byte that says which of its bytes are unset. */
export const LOGGED_GRANULE = GRANULE + 1;

const ENDINGS = /** @type {const} */ ([undefined, "exit", "fault", "outOfTime"]);
const FORMS = { malloc: 3, local: 4, global: 5 };

/** @param {string} base64 */
export function decodeBytes(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

class LogReader {
  position = 0;
  /** @type {Step[]} */ steps = [];
  /** @type {Thing[]} By serial number, from 1. */ things = [];
  /** @type {Map<number, Call>} */ calls = new Map();
  /** @type {[Call, number][]} The calls since the last step, each with its caller's number. Callees come first. */
  newCalls = [];
  isCapped = false;

  /** @param {Run} run */
  constructor(run) {
    this.subjects = [null, ...run.subjects];
    this.log = decodeBytes(run.log);
  }

  number() {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.log[this.position++];
      number += (byte & 127) * scale;
      if (!(byte & 128)) return number;
    }
  }

  readAll() {
    const readers = [this.call, this.step, this.birth, this.death, this.write, this.cap];
    while (this.position < this.log.length) readers[this.number()].call(this);
  }

  call() {
    const [serial, caller] = [this.number(), this.number()];
    const callee = /** @type {Call["function"]} */ (this.subjects[this.number()]);
    const call = {
      caller: undefined,
      function: callee,
      callerLine: this.number(),
      firstStep: this.steps.length,
      depth: 0,
    };
    this.calls.set(serial, call);
    this.newCalls.push([call, caller]);
  }

  step() {
    for (const [call, caller] of this.newCalls.splice(0).reverse()) {
      call.caller = this.calls.get(caller);
      call.depth = (call.caller?.depth ?? 0) + 1;
    }
    this.steps.push({
      ending: ENDINGS[this.number()],
      subject: /** @type {Step["subject"]} */ (this.subjects[this.number()] ?? undefined),
      call: this.calls.get(this.number()),
      line: this.number(),
      written: this.number(),
      read: this.number(),
      object: this.number(),
      detail: this.number(),
    });
  }

  birth() {
    const [serial, start, size, form] = [this.number(), this.number(), this.number(), this.number()];
    this.things[serial - 1] = {
      start,
      size,
      home: form === FORMS.global ? "global" : form === FORMS.local ? "stack" : "heap",
      isFromMalloc: form === FORMS.malloc,
      subject: this.subjects[this.number()],
      call: this.calls.get(this.number()),
      born: this.steps.length - 1,
      bornLine: this.number(),
      died: Infinity,
      diedLine: 0,
      writes: [],
    };
  }

  death() {
    const thing = this.things[this.number() - 1];
    thing.diedLine = this.number();
    thing.died = this.steps.length - this.number();
  }

  write() {
    const [thing, first, count] = [this.things[this.number() - 1], this.number(), this.number()];
    thing.writes.push(this.steps.length - 1, first, count, this.position);
    this.position += count * LOGGED_GRANULE;
  }

  cap() {
    this.isCapped = true;
  }
}

/**
 * @param {Run} run
 * @returns {Recording}
 */
export function readRecording(run) {
  const reader = new LogReader(run);
  reader.readAll();
  const { log, steps, things, isCapped } = reader;
  const last = steps.at(-1);
  if (!last?.ending) {
    const { call, line = 0, read = 0 } = last ?? {};
    steps.push({ ending: "killed", subject: undefined, call, line, written: Infinity, read, object: 0, detail: 0 });
  }
  return { run, log, steps, things, isCapped };
}

/**
 * The calls that are running, outermost first.
 * @param {Call | undefined} innermost
 */
export function callStack(innermost) {
  const calls = [];
  for (let call = innermost; call; call = call.caller) calls.push(call);
  return calls.reverse();
}

// Shows the program's output, with its input where that was read, and then any report.
import { byId, counted, make } from "./dom.js";
import { decodeBytes } from "./log.js";
import { partitionPoint } from "./memory.js";

/** Earlier text is left out until the reader asks for it. */
const SHOWN_BYTES = 20000;
const NEWLINE = 10;

/** @typedef {{ step: number, isInput: boolean, start: number, end: number }} Passage */

export class Terminal {
  /** @type {Passage[]} */ passages = [];
  decoder = new TextDecoder();

  /** @param {Recording} recording */
  constructor({ run, steps }) {
    this.steps = steps;
    this.input = decodeBytes(run.input);
    this.output = decodeBytes(run.output);
    let [written, echoed] = [0, 0];
    steps.forEach((step, index) => {
      // As on a terminal, a whole line appears when the program first reads from it.
      if (step.read > echoed && echoed < this.input.length) {
        const end = this.input.indexOf(NEWLINE, step.read - 1) + 1 || this.input.length;
        this.passages.push({ step: index, isInput: true, start: echoed, end });
        echoed = end;
      }
      const end = Math.min(step.written, this.output.length);
      if (end > written) this.passages.push({ step: index, isInput: false, start: written, end });
      written = Math.max(written, end);
    });
    /** What `--checked` wrote after the last step. */
    this.report = this.decoder.decode(this.output.subarray(written));
    const tail = this.decoder.decode(this.output.subarray(Math.max(0, written - 400), written)).trimEnd();
    this.lastLine =
      tail
        .slice(Math.max(tail.lastIndexOf("terminate called"), 0))
        .split(/\n(?! )/)
        .at(-1)
        ?.replaceAll(/\s+/g, " ") ?? "";
  }

  /**
   * @param {number} index of the step
   * @param {number} [limit] in bytes
   */
  show(index, limit = SHOWN_BYTES) {
    const { passages } = this;
    /** @type {HTMLElement[]} */
    const spans = [];
    let [next, room] = [partitionPoint(passages.length, (which) => passages[which].step <= index), limit];
    while (next > 0 && room > 0) {
      let passage = passages[--next];
      // Output of many steps makes one span.
      while (!passage.isInput && passage.step < index && next > 0 && !passages[next - 1].isInput) {
        passage = { ...passage, start: passages[--next].start };
      }
      spans.push(...this.spansOf({ ...passage, start: Math.max(passage.start, passage.end - room) }, index).reverse());
      room -= passage.end - passage.start;
    }
    if (next > 0 || room < 0) {
      const earlier = make("button", `Show all that came before the last ${counted(limit, "byte")}`);
      earlier.onclick = () => this.show(index, Infinity);
      spans.push(earlier);
    }
    const transcript = byId("transcript");
    transcript.replaceChildren();
    spans.reverse().forEach((span) => transcript.append(span));
    const pane = byId("terminal");
    pane.scrollTop = limit === Infinity ? 0 : pane.scrollHeight;
    if (!this.steps[index].ending || !this.report) return;
    // The last of the output stays in view, above the start of the report.
    const report = transcript.appendChild(make("span.report", this.report));
    const below = report.getBoundingClientRect().top - pane.getBoundingClientRect().bottom;
    if (limit !== Infinity) pane.scrollTop += Math.max(0, below + pane.clientHeight / 2);
  }

  /**
   * @param {Passage} passage
   * @param {number} index of the step
   */
  spansOf({ step, isInput, start, end }, index) {
    if (!isInput)
      return [make(step === index ? "span.fresh" : "span", this.decoder.decode(this.output.subarray(start, end)))];
    const read = Math.max(start, Math.min(end, this.steps[index].read));
    const [taken, left] = [this.input.subarray(start, read), this.input.subarray(read, end)].map((bytes) =>
      this.decoder.decode(bytes),
    );
    return [make("span.input", taken), make("span.unread", left)];
  }
}

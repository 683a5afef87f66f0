// Plays a recording: shows one step in every pane, and listens to the controls, the keys and the address.
import { drawArrows } from "./arrows.js";
import { showPane } from "./classes.js";
import { all, byId, clicked, reveal } from "./dom.js";
import { Atlas } from "./memory.js";
import { MOVES, toLine } from "./moves.js";
import { narrate } from "./narration.js";
import { Picture } from "./picture.js";
import { lineIdOf, markStep } from "./source.js";
import { Terminal } from "./terminal.js";

/** @type {Record<string, string>} */
const MOVE_KEYS = {
  ArrowRight: "forward",
  ArrowLeft: "back",
  Home: "first",
  End: "last",
  n: "over",
  p: "back-over",
  o: "out",
  v: "next-call",
  V: "previous-call",
};
/** @type {Record<string, string>} */
const FIELD_KEYS = { g: "step", l: "line" };

/** Browsers ignore a page that changes its address more often. */
const ADDRESS_MILLISECONDS = 350;
const NARROW_PIXELS = 480;

export class Player {
  current = 0;
  /** @type {number | undefined} */ addressTimer;

  /** @param {Recording} recording */
  constructor(recording) {
    this.steps = recording.steps;
    this.atlas = new Atlas(recording);
    this.terminal = new Terminal(recording);
  }

  start() {
    const { steps } = this;
    const count = String(steps.length);
    byId("position").max = byId("step").max = count;
    byId("step").style.setProperty("--digits", String(count.length));
    byId("step-count").textContent = ` of ${steps.length.toLocaleString("en")}`;
    byId("virtual-calls").hidden = MOVES["next-call"](steps, -1) < 0;
    const oneOfEach = new Map(steps.map((step) => [step.subject?.place ?? step.line, step]));
    oneOfEach.forEach((step) => document.getElementById(lineIdOf(step))?.classList.add("runs"));
    this.listen();
    this.followAddress();
  }

  listen() {
    for (const button of all(byId("controls"), "button")) button.onclick = () => this.move(MOVES[button.id]);
    byId("position").oninput = () => this.show(byId("position").valueAsNumber - 1);
    byId("step").onchange = () => this.show(Math.round(byId("step").valueAsNumber) - 1);
    byId("line").onchange = () => this.goToTypedLine();
    byId("line").oninput = () => byId("line").setCustomValidity("");
    byId("sources").addEventListener("click", (event) => {
      const line = clicked(event, ".runs .number")?.parentElement;
      if (line) this.move(toLine(line.id, event.shiftKey ? -1 : 1));
    });
    byId("show-memory").onclick = () => this.show(this.current);
    byId("show-help").onclick = () => /** @type {HTMLDialogElement} */ (document.getElementById("help")).showModal();
    document.onkeydown = (event) => this.onKey(event);
    window.onhashchange = () => this.followAddress();
    window.onresize = () => !byId("memory").hidden && this.show(this.current);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const field = clicked(event, '[type="number"]');
    if (field && (event.key === "Enter" || event.key === "Escape")) field.blur();
    if (field || clicked(event, "dialog") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in MOVE_KEYS) this.move(MOVES[MOVE_KEYS[event.key]]);
    else if (event.key in FIELD_KEYS) byId(FIELD_KEYS[event.key]).select();
    else if (event.key === "?") byId("show-help").click();
    else return;
    event.preventDefault();
  }

  goToTypedLine() {
    const [field, file] = [byId("line"), lineIdOf(this.steps[this.current]).split("-")[1]];
    const found = [file, "0"]
      .map((index) => toLine(`line-${index}-${field.value}`, 1)(this.steps, this.current))
      .find((index) => index >= 0);
    if (found !== undefined) return this.show(found);
    field.setCustomValidity(`No recorded step is on line ${field.value}.`);
    field.reportValidity();
  }

  /** @param {import("./moves.js").Move} move */
  move(move) {
    const index = move(this.steps, this.current);
    this.show(index < 0 ? this.current : index);
  }

  /** `page.html#step-12` is at that step. */
  followAddress() {
    const number = /^#step-(\d+)$/.exec(location.hash)?.[1];
    this.show(number ? Number(number) - 1 : this.current);
  }

  updateAddress() {
    const hash = `#step-${this.current + 1}`;
    if (this.addressTimer !== undefined || location.hash === hash) return;
    history.replaceState(null, "", hash);
    this.addressTimer = window.setTimeout(() => {
      this.addressTimer = undefined;
      this.updateAddress();
    }, ADDRESS_MILLISECONDS);
  }

  /** @param {number} index */
  show(index) {
    this.current = Number.isNaN(index) ? this.current : Math.max(0, Math.min(this.steps.length - 1, index));
    const step = this.steps[this.current];
    showPane("memory");
    const picture = this.drawPicture();
    markStep(step);
    this.terminal.show(this.current);
    this.updateControls();
    this.updateAddress();
    const changed = all(picture.node, ".cell.changed").slice(0, 1);
    const troubled = step.ending ? all(picture.node, ".card.leaked, .card.gone").slice(0, 1) : [];
    reveal(
      byId("memory"),
      [
        ...changed,
        ...all(picture.node, ".card.current"),
        ...all(picture.node, ".current .changed").slice(0, 1),
        ...troubled,
        ...all(picture.node, ".lit"),
      ],
      24,
    );
  }

  drawPicture() {
    const [pane, narration] = [byId("memory"), byId("narration")];
    const view = { isNarrow: pane.clientWidth < NARROW_PIXELS, redraw: () => this.drawPicture() };
    const picture = new Picture(this.atlas, this.current, view);
    const { ending } = picture.step;
    narration.replaceChildren(...narrate(picture, this.terminal));
    narration.classList.toggle("faulty", Boolean(ending) && ending !== "exit");
    narration.classList.toggle("finished", ending === "exit");
    const { scrollLeft, scrollTop } = pane;
    pane.replaceChildren(picture.node);
    pane.scrollTo(scrollLeft, scrollTop);
    drawArrows(picture.node, picture.pointers);
    const marks = all(byId("all-marks"), "li").filter((mark) => picture.node.querySelector(mark.dataset.mark ?? ""));
    byId("key").replaceChildren(...marks.map((mark) => mark.cloneNode(true)));
    return picture;
  }

  updateControls() {
    byId("position").value = byId("step").value = String(this.current + 1);
    byId("line").value = "";
    byId("line").placeholder = String(this.steps[this.current].line || "");
    for (const button of all(byId("controls"), "button")) {
      byId(button.id).disabled = MOVES[button.id](this.steps, this.current) < 0;
    }
  }
}

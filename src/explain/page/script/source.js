// Marks where the program is in the source.
import { all, byId, make, reveal } from "./dom.js";
import { callStack } from "./log.js";

const LONGEST_QUOTE = 110;

/** Lets the source's pane be as wide as its lines. */
export function measureSource() {
  const longest = all(byId("sources"), ".text").reduce(
    (most, line) => Math.max(most, line.textContent?.length ?? 0),
    0,
  );
  document.body.style.setProperty("--longest-line", String(longest));
}

/**
 * @param {number | undefined} file
 * @param {number} line
 */
function lineNode(file, line) {
  return document.getElementById(`line-${file}-${line}`);
}

/**
 * The id of the line that a step is on. The library's steps are on the line that called it.
 * @param {Step} step
 */
export function lineIdOf({ subject, call, line }) {
  const place = subject?.place;
  return `line-${place?.file ?? call?.function.place?.file}-${place?.line ?? line}`;
}

/** @param {Place} place */
export function codeAt({ file, line, from, to, goesOn }) {
  const text = (lineNode(file, line)?.querySelector(".text")?.textContent ?? "").slice(from, to).trim();
  return goesOn || text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)} …` : text;
}

export function clearMarks() {
  all(byId("sources"), ".lit, .waiting, .faulty").forEach((line) => line.classList.remove("lit", "waiting", "faulty"));
  all(byId("sources"), "mark").forEach((mark) =>
    mark.parentElement?.replaceChildren(mark.parentElement.textContent ?? ""),
  );
}

/**
 * @param {HTMLElement | null} line
 * @param {string} mark
 */
export function markLine(line, mark) {
  const text = line?.querySelector(".text");
  line?.classList.add(mark);
  // The notes under a line may be taller than the pane.
  if (text) reveal(byId("sources"), [text], byId("sources").clientHeight / 4);
}

/** @param {Step} step */
export function markStep(step) {
  clearMarks();
  const calls = callStack(step.call);
  const waiting = new Set(
    calls.slice(1).map((callee) => `line-${callee.caller?.function.place?.file}-${callee.callerLine}`),
  );
  waiting.delete(lineIdOf(step));
  waiting.forEach((id) => document.getElementById(id)?.classList.add("waiting"));
  const line = document.getElementById(lineIdOf(step));
  const [text, place] = [line?.querySelector(".text"), step.subject?.place];
  if (text && place) {
    const whole = text.textContent ?? "";
    text.replaceChildren(
      whole.slice(0, place.from),
      make("mark", whole.slice(place.from, place.to)),
      whole.slice(place.to),
    );
  }
  markLine(line, step.ending && step.ending !== "exit" ? "faulty" : "lit");
}

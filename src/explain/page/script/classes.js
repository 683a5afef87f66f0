// The diagrams of the classes, and the links between them and the source.
import { all, byId, clicked } from "./dom.js";
import { clearMarks, markLine } from "./source.js";

/** A wide diagram shrinks to fit its pane, but scrolls rather than become smaller than this. */
const LEAST_SCALE = 0.85;

/** @param {"memory" | "classes"} shown */
export function showPane(shown) {
  for (const pane of ["memory", "classes"]) {
    byId(pane).hidden = pane !== shown;
    byId(`show-${pane}`).ariaPressed = String(pane === shown);
  }
  byId("key").hidden = shown !== "memory";
}

function dim() {
  clearMarks();
  all(byId("classes"), ".lit").forEach((part) => part.classList.remove("lit"));
}

/** @param {Event} event */
function followLink(event) {
  const link = clicked(event, 'a[href^="#class-"]');
  const figure = link && document.querySelector(link.getAttribute("href") ?? "");
  if (!figure) return;
  event.preventDefault();
  dim();
  showPane("classes");
  link.closest(".line")?.classList.add("lit");
  const target = link.dataset.target ?? "";
  const [entry] = all(figure, `[data-entry="${target}"]`);
  [entry, ...all(figure, `[data-vptr="${target.split(":")[0]}"]`)].forEach((part) => part?.classList.add("lit"));
  (entry ?? figure).scrollIntoView({ block: entry ? "center" : "start", inline: "nearest" });
}

export function linkSourceAndClasses() {
  const showNotes = () => document.body.classList.toggle("with-notes", byId("show-notes").checked);
  byId("show-notes").onchange = showNotes;
  showNotes();
  byId("show-classes").onclick = () => showPane("classes");
  document.body.addEventListener("click", followLink);
  let widest = 0;
  for (const figure of all(document, "figure")) {
    /** @type {Record<string, string>} The line of the class, and of each function. */
    const lines = JSON.parse(figure.dataset.lines ?? "");
    const leastWidth = Number(figure.querySelector("svg")?.getAttribute("width")) * LEAST_SCALE;
    figure.style.setProperty("--least-width", `${leastWidth}px`);
    widest = Math.max(widest, leastWidth);
    figure.onclick = (event) => {
      const slot = clicked(event, "[data-function]");
      dim();
      slot?.classList.add("lit");
      markLine(document.getElementById(lines[slot?.dataset.function ?? "class"]), "lit");
    };
  }
  // Before a diagram has to scroll, the source gives up some of its room.
  document.body.style.setProperty("--widest", `${widest}px`);
}

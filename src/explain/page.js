"use strict";

const byId = (id) => document.getElementById(id);

function light(root, selector) {
  const elements = [...root.querySelectorAll(selector)];
  elements.forEach((element) => element.classList.add("lit"));
  return elements;
}

function dim() {
  document.querySelectorAll(".lit").forEach((element) => element.classList.remove("lit"));
}

function showLine(id) {
  const line = id && byId(id);
  line?.classList.add("lit");
  // The notes under a line may be taller than the pane.
  line?.querySelector(".text").scrollIntoView({ block: "center" });
}

const leastWidth = (svg) => svg.getAttribute("width") * 0.6;

// A wide diagram shrinks to fit its pane, but scrolls rather than become too small to read.
function keepLegible(figure) {
  const svg = figure.querySelector("svg");
  svg?.style.setProperty("--least-width", `${leastWidth(svg)}px`);
}

// Before a diagram has to scroll, the source gives up some of its room.
function makeRoomForDiagrams() {
  const widest = [...document.querySelectorAll("figure svg")].reduce((most, svg) => Math.max(most, leastWidth(svg)), 0);
  document.body.style.setProperty("--widest", `${widest}px`);
}

function linkSourceAndDiagrams() {
  byId("show-notes").onchange = (event) => document.body.classList.toggle("without-notes", !event.target.checked);
  byId("sources").onclick = (event) => {
    const note = event.target.closest(".note[href]");
    const figure = note && document.querySelector(note.getAttribute("href"));
    if (!figure) return;
    event.preventDefault();
    dim();
    note.closest(".line").classList.add("lit");
    const [offset] = note.dataset.target?.split(":") ?? [];
    const [slot] = light(figure, `[data-slot="${note.dataset.target}"]`);
    light(figure, `[data-vptr="${offset}"]`);
    (slot ?? figure).scrollIntoView({ block: slot ? "center" : "start" });
  };
  for (const figure of document.querySelectorAll("figure[data-lines]")) {
    const lines = JSON.parse(figure.dataset.lines);
    keepLegible(figure);
    figure.onclick = (event) => {
      const slot = event.target.closest("[data-function]");
      dim();
      slot?.classList.add("lit");
      showLine(lines[slot?.dataset.function ?? "class"]);
    };
  }
}

function startPlayer({ steps, pictures, output, ending }) {
  const last = steps.length - 1;
  const entries = steps.map((step, index) => {
    const entry = byId("log").appendChild(document.createElement("li"));
    entry.textContent = step.text;
    entry.onclick = () => show(index);
    return entry;
  });
  let current = 0;
  const nextCall = () => steps.findIndex((step, index) => index > current && step.is_call);

  function show(index) {
    current = Math.max(0, Math.min(last, index));
    const step = steps[current];
    dim();
    showLine(step.line);
    byId("event").textContent = step.text;
    // The pictures are the compiler's own SVG, in which the program's text is escaped.
    byId("object").innerHTML = pictures[step.picture] ?? "";
    keepLegible(byId("object"));
    const lit = step.lit.flatMap((selector) => light(byId("object"), selector));
    lit.at(-1)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    entries[current].classList.add("lit");
    byId("log").scrollTop = entries[current].offsetTop - byId("log").clientHeight / 2;
    byId("output").textContent = output.slice(0, step.printed).join("");
    byId("output").scrollTop = byId("output").scrollHeight;
    byId("position").value = current;
    byId("counter").textContent = `${current + 1} of ${steps.length}`;
    byId("first").disabled = byId("back").disabled = current === 0;
    byId("forward").disabled = current === last;
    byId("next-call").disabled = nextCall() < 0;
  }

  byId("ending").textContent = ending;
  byId("position").max = last;
  byId("position").oninput = (event) => show(Number(event.target.value));
  byId("first").onclick = () => show(0);
  byId("back").onclick = () => show(current - 1);
  byId("forward").onclick = () => show(current + 1);
  byId("next-call").onclick = () => show(nextCall());
  document.onkeydown = (event) => {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    show(target);
  };
  // page.html#step-12 opens at that step.
  show(Number(location.hash.match(/^#step-(\d+)$/)?.[1] ?? 1) - 1);
}

makeRoomForDiagrams();
linkSourceAndDiagrams();
if (byId("run")) startPlayer(JSON.parse(byId("run").textContent));

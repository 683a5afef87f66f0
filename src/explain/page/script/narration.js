// Says what happens at a step, and lights the parts of the picture that the sentence speaks of.
import { counted, make } from "./dom.js";
import { typedSubject } from "./heap.js";
import { shortName } from "./scalars.js";
import { codeAt } from "./source.js";
import { functionAt, slotName } from "./vtables.js";

/** @typedef {import("./picture.js").Picture} Picture */

/** @param {string} text */
function code(text) {
  return make("code", shortName(text));
}

/** @param {(HTMLElement | undefined)[]} nodes */
function light(...nodes) {
  nodes.forEach((node) => node?.classList.add("lit"));
}

/**
 * @param {Picture} picture
 * @param {number} object
 * @returns {Words}
 */
function tableOf(picture, object) {
  const table = picture.memory.vtableOf(object);
  if (table) return ["the ", code(table.title)];
  return [
    picture.memory.thingAt(picture.memory.word(object))
      ? "a table that the program made itself"
      : "a table that was not recorded",
  ];
}

/**
 * Lights an object's vptr, and an entry of the table that it leads to.
 * @param {Picture} picture
 * @param {number} object
 * @param {number} index
 */
function lightEntry(picture, object, index) {
  light(picture.vptrs.get(object), picture.anchorAt(picture.memory.word(object) + 8 * index)?.node);
}

/**
 * @param {Picture} picture
 * @param {string | null} name
 * @returns {Words}
 */
function virtualCall(picture, name) {
  const {
    memory,
    step: { object, detail: slot },
  } = picture;
  lightEntry(picture, object, slot);
  const opening = name ? ["Virtual call of ", code(name), ". "] : ["Virtual call through a pointer to member. "];
  const vptr = memory.word(object);
  if (!memory.read(vptr + 8 * slot, 8)) return [...opening, `It takes slot ${slot} of a table that was not recorded.`];
  const thunk = functionAt(memory, vptr + 8 * slot)?.thunk;
  const moved = thunk
    ? thunk.fixed + (thunk.virtualAt === null ? 0 : memory.word(memory.word(object + thunk.fixed) + thunk.virtualAt))
    : 0;
  const detour = !thunk
    ? []
    : moved === 0
      ? ["a thunk that calls "]
      : ["a thunk that moves ", code("this"), ` by ${moved} bytes and calls `];
  const callee = code(slotName(memory, vptr, slot));
  return [
    ...opening,
    "The vptr leads to ",
    ...tableOf(picture, object),
    `, whose slot ${slot} holds `,
    ...detour,
    callee,
    ".",
  ];
}

/**
 * @param {Picture} picture
 * @param {Call} call
 * @returns {Words}
 */
function entering(picture, call) {
  const { name, role, isImplicit, class: owner } = call.function;
  const origin = call.caller ? ` from line ${call.callerLine}` : "";
  if (!role || owner == null) return [code(name), call.caller ? ` is called${origin}.` : " starts."];
  const self = picture.pointers.find(({ cell }) => cell.matches('.current > .rows > [data-name="this"] > .cell'));
  light(self?.landing);
  const thing = self && picture.memory.thingAt(self.address);
  const whole = thing && typedSubject(thing);
  const isBase = self?.landing?.matches(".base") && whole && picture.types[whole.type].kind === "class";
  const object = isBase
    ? [", on the ", code(picture.types[owner].name), " part of the ", code(picture.types[whole.type].name)]
    : [];
  return [`The ${isImplicit ? "implicit " : ""}${role} `, code(name), ` is called${origin}`, ...object, "."];
}

/**
 * @param {Picture} picture
 * @param {Call} call
 * @returns {Words}
 */
function returning(picture, call) {
  const result = picture.node.querySelector(".current .result > :last-child");
  const text = result?.matches(".cell:not(.unset, .plain)") && !result.querySelector(".dot") ? result.textContent : "";
  return [code(call.function.name), ...(text ? [" returns ", make("code", text), "."] : [" returns."])];
}

/**
 * @param {Picture} picture
 * @param {string | null} target
 * @returns {Words}
 */
function dynamicCast(picture, target) {
  const { object, detail: result } = picture.step;
  const cast = code(`dynamic_cast<${target ?? "void"}>`);
  if (!object) return [cast, " gets a null pointer, and gives one."];
  lightEntry(picture, object, target ? -1 : -2);
  const name = picture.memory.vtableOf(object)?.dynamicTypeName;
  const found = name ? [" finds through the vptr that the dynamic type is ", code(name), ", and"] : [];
  const moved = result === object ? " gives the same address." : ` moves the pointer by ${result - object} bytes.`;
  return [cast, ...found, result ? moved : " fails."];
}

/**
 * @param {Picture} picture
 * @param {{ report: string, lastLine: string }} output
 * @returns {Words}
 */
function ending(picture, { report, lastLine }) {
  const {
    step,
    memory: {
      atlas: { recording },
    },
  } = picture;
  const where = step.line ? ` at line ${step.line}` : "";
  const skipped = `Only the first ${counted(recording.steps.length - 1, "step")} and this ending were recorded.`;
  const cap = recording.isCapped ? [make("small", skipped)] : [];
  if (step.ending === "outOfTime") return [make("strong", `The program was stopped${where} after 10 seconds.`), ...cap];
  if (step.ending === "killed")
    return [make("strong", recording.run.ending), " Memory is shown as it was at the last recorded step.", ...cap];
  if (step.ending === "fault") {
    const [first, ...notes] = report.split("\n");
    const cause = /(?:^|: )error: (.*)/.exec(first)?.[1] ?? (lastLine || "it aborted");
    const details = notes.filter((note) => note.startsWith("  ") && !/^ {2}(in |\.\.\.)/.test(note));
    const inLines = details.map((note) => make("small", note.trim().replaceAll(/ at \S*:(\d+)/g, " at line $1")));
    return [make("strong", `The program stopped${where}: ${cause}`), ...inLines, ...cap];
  }
  const leaked = [...picture.leaks].filter((block) => block.bornLine).length;
  return [
    recording.run.ending,
    leaked ? ` ${counted(leaked, "block")} ${leaked === 1 ? "was" : "were"} never deleted.` : "",
    ...cap,
  ];
}

/**
 * @param {Picture} picture
 * @param {{ report: string, lastLine: string }} output
 * @returns {Words}
 */
export function narrate(picture, output) {
  const { subject, call, object } = picture.step;
  if (!subject) return ending(picture, output);
  const written = subject.place ? make("code", codeAt(subject.place)) : "";
  switch (subject.moment) {
    case "statement":
      return ["Next: ", written];
    case "condition":
      return ["Next, the test ", written];
    case "catch":
      return ["The exception is caught here."];
    case "enter":
      return call ? entering(picture, call) : [];
    case "return":
      return call ? returning(picture, call) : [];
    case "virtualCall":
      return virtualCall(picture, subject.name);
    case "dynamicCast":
      return dynamicCast(picture, subject.name);
    case "typeId":
      lightEntry(picture, object, -1);
      return [
        code("typeid"),
        " follows the vptr to ",
        ...tableOf(picture, object),
        ", and takes the ",
        code("type_info"),
        " before its slots.",
      ];
    case "storeVptr": {
      light(picture.vptrs.get(object));
      const name = picture.memory.vtableOf(object)?.dynamicTypeName;
      const effect = name ? [" Virtual calls through it now reach the functions of ", code(name), "."] : [];
      return [
        `The ${call?.function.role ?? "constructor"} points this vptr to `,
        ...tableOf(picture, object),
        ".",
        ...effect,
      ];
    }
  }
}

// The data of a run, as ../mod.rs, ../subjects.rs and ../types.rs write it, and as log.js reads the recorder's log.
// Numbers called `type`, `target`, `element` or `class` index `Run.types`. Most others are offsets in bytes.

interface Run {
  subjects: (Subject | null)[];
  types: Type[];
  /** These three are in Base64. */
  log: string;
  input: string;
  output: string;
  ending: string;
}

type Type = { name: string; size: number } & (
  | { kind: "bool" | "float" | "memberPointer" | "opaque" }
  | { kind: "integer" | "character"; isSigned: boolean }
  | { kind: "enum"; isSigned: boolean; names: [string, string][] }
  | { kind: "pointer" | "reference"; target: number }
  | { kind: "array"; element: number }
  | { kind: "class"; parts: ClassPart[]; isUnion: boolean }
  // The library's classes.
  | { kind: "text"; data: number; length: number; element: number }
  | {
      kind: "elements";
      first: number;
      end: number | null;
      length: number | null;
      capacityEnd: number | null;
      element: number;
    }
  | { kind: "bits"; words: number; length: number }
  | { kind: "blocks"; table: number; start: number; finish: number; element: number; blockLength: number }
  | { kind: "nodes"; head: number; length: number | null; value: Part; mapped: Part | null }
  | { kind: "member"; value: Part }
  | { kind: "tuple"; values: Part[] }
  | { kind: "optional"; isEngaged: number; value: Part }
  | { kind: "variant"; index: Part; values: Part[] }
  | {
      kind: "smartPointer";
      address: number;
      target: number;
      distance: number;
      owners: { block: number; count: number } | null;
    }
);

/** Those members of a union whose `kind` may be this one. */
type OfKind<Union, Kind> = Union extends { kind: infer Kinds } ? (Kind extends Kinds ? Union : never) : never;

interface Part {
  offset: number;
  type: number;
}

/** Its offset is from the start of the complete object. `bits` are a bit-field's first bit and width. */
type ClassPart =
  | { kind: "vptr"; offset: number }
  | (Part & { kind: "base"; name: string; parts: ClassPart[] })
  | (Part & { kind: "field"; name: string; bits?: [number, number] | null });

interface Place {
  file: number;
  line: number;
  from: number;
  to: number;
  goesOn: boolean;
}

interface Vtable {
  title: string;
  addressPoint: number;
  dynamicType: number | null;
  dynamicTypeName: string;
  /** Of its vptr, in the complete object. */
  offset: number;
  header: string[];
  slots: { name: string; status: string }[];
}

type Typed = { type: number; typeName: string };

type Subject =
  | (Typed & { kind: "variable"; name: string; position: number; lines: [number, number] | null; isIndirect: boolean })
  | (Typed & { kind: "result"; isIndirect: boolean })
  | (Typed & { kind: "this" | "temporary" | "exception" | "literal" })
  | (Typed & { kind: "allocation"; isArray: boolean; cookie: number })
  | { kind: "symbol"; name: string }
  | { kind: "vtables"; tables: Vtable[] }
  | {
      kind: "function";
      name: string;
      place: Place | null;
      role?: "constructor" | "destructor" | null;
      isImplicit?: boolean;
      class?: number | null;
      thunk?: { fixed: number; virtualAt: number | null; movesResult: boolean };
    }
  | {
      kind: "step";
      moment:
        | "statement"
        | "condition"
        | "enter"
        | "return"
        | "catch"
        | "virtualCall"
        | "storeVptr"
        | "dynamicCast"
        | "typeId";
      name: string | null;
      place: Place | null;
    };

interface Call {
  caller: Call | undefined;
  function: OfKind<Subject, "function">;
  callerLine: number;
  firstStep: number;
  depth: number;
}

interface Step {
  /** "killed" stands for an end that the recorder did not see. */
  ending: undefined | "exit" | "fault" | "outOfTime" | "killed";
  subject: OfKind<Subject, "step"> | undefined;
  call: Call | undefined;
  line: number;
  /** How much output and input there has been. */
  written: number;
  read: number;
  object: number;
  detail: number;
}

/** A variable, a block of the heap, a function or a table. It is alive from step `born` until just before `died`. */
interface Thing {
  start: number;
  size: number;
  home: "heap" | "stack" | "global";
  isFromMalloc: boolean;
  subject: Subject | null;
  call: Call | undefined;
  born: number;
  bornLine: number;
  died: number;
  diedLine: number;
  /** Four numbers for each write: its step, its first granule, how many there are, and where in the log. */
  writes: number[];
}

interface Recording {
  run: Run;
  log: Uint8Array;
  steps: Step[];
  things: Thing[];
  /** Steps were left out before the last. */
  isCapped: boolean;
}

/** Something drawn that an arrow may land on. */
interface Anchor {
  start: number;
  size: number;
  type: Type | undefined;
  node: HTMLElement;
  /** It stands just past an array, and is shown only if something points there. */
  isEnd?: boolean;
}

interface Pointer {
  cell: HTMLElement;
  address: number;
  target: Type | undefined;
  kind: "pointer" | "reference" | "vptr" | "dangling";
  isNodeIterator: boolean;
  /** What its arrow lands on, once that is known. */
  landing?: HTMLElement;
}

/** A sentence, in pieces. */
type Words = (string | Node)[];

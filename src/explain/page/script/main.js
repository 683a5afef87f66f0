// Starts the page. A run reaches the screen through log.js, memory.js, picture.js and arrows.js, driven by player.js.
import { linkSourceAndClasses } from "./classes.js";
import { byId } from "./dom.js";
import { readRecording } from "./log.js";
import { Player } from "./player.js";
import { measureSource } from "./source.js";

/** @type {Run | null} */
const recordedRun = JSON.parse(byId("run").textContent ?? "");

// A run has more to show than the hidden code, which then starts out of the way.
byId("show-notes").checked = !recordedRun;
measureSource();
linkSourceAndClasses();
if (recordedRun) new Player(readRecording(recordedRun)).start();

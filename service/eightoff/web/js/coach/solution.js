// Show solution.

import * as api from "../api.js";
import { byId } from "../lib/dom.js";
import { say, warn } from "../lib/messages.js";
import { attempt } from "../lib/tasks.js";
import { count } from "../lib/words.js";
import { caughtUp, game, reference, watchTable } from "../play/game.js";
import { makeMove } from "../play/moves.js";
import { getHelp } from "../ranked/confirm-help.js";
import { viewed } from "../study/viewer.js";
import { showLost } from "./hints.js";

const PACE_MS = 550;
const HOME_PACE_MS = 160;

let playing = false;
let stopping = false;

/** Play a winning line, until it ends or the player does anything to the game. */
export async function toggleSolution() {
  stopping = playing;
  if (playing) return;
  setPlaying(true);
  await attempt(playSolution).finally(() => setPlaying(false));
}

async function playSolution() {
  if ((await caughtUp()).status === "won") return say("The game is already won.");
  const solution = await getHelp("The solution", async (token) => {
    const asked = reference();
    const solved = await api.solve({ ...asked, goal: "shortest" }, token);
    return solved.verdict === "lost" ? api.hint(asked) : solved;
  });
  if (!solution) return;
  if (solution.verdict === "lost") return showLost(solution);
  if (solution.verdict === "unknown") return warn("The solver found no win in the time it has.");
  await playLine(solution.line);
}

async function playLine(line) {
  const from = game().position;
  for (const [index, move] of line.entries()) {
    const unchanged = watchTable();
    if (index) await pause(move.endsWith("h") ? HOME_PACE_MS : PACE_MS);
    if (!unchanged() || viewed() || game().position !== from + index) return;
    if (stopping) return say(`Stopped, ${count(line.length - index, "move")} from the win.`);
    // The line has its own moves home, which auto-move would get ahead of.
    makeMove(move, false);
    const { id } = game();
    await caughtUp();
    if (game().id !== id) return;
  }
}

function setPlaying(on) {
  playing = on;
  byId("solution").lastElementChild.textContent = on ? "Stop" : "Solution";
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

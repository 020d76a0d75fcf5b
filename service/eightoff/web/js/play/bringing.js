// Bringing a saved game to the table, and introducing it.

import { focusTable } from "../input/keyboard-cursor.js";
import { closeDialogs } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { say, warn } from "../lib/messages.js";
import { attempt, latestOnly } from "../lib/tasks.js";
import { sentences } from "../lib/words.js";
import { standingOf } from "../ranked/standing.js";
import { player } from "../saved/player.js";
import { settings } from "../saved/settings.js";
import { closeViewer } from "../study/viewer.js";
import { game, putOnTable } from "./game.js";
import { cannotBeWon, factsOf } from "./positions.js";
import { writeAddress } from "./url.js";
import { dealName, gameName, hasHouseRules } from "./variants.js";

const nextSignal = latestOnly();

/** Run `task(signal)`, which ends in another game. The last one asked for is the one that comes. */
export const changingGame = (task) => attempt(() => task(nextSignal()));

/** An offer for the message line. */
export const anotherDeal = { label: "Another deal", accept: () => byId("new").click() };

/** Resume a game that the player picked. */
export const resume = (saved) => changingGame(() => bring(saved));

/** `how` is `push` when the player asked for the game, and `replace` when the address did. */
export function bring(saved, { how = "push", offer = null } = {}) {
  const left = game();
  closeViewer();
  putOnTable(saved);
  writeAddress(game(), how);
  if (how === "push") {
    closeDialogs();
    focusTable();
  }
  if (saved.puzzle) return say(`${gameName(saved)}. Moves home are not counted.`);
  if (cannotBeWon(saved.start)) {
    return warn(`${gameName(saved)} cannot be won, however it is played.`, anotherDeal);
  }
  const kept = left?.begun && !left.won && !left.puzzle && left.id !== saved.id;
  const text = sentences(
    `${gameName(saved)}${saved.begun && !saved.won ? ", as you left it" : ""}.`,
    !saved.won && (player() || saved.ranked) && standingOf(saved).text,
    whyNoPar(saved.start),
    kept ? `Your ${dealName(left)} is kept in the menu.` : !player() && !saved.won && howToMove(),
  );
  say(text, { offer });
}

export function howToMove() {
  return settings().tapToMove
    ? "Tap a card to send it to its best place, or drag it to choose."
    : "Tap a card to select it, then tap where it goes. Dragging works too.";
}

export function whyNoPar(start) {
  const facts = factsOf(start);
  if (!facts || facts.par !== null) return "";
  if (facts.winnable === false) return "This deal has no par, since it cannot be won.";
  if (!start.deal) return "A custom board has no par or difficulty.";
  if (hasHouseRules(start)) return "There is no par or difficulty under house rules.";
  const missing = facts.difficulty ? "Par has" : "Par and difficulty have";
  return `${missing} not been worked out for this deal.`;
}

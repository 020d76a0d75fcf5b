// What surrounds the table during a puzzle: its goal, the moves left, and how it ended.

import { write } from "../lib/dom.js";
import { part } from "../lib/parts.js";
import { game } from "../play/game.js";
import { viewed } from "../study/viewer.js";
import { markCards } from "../table/piles.js";
import { endOfTry, isPlayersTry, triedIn } from "./tries.js";

/** @import { Saved } from "../types.js" */

/** Called at each change, after the cards have been drawn. */
export function showGoal() {
  /** @type {Saved} */
  const shown = viewed() ?? game();
  const { puzzle } = shown;
  for (const node of document.querySelectorAll("[data-for]")) {
    node.toggleAttribute("hidden", (node.getAttribute("data-for") === "puzzle") !== !!puzzle);
  }
  if (!puzzle) return;
  const counted = triedIn(shown).filter((move) => !move.includes("h"));
  write({
    goal: puzzle.text,
    "moves-left": Math.max(puzzle.max_moves - counted.length, 0),
    "puzzle-rating": puzzle.rating ?? "–",
  });
  const label = part("give-up", HTMLButtonElement).lastElementChild;
  if (label) label.textContent = puzzle.solution ? "Solution" : "Give up";
  if (!viewed()) markCards("trapped", endOfTry(shown)?.trapped ?? []);
}

/**
 * @param {Saved} shown
 * @returns {string[]}
 */
export function puzzleBadges(shown) {
  const status = !viewed() && endOfTry(shown)?.status;
  const badges = status ? [status === "solved" ? "Solved" : "Failed"] : [];
  const { before, after } = shown.puzzle?.change ?? {};
  if (!isPlayersTry(shown) || before === undefined || after === undefined) return badges;
  return [...badges, `You: ${after} (${after < before ? "−" : "+"}${Math.abs(after - before)})`];
}

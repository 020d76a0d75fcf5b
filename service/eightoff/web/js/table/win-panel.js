// The panel that a win brings up.

import * as api from "../api.js";
import { showTournaments } from "../leaderboards/tournaments-dialog.js";
import { byId, on, write } from "../lib/dom.js";
import { count, duration, sentences } from "../lib/words.js";
import { timeOf } from "../play/clock.js";
import { newGame, playAgain, playRanked } from "../play/dealing.js";
import { game, position } from "../play/game.js";
import { factsOf } from "../play/positions.js";
import { isLastRound } from "../races/entrants.js";
import { canBeRanked, isOwn, standingOf } from "../ranked/standing.js";
import { sendAgain } from "../ranked/submit-win.js";
import { viewed } from "../study/viewer.js";
import { SUITS, drawSuit } from "./cards.js";

const CONFETTI = 48;

/** The win that everyone's results were last asked for. */
let compared = null;

export function setUpWinPanel() {
  on("win-send", "click", () => sendAgain(game()));
  on("win-again", "click", playAgain);
  on("win-new", "click", () => {
    const ranked = isOwn(game()) && game().ranked;
    if (ranked?.tournament) showTournaments(ranked.tournament);
    else if (ranked) playRanked("random");
    else newGame("random");
  });
}

export function showWin() {
  const saved = game();
  const showing = !viewed() && saved.won !== null && position()?.status === "won";
  if (showing === byId("win").hidden) {
    const flecks = showing && saved.begun ? CONFETTI : 0;
    byId("confetti").replaceChildren(...Array.from({ length: flecks }, (_, index) => fleck(index)));
  }
  byId("win").hidden = !showing;
  if (!showing) return;
  const { start, position: moves, won, borrowed, ranked } = saved;
  const par = factsOf(start)?.par;
  const time = timeOf(saved) >= 1000 && !borrowed ? ` in ${duration(timeOf(saved))}` : "";
  const againstPar = par ? `, ${moves === par ? "at" : `${moves - par} over`} par` : "";
  write({
    "win-title": won.helped ? "Solved" : borrowed ? "Game won" : "You won",
    "win-figures": `${count(moves, "move")}${time}${againstPar}`,
    "win-score": standingOf(saved).text,
    "win-new": !ranked?.round ? "Play another" : isLastRound(saved) ? "Standings" : "Next round",
  });
  byId("win-again").hidden = !saved.date;
  byId("win-share").hidden = !saved.date || borrowed;
  byId("win-leaderboards").hidden = !!ranked?.round;
  byId("win-send").hidden = !(ranked?.outcome === "refused" && isOwn(saved));
  compare(saved);
}

async function compare({ id, start, date, ranked, position: moves }) {
  const win = `${id} ${ranked?.outcome}`;
  if (compared === win) return;
  compared = win;
  write({ "win-everyone": "" });
  if (!canBeRanked(start) || ranked?.outcome === "sending" || ranked?.round) return;
  // The panel is whole without it.
  const stats = await api.stats(date ? { ...start, deal: "daily", date } : start).catch(() => null);
  if (stats && compared === win) write({ "win-everyone": describeEveryone(stats, moves) });
}

function describeEveryone({ players, games, wins, moves, time_ms }, own) {
  if (!wins) return "No one has a fair ranked win of this deal yet.";
  const over = own - Math.round(moves.median);
  const yours = over ? `${Math.abs(over)} ${over > 0 ? "more" : "fewer"}` : "the same";
  return sentences(
    `On this deal: ${count(wins, "win")} in ${count(games, "ranked game")},`,
    `by ${count(players, "player")}. The best took ${moves.best} moves and the median`,
    `${Math.round(moves.median)}; this win took ${yours}.`,
    time_ms.best !== null &&
      `Best time ${duration(time_ms.best)}, median ${duration(time_ms.median)}.`,
  );
}

function fleck(index) {
  const node = drawSuit(SUITS[index % SUITS.length]);
  node.style.setProperty("--angle", `${index / CONFETTI}turn`);
  node.style.setProperty("--reach", `${30 + Math.random() * 30}cqmax`);
  node.style.setProperty("--lag", `${Math.random() * 0.5}s`);
  return node;
}

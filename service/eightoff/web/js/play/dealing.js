// New, Daily, a deal's number, a variant and Restart. None loses a game: one that is in progress
// is resumed, or else stays among the saved games.

import * as api from "../api.js";
import { ask } from "../lib/dialogs.js";
import { say } from "../lib/messages.js";
import { insist } from "../lib/retrying.js";
import { openRanked } from "../ranked/open-game.js";
import { keepWon } from "../ranked/other-devices.js";
import { canBeRanked, inProgress, isOpen, ownGames } from "../ranked/standing.js";
import { createGame } from "../saved/games.js";
import { player } from "../saved/player.js";
import { settings } from "../saved/settings.js";
import { bring, changingGame, resume } from "./bringing.js";
import { dailyDateOf } from "./daily.js";
import { game } from "./game.js";
import { afterAutoMoves, canUndo, catchUp, goTo } from "./moves.js";
import { cannotBeWon, learn, previewFor } from "./positions.js";
import { hasHouseRules, houseRulesOf, startOf } from "./variants.js";

/** The variant on the table, with any house rules. */
export function rulesInPlay() {
  const start = game()?.start ?? { variant: settings().variant };
  return { variant: start.variant, ...houseRulesOf(start) };
}

/** `deal` is a number, `random` or `daily`. It is ranked if the player's games are. */
export function newGame(deal, rules = rulesInPlay()) {
  if (deal === "daily") return playDaily(api.ownDate(), rules.variant);
  return changingGame((signal) => startGame({ ...rules, deal }, { signal }));
}

/** There is no daily under house rules. */
export const playDaily = (date, variant, ranked = ranksGames()) =>
  changingGame((signal) => startGame({ variant, deal: "daily", date }, { signal, ranked }));

/** A number or `random`, ranked whatever the setting, and whatever was played before. */
export function playRanked(deal, variant = game().start.variant, day = api.ownDate()) {
  return changingGame(async (signal) => {
    const date = Number.isInteger(deal) && (await dailyDateOf({ variant, deal }, day));
    await rank(graded({ variant, deal, ...(date && { deal: "daily", date }) }), { signal });
  });
}

/** Another game of a deal that was won. */
export function playAgain() {
  const { start, date } = game();
  if (!ranksGames() || !canBeRanked(start)) return restart();
  return playRanked(start.deal, start.variant, date ?? undefined);
}

export const chooseVariant = (variant) =>
  changingGame((signal) => carryOnIn(variant, { signal, how: "push" }));

/** Looking in on a variant must not open a ranked game, which would be lost if it were left. */
export async function carryOnIn(variant, { signal, how }) {
  const saved = ownGames().find((each) => each.start.variant === variant && inProgress(each));
  if (saved) return bring(saved, { how });
  const dealt = await fetchDeal(graded({ variant, deal: "random" }), signal);
  bring(createGame(dealt), { how, offer: offerRanked(dealt, "random") });
}

export async function startGame(asked, { signal, how, ranked = ranksGames() }) {
  const daily = asked.deal === "daily";
  const request = graded({ ...(daily && { date: api.ownDate() }), ...asked });
  const ranking = ranked && !hasHouseRules(request);
  if (request.deal === "random" && ranking) return rank(request, { signal, how });
  const dealt = await fetchDeal(request, signal);
  const { start, date } = dealt;
  const won = daily && (await wonDaily(dealt));
  signal.throwIfAborted();
  const saved = request.deal !== "random" && gameToResume(start, won);
  // A ranked game of a deal that cannot be won would only be a loss.
  if (!ranking || cannotBeWon(start)) return bring(saved || createGame(dealt), { how });
  if (saved && (isOpen(saved) || saved.won || (await prefersUnranked(signal)))) {
    return bring(saved, { how });
  }
  await rank({ ...start, ...(date && { deal: "daily", date }) }, { signal, how });
}

/** The player's win of a daily, here or on another device. A ranked one comes first. */
async function wonDaily({ start, date }) {
  const wins = ownGames(start).filter(({ won, borrowed }) => won && !borrowed);
  const counted = wins.find(({ ranked }) => ["won", "sending"].includes(ranked?.outcome));
  if (counted || !player()) return counted ?? wins[0];
  try {
    const month = { variant: start.variant, month: date.slice(0, 7) };
    const { days } = await api.dailies(month, player().token);
    const id = days.find((day) => day.date === date)?.score_id;
    return id ? await keepWon(player(), id) : wins[0];
  } catch (error) {
    if (!(error instanceof api.Problem)) throw error;
    return wins[0];
  }
}

/** A ranked game keeps its clock. Any other starts afresh, as a game of its own. */
export async function restart() {
  const left = game();
  if (!canUndo(left) && !left.won) return say("This is the start.");
  if (isOpen(left)) return rewind();
  if (left.puzzle) {
    goTo(left.puzzle.from);
    return say("Back at the start of the puzzle.");
  }
  const { start, date, line } = left;
  const position = settings().auto ? afterAutoMoves(line, 0) : 0;
  await changingGame(() => {
    const fresh = createGame({ start, date, line: line.slice(0, position), position });
    const back = { label: "Back to it", accept: () => resume(left) };
    bring(fresh, { offer: left.won ? offerRanked(fresh) : back });
    if (settings().auto) catchUp();
  });
}

/** The fields of a saved game for a /deal request. */
export async function fetchDeal(request, signal) {
  const preview = previewFor();
  const fields = { ...request, auto: settings().auto && !request.history, preview };
  const state = await insist(() => api.deal(fields), { signal });
  const start = startOf(state, request.board);
  learn(start, state, preview);
  const date = state.date ?? (await insist(() => dailyDateOf(start), { signal }));
  return { start, date, line: state.history, position: state.history.length };
}

/** The player's game of a deal: one that is ranked and open, or else `won`, or one in progress. */
export function gameToResume(start, won = null) {
  const games = ownGames(start);
  return games.find(isOpen) || won || games.find(inProgress);
}

/** An offer for the message line, for a game that does not count but could. */
export function offerRanked({ start, date }, deal = start.deal) {
  const accept = () => playRanked(deal, start.variant, date ?? undefined);
  return ranksGames() && canBeRanked(start) ? { label: "Play ranked", accept } : null;
}

const ranksGames = () => player() !== null && settings().ranked;

function graded(request) {
  const { difficulty } = settings();
  const applies = request.deal === "random" && !hasHouseRules(request);
  return applies && difficulty ? { difficulty, ...request } : request;
}

function rank(request, { signal, how }) {
  const unranked = async (signal) => bring(createGame(await fetchDeal(request, signal)), { how });
  return openRanked(request, { signal, how, unranked });
}

async function prefersUnranked(signal) {
  const answer = await ask(
    "You have begun this deal unranked",
    "Carry on with that game, which does not count, or start a ranked one. The other is kept.",
    { unranked: "Carry on unranked", ranked: "Start it ranked" },
  );
  signal.throwIfAborted();
  return answer !== "ranked";
}

async function rewind() {
  const answer = await ask(
    "Restart this ranked game?",
    "Its clock keeps running. Redo brings your moves back, until you make a different one.",
    { keep: "Keep playing", restart: "Back to the start" },
  );
  if (answer !== "restart") return;
  goTo(afterAutoMoves(game().line, 0));
  say("Back at the start. Redo brings your moves back.");
}

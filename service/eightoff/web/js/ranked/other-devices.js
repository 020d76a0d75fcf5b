// Keeping the saved ranked games in step with the server, which other devices talk to as well.

import * as api from "../api.js";
import { game } from "../play/game.js";
import { sendKeptFriends } from "../saved/friends.js";
import { createGame, dealKey, isAuto } from "../saved/games.js";
import { hadHelp, noteHelp } from "../saved/help.js";
import { asPlayer, player } from "../saved/player.js";
import { settings } from "../saved/settings.js";
import { refresh, takeUp } from "./held-moves.js";
import { canBeRanked, changeRanked, isOpen, isOwn, ownGames } from "./standing.js";

const GAMES_READ = 100;
const RETRY_MS = 15_000;

let comparing = null;
let retry = null;
let lastList = { id: null, games: [] };
let helpAskedOf = null;

/** The saved game for one that the server holds for a player. */
export function keepHeld({ id }, held, autoMovesDue = settings().auto) {
  const { variant, deal, date = null, ticket, tournament, round, history, outcome } = held;
  const start = { variant, deal };
  // Earlier releases did not keep the id.
  const known = ownGames(start).find(
    ({ ranked }) => ranked?.id === held.id || (ranked && !ranked.id && ranked.ticket === ticket),
  );
  if (known && !known.ranked.id) changeRanked(known, { id: held.id });
  const ranked = {
    player: id,
    id: held.id,
    ticket,
    revision: held.revision,
    agreed: history,
    openedAt: held.started_at,
    startedAt: api.localTime(held.started_at),
    expiresAt: api.localTime(held.expires_at),
    forStreak: held.for_streak,
    tournament,
    round,
    outcome: outcome === "won" ? "won elsewhere" : outcome,
  };
  const moves = { line: history, position: history.length, begun: !history.every(isAuto) };
  const pending = autoMovesDue && outcome === "open" ? [{ auto: true }] : [];
  const saved = known ?? createGame({ start, date, ranked, ...moves, pending });
  takeUp(saved.id, held);
  return ownGames(start).find((each) => each.id === saved.id) ?? saved;
}

/** The saved game for a player's win, on whichever device it was. */
export async function keepWon(someone, id) {
  const known = ownGames().find(({ ranked }) => ranked?.score?.id === id && !ranked.score.other);
  if (known) return known;
  const { history: line, ...score } = await api.score(id, someone.token);
  const { variant, deal, date, tournament, round, time_ms, signals } = score;
  const won = { ms: time_ms ?? 0, helped: signals.includes("assisted") };
  const ranked = { player: someone.id, id, tournament, round, outcome: "won", score };
  return createGame({ start: { variant, deal }, date, line, position: line.length, won, ranked });
}

/** Called at each change, to learn of help with the deal on the table that was taken elsewhere. */
export async function askAboutHelp() {
  const [someone, { start }] = [player(), game()];
  if (game().puzzle) return;
  const question = `${someone?.id} ${dealKey(start)}`;
  if (!someone || helpAskedOf === question || !canBeRanked(start) || hadHelp(start)) return;
  helpAskedOf = question;
  // The server marks a win by itself, so the badge can do without an answer.
  const answer = await api.help(someone, start).catch(() => null);
  if (answer?.helped && player()?.id === someone.id) noteHelp(start);
}

/** Called now and then: another device may be playing the game on the table. */
export function lookAgain() {
  const shown = game();
  if (document.hidden || !shown?.ranked?.id || !isOpen(shown) || !isOwn(shown)) return;
  refresh(shown).catch((error) => error instanceof api.Problem || reportError(error));
}

export const isOwnGameId = (id) =>
  (lastList.id === player()?.id && lastList.games.some((listed) => listed.id === id)) ||
  ownGames().some(({ ranked }) => ranked?.id === id);

/** The player's ranked games of a deal, on any device. Each has any `tournament` and `round`. */
export function triesAt(start) {
  const listed = lastList.id === player()?.id ? lastList.games : [];
  const saved = ownGames(start).flatMap(({ ranked }) => ranked ?? []);
  return [...saved, ...listed.filter((game) => dealKey(game) === dealKey(start))];
}

/** Take up games that were opened elsewhere, and end those that ended there. It opens none. */
export function compareWithServer() {
  const { id } = player() ?? {};
  if (id && comparing?.id !== id) {
    clearTimeout(retry);
    const done = asPlayer(compare)
      .catch((error) => {
        if (!(error instanceof api.Problem)) reportError(error);
        else if (error.passing) retry = setTimeout(compareWithServer, RETRY_MS);
      })
      .finally(() => (comparing = null));
    comparing = { id, done };
  }
  return comparing?.done;
}

async function compare(someone) {
  // Only games that were open before the list was asked for are sure to be on it.
  const ids = ownGames().map(({ id }) => id);
  const { games } = await api.games("me", { limit: GAMES_READ }, someone.token);
  if (player()?.id !== someone.id) return;
  lastList = { id: someone.id, games };
  for (const saved of ownGames()) {
    if (saved.ranked?.outcome !== "open" || !ids.includes(saved.id)) continue;
    const { id, outcome = "open" } = games.find((listed) => isSame(saved, listed)) ?? {};
    if (id && !saved.ranked.id) changeRanked(saved, { id });
    if (outcome === "open") continue;
    changeRanked(saved, { outcome: outcome === "won" ? "won elsewhere" : outcome });
  }
  for (const listed of games) if (listed.signals.includes("assisted")) noteHelp(listed);
  // The server lists a game as open until its win arrives.
  const sending = ownGames().filter(({ ranked }) => ranked?.outcome === "sending");
  const open = games.filter((each) => each.ticket && !sending.some((saved) => isSame(saved, each)));
  const held = await Promise.all(open.map(({ id }) => api.heldGame(someone, id)));
  if (player()?.id !== someone.id) return;
  for (const each of held) if (each.outcome === "open") keepHeld(someone, each);
  await sendKeptFriends();
}

/** A game from the first release has no `openedAt`, and is taken for the deal's latest. */
function isSame({ start, ranked }, { variant, deal, started_at }) {
  const sameDeal = start.variant === variant && start.deal === deal;
  return sameDeal && (ranked.openedAt ?? started_at) === started_at;
}

// Help keeps a win off the fair leaderboards, so the player is asked first where that matters.

import * as api from "../api.js";
import { ask } from "../lib/dialogs.js";
import { say } from "../lib/messages.js";
import { pauseAfter } from "../lib/retrying.js";
import { dailyDateOf } from "../play/daily.js";
import { game, watchTable } from "../play/game.js";
import { gamesOf } from "../saved/games.js";
import { hadHelp, noteHelp } from "../saved/help.js";
import { player } from "../saved/player.js";
import { triesAt } from "./other-devices.js";
import { isOpen, ownGames } from "./standing.js";

const UNFAIR = "will be marked as assisted, and left off the fair leaderboards";

const STAKES = {
  game: { title: "Take help in a ranked game?", cost: UNFAIR },
  daily: { title: "Take help with the daily?", cost: UNFAIR },
  round: { title: "Take help with a tournament round?", cost: "will not count in the tournament" },
};

/** The one of STAKES that help with a deal would cost, if any. */
export async function stakeIn({ start, date }) {
  if (hadHelp(start)) return null;
  // Whoever it belongs to: they may only be signed out for now.
  const open = gamesOf(start).find(isOpen);
  if (open) return open.ranked.round ? STAKES.round : STAKES.game;
  const tries = triesAt(start);
  const rounds = await Promise.all(tries.filter(({ round }) => round).map(hasAttemptLeft));
  if (rounds.includes(true)) return STAKES.round;
  // Only a first try is fair.
  if (tries.some(({ round }) => !round)) return null;
  return date >= api.ownDate() || (await dailyDateOf(start)) ? STAKES.daily : null;
}

/** Whether `what` may be shown of this deal. */
export async function helpAllowed(what, deal) {
  const stake = await stakeIn(deal);
  if (!stake) return true;
  const text = `${what} is help. After it, a ranked win of this deal ${stake.cost}.`;
  return (await ask(stake.title, text, { keep: "Play unaided", help: "Take the help" })) === "help";
}

/** Whether another player's win of a deal may be shown. */
export async function replayAllowed(deal) {
  if (await stakeIn(deal)) return helpAllowed("Another player’s win", deal);
  const played = triesAt(deal.start).length || ownGames(deal.start).some(({ won }) => won);
  return played || hadHelp(deal.start) || spoilerAllowed("You have not played this deal out.");
}

export async function spoilerAllowed(why) {
  const text = `${why} Watching gives it away. After that, a ranked win of it ${UNFAIR}.`;
  return (await ask("Watch this win?", text, { no: "Not now", watch: "Watch it" })) === "watch";
}

/** Going over a game that is won is no help, unless another attempt at the deal still counts. */
export async function reviewIsHelp(saved) {
  return !saved.won || [STAKES.round, STAKES.game].includes(await stakeIn(saved));
}

/** The token with which the server notes help. It would mark a win that it has yet to receive. */
export function helpToken(start) {
  const sending = ownGames(start).some(({ ranked }) => ranked?.outcome === "sending");
  return sending ? undefined : player()?.token;
}

/** The answer to `request(token)`, unless the player declines or plays on. */
export async function getHelp(what, request) {
  const [shown, unchanged] = [game(), watchTable()];
  if (!(await helpAllowed(what, shown)) || !unchanged()) return null;
  return think(async () => {
    const answer = await request(helpToken(shown.start));
    noteHelp(shown.start);
    return answer;
  });
}

/** The answer to `request`, unless the player plays on. */
export async function think(request) {
  const unchanged = watchTable();
  while (unchanged()) {
    say("Thinking…");
    try {
      const answer = await request();
      return unchanged() ? answer : null;
    } catch (problem) {
      // A busy solver says when to ask again.
      if (!problem.retryAfter) throw problem;
      await pauseAfter(problem, 0);
    }
  }
  return null;
}

async function hasAttemptLeft({ tournament, round }) {
  try {
    const { status, progress } = await api.tournament(tournament, player()?.token);
    return status === "running" && progress?.[round - 1].attempts_left > 0;
  } catch (problem) {
    // If the server cannot say, a needless question is the smaller harm.
    return problem.passing;
  }
}

// Sending ranked wins. Each is in its saved game first, so that no outage or reload can lose it.

import * as api from "../api.js";
import { say, warn } from "../lib/messages.js";
import { insist } from "../lib/retrying.js";
import { gameName } from "../play/variants.js";
import { isOurs, savedGame } from "../saved/games.js";
import { asPlayer, player } from "../saved/player.js";
import { changeRanked, ownGames, standingOf } from "./standing.js";

const sending = new Set();

/** Called at each change. Play goes on meanwhile. */
export function sendWins() {
  for (const saved of ownGames().filter(isOurs)) {
    if (saved.ranked?.outcome !== "sending" || sending.has(saved.id)) continue;
    sending.add(saved.id);
    send(saved).finally(() => sending.delete(saved.id));
  }
}

export const sendAgain = (saved) => changeRanked(saved, { outcome: "sending" });

async function send(saved) {
  try {
    const score = await insist(() => submit(saved), { assurance: "Your win is kept." });
    if (!score) return;
    if (score.other) {
      return warn(standingOf(changeRanked(saved, { outcome: "won elsewhere", score })).text);
    }
    changeRanked(saved, { id: score.id, outcome: "won", score });
    if (score.flagged) warn(score.flag_reason);
    else say(`Your win is recorded: ${gameName(saved)}.`);
  } catch (error) {
    if (!(error instanceof api.Problem)) throw error;
    if (error.status === 401) return warn(`${error.message} Your win is kept until you sign in.`);
    warn(standingOf(changeRanked(saved, { outcome: "refused", reason: error.message })).text);
  }
}

/** Gives nothing if the player has signed out since the last try. */
async function submit(saved) {
  const { ranked, line, won } = savedGame(saved.id) ?? saved;
  if (ranked?.player !== player()?.id) return null;
  const win = { ticket: ranked.stamped ?? ranked.ticket, history: line, assisted: won.helped };
  try {
    return await asPlayer(async (someone) => {
      const score = await api.submitScore(someone, win);
      // A game scores once, so an earlier score may be of this win or of another device's.
      const history = score.created ? line : (await api.score(score.id, someone.token)).history;
      return { ...score, other: `${history}` !== `${line}` };
    });
  } catch (problem) {
    // This ticket has the time of the win in it, so the outage adds nothing to the score.
    if (problem.body?.ticket) changeRanked(saved, { stamped: problem.body.ticket });
    else if (!ranked.stamped && !ranked.delayed) changeRanked(saved, { delayed: true });
    throw problem;
  }
}

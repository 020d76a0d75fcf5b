// Opening a ranked game. submit-win.js sends the win.

import * as api from "../api.js";
import { ask } from "../lib/dialogs.js";
import { warn } from "../lib/messages.js";
import { sentences } from "../lib/words.js";
import { bring, changingGame } from "../play/bringing.js";
import { game } from "../play/game.js";
import { learn } from "../play/positions.js";
import { gameName } from "../play/variants.js";
import { asPlayer } from "../saved/player.js";
import { settings } from "../saved/settings.js";
import { keepHeld } from "./other-devices.js";
import { costOfResigning } from "./resign.js";
import { changeRanked } from "./standing.js";

/**
 * `request` is for /games. `unranked(signal)` plays the same game unranked: it is offered whenever
 * the ranked one cannot simply be opened.
 */
export async function openRanked(request, { signal, how, unranked }) {
  const fallBack = async (reason) => {
    if (!game()) await unranked(signal);
    const offer = unranked && { label: "Play unranked", accept: () => changingGame(unranked) };
    warn(`The ranked game could not be opened. ${reason}`, offer);
  };
  const open = (givenUp) => asPlayer((someone) => openFor(someone, request, givenUp));
  try {
    let { saved, inTheWay } = await open();
    while (inTheWay) {
      signal.throwIfAborted();
      if (saved.ranked.outcome === "sending") {
        return await fallBack("Your last win is still being sent.");
      }
      const answer = await choose(saved, unranked);
      signal.throwIfAborted();
      if (answer === "unranked") return await unranked(signal);
      if (!answer) return;
      if (answer === "resume") break;
      ({ saved, inTheWay } = await open(saved));
    }
    signal.throwIfAborted();
    bring(saved, { how });
  } catch (error) {
    if (!(error instanceof api.Problem)) throw error;
    signal.throwIfAborted();
    await fallBack(error.message);
  }
}

/**
 * `{saved, inTheWay}`: the game that was asked for, or else an open one that is in its way. It is
 * saved even if the player has turned to another, since its clock is running.
 */
async function openFor(someone, request, givenUp) {
  const resigning = givenUp && { resign: true, ticket: givenUp.ranked.ticket };
  const send = () => api.openGame(someone, { ...request, ...resigning, auto: settings().auto });
  try {
    // Without the service's own refusal, the game may be open and only its reply lost.
    const held = await send().catch((error) => (error.body.code ? Promise.reject(error) : send()));
    if (givenUp) changeRanked(givenUp, { outcome: "resigned" });
    const saved = keepHeld(someone, held, false);
    learn(saved.start, held);
    // Asked for a random deal, the server gives the one that is open.
    return { saved, inTheWay: request.deal === "random" && (saved.seenAt > 0 || saved.begun) };
  } catch (error) {
    if (!error.body?.game) throw error;
    return { saved: keepHeld(someone, error.body.game), inTheWay: true };
  }
}

function choose(open, unranked) {
  const text = sentences(`${gameName(open)} is still open.`, costOfResigning(open));
  return ask("You have a ranked game open", text, {
    resume: "Resume it",
    ...(unranked && { unranked: "Keep it, and play unranked" }),
    resign: "Resign it",
  });
}

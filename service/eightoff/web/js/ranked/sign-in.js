// Signing in with a token: a host's, or the player's own from another device.

import * as api from "../api.js";
import { ask } from "../lib/dialogs.js";
import { game } from "../play/game.js";
import { fragmentOf } from "../play/url.js";
import { addHelped } from "../saved/help.js";
import { browsersPlayer, keepPlayer, player } from "../saved/player.js";
import { compareWithServer } from "./other-devices.js";

/** Whether the token's player is now signed in. One that the server refuses changes nothing. */
export async function signInWith({ token, helped = [], fromHost = false }) {
  // No header can carry it, and fetch would fail as if the network had.
  if (!/^[!-~]+$/.test(token)) {
    throw new api.Problem(401, { code: "unauthorized", detail: "That is not a sign-in code." });
  }
  const { id, name, managed } = await api.me({ token });
  const next = { id, name, managed, token, fromHost };
  if (!(await mayReplace(next))) return false;
  keepPlayer(next);
  addHelped(helped);
  await compareWithServer();
  return true;
}

/** A link that signs another device in. It takes along a game that the server does not hold. */
export function signInLink() {
  const unheld = game().begun && !game().ranked && !game().won ? `&${fragmentOf(game())}` : "";
  return new URL(`#${new URLSearchParams({ token: player().token })}${unheld}`, location.href).href;
}

/** This browser may hold a player's only token, unless it came from a host, which has more. */
export async function mayReplace(next) {
  const known = browsersPlayer();
  if (!known || known.id === next.id || known.managed) return true;
  if (known.fromHost && next.fromHost) return true;
  const answer = await ask(
    "Change player?",
    `This signs you in as “${next.name}”. You are “${known.name}” now, and can only come ` +
      "back with that player’s sign-in link, which is under Ranked play.",
    { stay: "Stay as I am", change: "Change player" },
  );
  return answer === "change";
}

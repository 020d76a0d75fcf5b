// Who is signed in.

import { changed } from "../lib/changes.js";
import { warn } from "../lib/messages.js";
import { inTab, recall, remember } from "../lib/storage.js";

const ASIDE = `eightoff:${location.pathname}:aside`;

let aside = !!inTab((storage) => storage.getItem(ASIDE));

/** `{id, name, token, managed, fromHost}`, or null. */
export const player = () => (aside ? null : browsersPlayer());

/** The same, even while they are set aside. */
export const browsersPlayer = () => recall("player");

export function keepPlayer(someone) {
  remember("player", someone);
  setAside(false);
}

/** Sign this tab out, but keep the token: it may be its player's only one. */
export function setAside(on) {
  aside = on;
  inTab((storage) => (on ? storage.setItem(ASIDE, "true") : storage.removeItem(ASIDE)));
  adopt();
  changed();
}

/** The key of a list that each player has for themselves. A visitor's has no id in it. */
export const ownKey = (name) => (player() ? `${name}:${player().id}` : name);

/** What a visitor gathered goes to the next player. So does what earlier releases kept. */
export function adopt() {
  for (const name of player() ? ["helped", "friends"] : []) {
    if (!recall(name)) continue;
    remember(ownKey(name), [...new Set([...recall(ownKey(name), []), ...recall(name)])]);
    remember(name, null);
  }
}

/** Make a request as the player. Only the service's own word that the token is dead discards it. */
export async function asPlayer(request) {
  const someone = player();
  try {
    return await request(someone);
  } catch (problem) {
    if (problem.body?.code === "unauthorized" && player()?.token === someone.token) {
      keepPlayer(null);
      problem.message += " You are signed out.";
      warn(problem.message);
    }
    throw problem;
  }
}

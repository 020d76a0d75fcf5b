// An address with a token in it. It leaves the address bar at once, but the tab keeps it until the
// server has had its say: a host's token, or a sign-in link, may be hard to come by again.

import { insist } from "../lib/retrying.js";
import { inTab } from "../lib/storage.js";
import { latestOnly } from "../lib/tasks.js";
import { readAddress } from "../play/url.js";
import { browsersPlayer, keepPlayer, setAside } from "../saved/player.js";
import { signInWith } from "./sign-in.js";

const KEY = `eightoff:${location.pathname}:handover`;

const nextSignal = latestOnly();

let unread = inTab((storage) => storage.getItem(KEY));

export function hideToken() {
  if (!("token" in readAddress(location.href))) return;
  unread = location.href;
  inTab((storage) => storage.setItem(KEY, unread));
  history.replaceState(null, "", "#");
}

/** The address that was hidden, if it has yet to be followed. */
export function takeHandover() {
  const address = unread && { ...readAddress(unread), fromHost: window !== top };
  unread = null;
  return address;
}

/** Whether the address's player is now signed in. `meanwhile` is awaited after each failure. */
export async function acceptHandover(address, meanwhile) {
  const signal = nextSignal();
  const signIn = () =>
    signInWith(address).catch(async (problem) => {
      if (problem.passing) await meanwhile();
      throw problem;
    });
  // A host has said who is playing, so nothing may be ranked for whoever was here before.
  const before = browsersPlayer();
  if (address.fromHost && before && before.token !== address.token) setAside(true);
  try {
    const signedIn = await insist(signIn, { signal, assurance: "You are not signed in yet." });
    setAside(false);
    return signedIn;
  } catch (problem) {
    if (!address.fromHost || !problem.body || !before) throw problem;
    if (before.fromHost || before.managed || before.token === address.token) keepPlayer(null);
    problem.message += " You are signed out, and your games are not ranked.";
    throw problem;
  } finally {
    if (!signal.aborted) inTab((storage) => storage.removeItem(KEY));
  }
}

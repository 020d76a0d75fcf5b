// Help belongs to the deal, so that no undo, restart or fresh game can shake it off.

import { changed } from "../lib/changes.js";
import { recall, remember } from "../lib/storage.js";
import { dealKey } from "./games.js";
import { ownKey } from "./player.js";

const MOST_HELPED = 2000;

/** The `dealKey` of each deal that had help, the latest last. */
const helpedDeals = () => recall(ownKey("helped"), []);

export const hadHelp = (start) => helpedDeals().includes(dealKey(start));

/** Help that comes after a win takes nothing from it. */
export const wasHelped = ({ start, won }) => won?.helped ?? hadHelp(start);

export function noteHelp(start) {
  if (!hadHelp(start)) addHelped([dealKey(start)]);
}

export function addHelped(keys) {
  remember(ownKey("helped"), [...new Set([...helpedDeals(), ...keys])].slice(-MOST_HELPED));
  changed();
}

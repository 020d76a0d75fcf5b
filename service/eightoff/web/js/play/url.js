// The game in the URL: #variant=eight-off&deal=1&moves=8e,1f,5h*
// It is in the fragment, which is never sent, because a long game would not fit in a request line.
// The browser's entry for it also holds the saved game's id, which outranks the moves: another tab
// may have played on.

import { historyOf } from "../saved/games.js";
import { RULES } from "./variants.js";

const FIELDS = ["variant", "deal", "date", "difficulty", "board", ...RULES];
const OTHERS = ["token", "score", "puzzle", "race"];

/** A URL's /deal `request`, `helped` deals, any of OTHERS, and the names that mean nothing. */
export function readAddress(url) {
  const address = { request: {}, helped: [], unknown: [] };
  for (const [name, value] of new URLSearchParams(new URL(url).hash.slice(1))) {
    if (name === "moves") address.request.history = value.split(/[\s,]+/).filter(Boolean);
    else if (name === "helped") address.helped.push(value);
    else if (FIELDS.includes(name)) address.request[name] = value;
    else if (OTHERS.includes(name)) address[name] = value;
    else address.unknown.push(name);
  }
  return address;
}

/** `moves` is there even when empty, or the reader's Auto-move would make some. */
export function fragmentOf(game) {
  if (game.puzzle) return `${new URLSearchParams({ puzzle: game.puzzle.id })}`;
  const fields = new URLSearchParams({ ...game.start, ...(game.date && { date: game.date }) });
  return `${fields}&moves=${historyOf(game).join(",")}`;
}

/** With `push`, the browser's Back button returns to the game before. */
export function writeAddress(game, how = "replace") {
  const pushing = how === "push" && history.state?.game !== game.id;
  history[pushing ? "pushState" : "replaceState"]({ game: game.id }, "", `#${fragmentOf(game)}`);
}

/** Keep the address up with the game, unless the browser has moved on to another. */
export function updateAddress(game, race) {
  const hash = `#${race ? new URLSearchParams({ race }) : fragmentOf(game)}`;
  if (history.state?.game === game.id && location.hash !== hash) {
    history.replaceState(history.state, "", hash);
  }
}

// The other games that are in progress: the menu's list, and a call to one that was never seen.

import { focusTable } from "../input/keyboard-cursor.js";
import { button, byId, element, fillList } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { attempt } from "../lib/tasks.js";
import { capitalized, count, moment } from "../lib/words.js";
import { resume } from "../play/bringing.js";
import { game } from "../play/game.js";
import { dealName, hasHouseRules, rulesOf } from "../play/variants.js";
import { resign } from "../ranked/resign.js";
import { inProgress, isOpen, ownGames } from "../ranked/standing.js";
import { clockOf, createGame, forgetGame, savedGame } from "../saved/games.js";

export function showRecentGames() {
  const others = ownGames().filter((saved) => saved.id !== game().id && inProgress(saved));
  others.sort((one, other) => isOpen(other) - isOpen(one));
  byId("recent").hidden = !others.length;
  fillList("recent-games", others.map(describe), draw);
  // It was opened on another device, or after the player had turned away. Left, it is a loss.
  const unseen = others.find((saved) => isOpen(saved) && !saved.seenAt);
  Object.assign(byId("unseen"), { hidden: !unseen, onclick: () => resume(unseen) });
}

function describe(saved) {
  const { id, start, position, pending, ranked } = saved;
  const rules = rulesOf(start).title + (hasHouseRules(start) ? ", house rules" : "");
  return {
    id,
    name: capitalized(dealName(saved)),
    detail: `${rules} · ${count(position + pending.length, "move")}`,
    until: isOpen(saved) && `Ranked until ${moment(ranked.expiresAt)}`,
  };
}

function draw({ id, name, detail, until }) {
  const lines = [name, element("small", {}, detail)];
  if (until) lines.push(element("small", { class: "ranked" }, until));
  return element(
    "li",
    {},
    button(lines, () => resume(savedGame(id))),
    button("×", () => remove(savedGame(id)), { class: "remove", "aria-label": `Remove ${name}` }),
  );
}

/** A ranked game can only be given up. */
function remove(saved) {
  focusTable();
  if (isOpen(saved)) return attempt(() => resign(saved));
  const { ms } = clockOf(saved);
  forgetGame(saved);
  const accept = () => {
    createGame(saved, ms);
    say(`Your ${dealName(saved)} is back in the menu.`);
  };
  say(`Your ${dealName(saved)} is removed.`, { offer: { label: "Put it back", accept } });
}

// Drawing the table from the saved game, or from the game that is being studied.

import { keepingCursor } from "../input/keyboard-cursor.js";
import { afterCardsMove } from "../input/selection.js";
import { byId, write } from "../lib/dom.js";
import { setBusy } from "../lib/tasks.js";
import { game, isHeld, position } from "../play/game.js";
import { pictureOf } from "../play/picture.js";
import { onSettled } from "../play/settling.js";
import { isOpen } from "../ranked/standing.js";
import { dealKey } from "../saved/games.js";
import { viewed } from "../study/viewer.js";
import { markCards, showPiles } from "./piles.js";

/** What the cards show now. `caughtUp` is false while the server had more to say. */
let drawn = { deal: null, layout: null, caughtUp: true };
let played = [];

onSettled(({ answer }) => played.push(...(answer.played ?? [])));

export function drawTable() {
  const study = viewed();
  const shown = study ?? game();
  const picture = pictureOf(shown);
  const deal = dealKey(shown.start);
  const caughtUp = !!(study ? picture : position());
  setBusy("position", !caughtUp);
  byId("table").inert = !!study;
  showHold(!study && isHeld());
  // Another deal's cards must not be played as if they were this one's.
  byId("table").classList.toggle("stale", !picture && deal !== drawn.deal);
  drawn.caughtUp &&= picture !== null;
  if (!picture) return;

  const layout = JSON.stringify([shown.id, ...picture.piles]);
  const dealt = deal !== drawn.deal;
  if (dealt || layout !== drawn.layout) {
    keepingCursor(() => showPiles(picture.piles, { played, dealt }));
    afterCardsMove({ keepSelection: !drawn.caughtUp && !dealt });
  }
  drawn = { deal, layout, caughtUp };
  played = [];
  markCards("waiting", picture.waiting);
  markCards("movable", movable(picture));
}

function showHold(held) {
  const clock = isOpen(game()) ? " The ranked clock is still running." : "";
  write({ hold: held ? `Waiting for the server. Play carries on by itself.${clock}` : "" });
}

/** Ahead of the server any card might move, so each must take a touch for itself. */
function movable({ position, piles }) {
  return position?.legal_moves?.map(({ cards }) => cards[0]) ?? [...piles.values()].flat();
}

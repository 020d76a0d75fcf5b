// The Races dialog: making one, and the player's own. A race is shown as any tournament is.

import * as api from "../api.js";
import { showTournaments } from "../leaderboards/tournaments-dialog.js";
import { attemptIn, noteIn } from "../lib/dialogs.js";
import { button, element, fillList, on } from "../lib/dom.js";
import { part } from "../lib/parts.js";
import { moment } from "../lib/words.js";
import { rulesInPlay } from "../play/dealing.js";
import { asPlayer, player } from "../saved/player.js";

/** @import { Player } from "../types.js" */

/** @typedef {{id: string, name: string, status: string, ends_at: string, private: boolean}} Race */

const HOUR_MS = 3_600_000;

const dialog = part("races", HTMLDialogElement);
const form = part("race-form", HTMLFormElement);

let making = false;

export function setUpRaces() {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (making) return;
    making = true;
    await attemptIn(dialog, makeRace).finally(() => (making = false));
  });
  on("account", "close", () => dialog.open && load());
}

export function showRaces() {
  dialog.showModal();
  load();
}

function load() {
  form.hidden = !player();
  part("races-sign-up", HTMLButtonElement).hidden = !!player();
  fillList("own-races", [], drawRace);
  if (!player()) return noteIn(dialog, "");
  attemptIn(dialog, async () => {
    /** @type {{tournaments: Race[]}} */
    const { tournaments } = await asPlayer((/** @type {Player} */ { token }) =>
      api.tournaments({ mine: true }, token),
    );
    const races = tournaments.filter((each) => each.private);
    fillList("own-races", races, drawRace);
  });
}

async function makeRace() {
  const { name, rounds, by, hours } = Object.fromEntries(new FormData(form));
  const fields = {
    name,
    by,
    variant: rulesInPlay().variant,
    rounds: Number(rounds),
    ends_at: new Date(api.serverTime() + Number(hours) * HOUR_MS).toISOString(),
  };
  open(await asPlayer((/** @type {Player} */ someone) => api.makeRace(someone, fields)));
}

/** @param {Race} race */
function open({ id }) {
  dialog.close();
  showTournaments(id);
}

/** @param {Race} race */
function drawRace(race) {
  const ending = `${race.status === "ended" ? "Ended" : "Ends"} ${moment(race.ends_at)}`;
  return element(
    "li",
    {},
    element("span", {}, element("bdi", {}, race.name), element("small", {}, ending)),
    button("Open", () => open(race), { "aria-label": `Open ${race.name}` }),
  );
}

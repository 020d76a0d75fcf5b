// The Boards dialog.

import * as api from "./api.js";
import { attemptIn, noteIn } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { game } from "./game.js";
import { notesOn } from "./notes.js";
import { player } from "./tickets.js";
import { capitalized, count, exactDuration } from "./words.js";

const dialog = byId("boards");

let nextCursor = null;
let latestRequest = null;

export function setUpBoards() {
  byId("board").addEventListener("change", () => load());
  byId("kind").addEventListener("change", () => load());
  byId("board-more").addEventListener("click", () => load({ cursor: nextCursor }));
  byId("board-me").addEventListener("click", () => load({ around: player().id }));
}

export function showBoards() {
  const { deal } = game.start;
  for (const option of byId("board").options) option.disabled = !deal && /^deal/.test(option.value);
  byId("board").value = notesOn(game.start).date ? "daily moves" : deal ? "deal moves" : "all wins";
  dialog.showModal();
  load();
}

function load(paging = {}) {
  const [scope, by] = byId("board").value.split(" ");
  const { date } = notesOn(game.start);
  const [which, caption] = {
    deal: [{ deal: game.start.deal }, `deal ${game.start.deal}`],
    daily: [{ deal: "daily", date }, date ? `the daily of ${date}` : "today’s daily"],
    all: [{}, "all deals"],
  }[scope];
  const request = {
    variant: game.start.variant,
    kind: byId("kind").value,
    by,
    ...which,
    ...paging,
  };
  latestRequest = request;
  byId("board-caption").textContent = `${game.rules.title}, ${caption}`;
  byId("board-unit").textContent = capitalized(by);
  if (!paging.cursor) byId("entries").replaceChildren();
  return attemptIn(dialog, async () => {
    const page = await api.leaderboard(request);
    // A slow reply must not land on a board that was chosen after it.
    if (request === latestRequest) showPage(page, request);
  });
}

function showPage({ entries, total, next_cursor }, { by, kind, around }) {
  nextCursor = next_cursor;
  byId("entries").append(...entries.map((entry) => row(entry, by)));
  byId("board-more").hidden = !next_cursor;
  byId("board-me").hidden = !next_cursor || !player() || kind !== "human";
  if (around && !entries.length) noteIn(dialog, "You are not on this board yet.");
  else noteIn(dialog, total ? `${count(total, "player")} in all.` : "No one is on this board yet.");
}

function row({ rank, player: { id, name }, value }, by) {
  const mine = id === player()?.id;
  return element(
    "tr",
    mine ? { class: "mine" } : {},
    element("td", {}, rank),
    // <bdi> keeps a right-to-left name from reordering what is around it.
    element("td", {}, element("bdi", {}, name), mine ? " (you)" : ""),
    element("td", {}, by === "time" ? exactDuration(value) : value),
  );
}

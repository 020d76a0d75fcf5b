// What each button, switch and field does.

import { showHint } from "../coach/hints.js";
import { showReview } from "../coach/review.js";
import { toggleSolution } from "../coach/solution.js";
import { showLeaderboard } from "../leaderboards/leaderboard-dialog.js";
import { showTournaments } from "../leaderboards/tournaments-dialog.js";
import { byId, element, on, write } from "../lib/dom.js";
import { say, warn } from "../lib/messages.js";
import { attempt } from "../lib/tasks.js";
import { howToMove } from "../play/bringing.js";
import { chooseVariant, newGame, restart } from "../play/dealing.js";
import { game } from "../play/game.js";
import { showHouseRules } from "../play/house-rules.js";
import { showGuide } from "../play/how-to-play.js";
import { catchUp, redo, undo } from "../play/moves.js";
import { hasHouseRules } from "../play/variants.js";
import { showAccount } from "../ranked/account-dialog.js";
import { resign } from "../ranked/resign.js";
import { player } from "../saved/player.js";
import { changeSettings, settings } from "../saved/settings.js";
import { focusTable } from "./keyboard-cursor.js";
import { cancel } from "./selection.js";

const BUTTONS = {
  new: () => newGame("random"),
  daily: () => newGame("daily"),
  undo,
  redo,
  restart,
  hint: showHint,
  solution: toggleSolution,
  review: showReview,
  "win-review": showReview,
  resign: () => attempt(() => resign(game())).then(focusTable),
  "open-rules": showHouseRules,
  "open-account": showAccount,
  "open-leaderboards": showLeaderboard,
  "win-leaderboards": showLeaderboard,
  "open-tournaments": () => showTournaments(),
  "open-guide": showGuide,
  "full-screen": toggleFullScreen,
};

const SWITCHES = {
  auto(on) {
    say(`Auto-move is ${on ? "on" : "off"}.`);
    if (on && game()) catchUp();
  },
  tapToMove() {
    cancel();
    say(howToMove());
  },
  ranked: (on) => say(`From the next one on, your games are ${on ? "ranked" : "not ranked"}.`),
};

/** The game whose variant the menu was last set to. */
let shownId = null;

export function setUpControls(variants) {
  for (const [id, action] of Object.entries(BUTTONS)) on(id, "click", () => game() && action());
  for (const id of ["new", "daily", "offer", "win-new"]) on(id, "click", focusTable);
  // Before the button acts, so that a dialog that it opens keeps the focus.
  const closing = ({ target }) => target.closest("button:not(form *)") && closeMenu();
  byId("menu").addEventListener("click", closing, { capture: true });
  for (const [name, action] of Object.entries(SWITCHES)) {
    on(`switch-${name}`, "change", ({ target: { checked } }) => {
      changeSettings({ [name]: checked });
      action(checked);
    });
  }
  setUpDealing(variants);
  byId("full-screen").hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    write({ "full-screen": document.fullscreenElement ? "Exit full screen" : "Full screen" });
  });
}

export function showControls() {
  const { id, start } = game();
  const chosen = settings();
  for (const name of Object.keys(SWITCHES)) byId(`switch-${name}`).checked = chosen[name];
  byId("switch-ranked").parentElement.hidden = !player();
  if (shownId !== id) byId("variant").value = start.variant;
  shownId = id;
  const graded = !hasHouseRules(start);
  byId("difficulty").disabled = !graded;
  byId("difficulty").value = graded ? chosen.difficulty : "";
}

function setUpDealing(variants) {
  const options = variants.map(({ name, title }) => element("option", { value: name }, title));
  byId("variant").replaceChildren(...options);
  on("variant", "change", ({ target: { value: variant } }) => {
    changeSettings({ variant });
    backToTable();
    chooseVariant(variant);
  });
  on("difficulty", "change", ({ target }) => changeSettings({ difficulty: target.value }));
  on("deal-form", "submit", (event) => {
    event.preventDefault();
    newGame(byId("deal-number").value);
    byId("deal-form").reset();
    backToTable();
  });
}

function backToTable() {
  closeMenu();
  focusTable();
}

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(() => warn("The browser would not go to full screen."));
}

const closeMenu = () => byId("menu").togglePopover(false);

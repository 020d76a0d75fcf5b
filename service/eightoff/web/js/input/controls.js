// What each button, switch and field does.

import { showHint } from "../coach/hints.js";
import { showReview } from "../coach/review.js";
import { toggleSolution } from "../coach/solution.js";
import { showCalendar } from "../dailies/calendar-dialog.js";
import { showLeaderboard } from "../leaderboards/leaderboard-dialog.js";
import { showProfile } from "../leaderboards/profile-dialog.js";
import { showTournaments } from "../leaderboards/tournaments-dialog.js";
import { byId, element, on, write } from "../lib/dom.js";
import { say, warn } from "../lib/messages.js";
import { attempt } from "../lib/tasks.js";
import { howToMove } from "../play/bringing.js";
import { chooseVariant, newGame, restart, rulesInPlay } from "../play/dealing.js";
import { game } from "../play/game.js";
import { showHouseRules } from "../play/house-rules.js";
import { showGuide } from "../play/how-to-play.js";
import { backToGame } from "../play/links.js";
import { catchUp, redo, swapLines, undo } from "../play/moves.js";
import { hasHouseRules } from "../play/variants.js";
import { showSolution } from "../puzzles/judging.js";
import { playPuzzle } from "../puzzles/opening.js";
import { showRaces } from "../races/races-dialog.js";
import { showAccount } from "../ranked/account-dialog.js";
import { resign } from "../ranked/resign.js";
import { player } from "../saved/player.js";
import { changeSettings, settings } from "../saved/settings.js";
import { focusTable } from "./keyboard-cursor.js";
import { cancel } from "./selection.js";

const BUTTONS = {
  new: () => newGame("random", chosenRules()),
  daily: () => newGame("daily", chosenRules()),
  "other-line": swapLines,
  "open-calendar": showCalendar,
  puzzles: () => playPuzzle("next"),
  "daily-puzzle": () => playPuzzle("daily"),
  "next-puzzle": () => playPuzzle("next"),
  "give-up": showSolution,
  "leave-puzzle": backToGame,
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
  "races-sign-up": showAccount,
  "tournament-sign-up": showAccount,
  "open-profile": () => showProfile(player()),
  "open-races": showRaces,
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
  const toTable = ["new", "daily", "offer", "win-new", "win-again", "other-line"];
  for (const id of toTable) on(id, "click", focusTable);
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
  byId("switch-ranked").parentElement.hidden = byId("open-profile").hidden = !player();
  if (shownId !== id) byId("variant").value = start.variant;
  shownId = id;
  const graded = !hasHouseRules(start);
  byId("difficulty").disabled = !graded;
  byId("difficulty").value = graded ? chosen.difficulty : "";
}

function setUpDealing(variants) {
  const options = variants.map(({ name, title }) => element("option", { value: name }, title));
  byId("variant").replaceChildren(...options);
  const play = () => {
    const variant = byId("variant").value;
    changeSettings({ variant });
    backToTable();
    chooseVariant(variant);
  };
  // A closed list changes at each arrow key, which must not deal a game at each step.
  let stepping = false;
  for (const type of ["keyup", "pointerdown"]) on("variant", type, () => (stepping = false));
  on("variant", "keydown", (event) => {
    stepping = event.key !== "Enter";
    if (stepping || chosenRules().variant === rulesInPlay().variant) return;
    event.preventDefault();
    play();
  });
  on("variant", "change", ({ target }) =>
    stepping ? say(`Press Enter to play ${target.selectedOptions[0].text}.`) : play(),
  );
  const section = byId("variant").closest("section");
  section.addEventListener("focusout", ({ relatedTarget }) => {
    if (!section.contains(relatedTarget)) shownId = null;
  });
  on("difficulty", "change", ({ target }) => changeSettings({ difficulty: target.value }));
  on("deal-form", "submit", (event) => {
    event.preventDefault();
    newGame(byId("deal-number").value, chosenRules());
    byId("deal-form").reset();
    backToTable();
  });
}

/** The keyboard may have chosen a variant that is not on the table yet. */
function chosenRules() {
  const variant = byId("variant").value;
  return game() && variant !== game().start.variant ? { variant } : rulesInPlay();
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

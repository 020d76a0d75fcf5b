// The page starts here. To see how a client uses the API, read api.js and then play/positions.js.
//
// A saved game owns all of a game's state. Input changes it, in this tab or another, and at each
// change the page settles what it can with the server and is drawn again. It knows no rules.
//
//   saved/         what the browser keeps: games, help, the player, settings
//   input/         what a tap, a drag, a key or a button means
//   play/          the game on the table: dealing, moving, timing, and its address
//   table/         drawing that game
//   coach/         hints, solutions and reviews
//   puzzles/       a puzzle, which is a saved game whose moves the server judges
//   dailies/       the calendar, and sharing a win
//   study/         stepping through a review or a replay
//   ranked/        signing in, and ranked games
//   leaderboards/  standings, players and tournaments
//   races/         making a race, and watching it
//   lib/           helpers that know nothing of games

import { setUpCalendar } from "./dailies/calendar-dialog.js";
import { setUpSharing } from "./dailies/sharing.js";
import { setUpControls, showControls } from "./input/controls.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { setUpLeaderboard } from "./leaderboards/leaderboard-dialog.js";
import { setUpProfile } from "./leaderboards/profile-dialog.js";
import { setUpTournaments, tournamentInView } from "./leaderboards/tournaments-dialog.js";
import { onChange } from "./lib/changes.js";
import { attempt } from "./lib/tasks.js";
import { tick } from "./play/clock.js";
import { comment } from "./play/commentary.js";
import { game, wakeWaiters } from "./play/game.js";
import { setUpHouseRules } from "./play/house-rules.js";
import { followAddress } from "./play/links.js";
import { onSettled, settle } from "./play/settling.js";
import { updateAddress } from "./play/url.js";
import { loadVariants } from "./play/variants.js";
import { showGoal } from "./puzzles/goal.js";
import { judgeTry } from "./puzzles/judging.js";
import { keepTryOwn } from "./puzzles/opening.js";
import { WATCH_MS, showRivals, watchRivals } from "./races/entrants.js";
import { setUpRaces } from "./races/races-dialog.js";
import { setUpAccount } from "./ranked/account-dialog.js";
import { hideToken } from "./ranked/handover.js";
import { saveAtOnce, saveMoves } from "./ranked/held-moves.js";
import { askAboutHelp, compareWithServer, lookAgain } from "./ranked/other-devices.js";
import { sendWins } from "./ranked/submit-win.js";
import { handOver, takeOver } from "./saved/games.js";
import { migrate } from "./saved/migration.js";
import { drawViewer, setUpViewer, viewed } from "./study/viewer.js";
import { drawTable } from "./table/draw.js";
import { showRecentGames } from "./table/recent-games.js";
import { showStatus } from "./table/status-bar.js";
import { setUpWinPanel, showWin } from "./table/win-panel.js";

const TICK_MS = 500;
const LOOK_AGAIN_MS = 15_000;

function update() {
  settle();
  sendWins();
  saveMoves();
  if (!game()) return;
  keepTryOwn();
  askAboutHelp();
  judgeTry();
  drawTable();
  drawViewer();
  showGoal();
  showRivals();
  keepTime();
  showWin();
  showControls();
  showRecentGames();
  updateAddress(game(), tournamentInView());
  wakeWaiters();
}

function keepTime() {
  tick(viewed() ? null : game());
  if (game()) showStatus();
}

function comeBack() {
  takeOver();
  compareWithServer();
}

// Before anything is awaited, so that a token never lingers where it can be copied.
hideToken();
addEventListener("popstate", hideToken);

attempt(async () => {
  setUpControls(await loadVariants());
  setUpHouseRules();
  setUpWinPanel();
  setUpViewer();
  setUpAccount();
  setUpLeaderboard();
  setUpProfile();
  setUpTournaments();
  setUpRaces();
  setUpCalendar();
  setUpSharing();
  listenToPointer();
  listenToKeyboard();

  migrate();
  onSettled(comment);
  onChange(update);
  setInterval(keepTime, TICK_MS);
  setInterval(lookAgain, LOOK_AGAIN_MS);
  setInterval(watchRivals, WATCH_MS);
  document.addEventListener("visibilitychange", () => {
    keepTime();
    if (document.hidden) saveAtOnce();
    else comeBack();
  });
  addEventListener("focus", comeBack);
  addEventListener("online", comeBack);
  addEventListener("pagehide", handOver);
  addEventListener("popstate", followAddress);
  comeBack();
  await followAddress();
});

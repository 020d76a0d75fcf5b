// The page starts here. To see how a client uses the API, read api.js and then game.js.
//
// Input (pointer.js, keyboard.js, controls.js) puts tasks on one queue. A task asks the server, the
// reply becomes `game.state`, and the listeners below show it. The page knows no rules.

import { writeAddress } from "./address.js";
import { setUpBoards } from "./boards.js";
import { startClock } from "./clock.js";
import { listVariants, setUpControls } from "./controls.js";
import { keepingCursor } from "./cursor.js";
import { followLink } from "./dealing.js";
import { game, loadVariants, onChange } from "./game.js";
import { listenToKeyboard } from "./keyboard.js";
import { setUpPlayer } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { enqueue } from "./queue.js";
import { sendWin, settleRanked } from "./scores.js";
import { showStatus } from "./status.js";
import { showPosition } from "./table.js";
import { showWin } from "./win.js";

startClock();
onChange((change) => keepingCursor(() => showPosition(game.state, change)));
onChange(settleRanked);
onChange(showStatus);
onChange(showWin);
onChange(() => writeAddress(game.start, game.state.history));

setUpControls();
setUpPlayer();
setUpBoards();
listenToPointer();
listenToKeyboard();
addEventListener("hashchange", ({ newURL }) => enqueue(() => followLink(newURL)));

enqueue(async () => {
  const variants = await loadVariants();
  listVariants(variants);
  for (const { name } of variants) sendWin(name);
  await followLink(location.href);
});

// Watching a win from a leaderboard.

import * as api from "../api.js";
import { nameOf } from "../leaderboards/names.js";
import { attemptIn } from "../lib/dialogs.js";
import { button, element } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { cardName, count, exactDuration } from "../lib/words.js";
import { game } from "../play/game.js";
import { asMeant, pilesOf, wayTo } from "../play/picture.js";
import { writeAddress } from "../play/url.js";
import { gameName } from "../play/variants.js";
import { helpToken, replayAllowed, spoilerAllowed } from "../ranked/confirm-help.js";
import { isOwnGameId } from "../ranked/other-devices.js";
import { noteHelp } from "../saved/help.js";
import { player } from "../saved/player.js";
import { openViewer } from "./viewer.js";

export function watchButton(dialog, scoreId, label, text = "Watch") {
  const watch = () => attemptIn(dialog, () => showReplay(scoreId));
  return button(text, watch, { class: "link", "aria-label": `Watch ${label}` });
}

/** With `push`, the browser's Back button returns to the game on the table. */
export async function showReplay(id, how = "push") {
  const score = await readScore(id);
  if (!score) return;
  const { variant, deal, date, history: line, moves, time_ms } = score;
  const start = { variant, deal };
  history[`${how}State`](null, "", `#score=${score.id}`);
  const result = count(moves, "move") + (time_ms === null ? "" : ` and ${exactDuration(time_ms)}`);
  say(`A replay of ${gameName({ start, date })}. Your own game is kept.`);
  openViewer({
    label: "Replay",
    start,
    date,
    line,
    position: 0,
    ms: time_ms ?? 0,
    extras: [element("p", {}, ...nameOf(score.player), ` won in ${result}.`)],
    explain: (index, position) => explain(line, index, position),
    onLeave() {
      writeAddress(game());
      say(`Back at your own game: ${gameName(game())}.`);
    },
  });
}

/** Null if the player would rather not see it. With their token, reading it is help at once. */
async function readScore(id) {
  const token = player()?.token;
  if (isOwnGameId(id)) return api.score(id, token);
  let score = await api.score(id).catch((problem) => {
    if (problem.status !== 404 || !token) throw problem;
  });
  // A race's wins are shown only to those who are in it.
  const inRace = !score;
  if (inRace && !(await spoilerAllowed("You may not have played this deal."))) return null;
  score ??= await api.score(id, token);
  if (!score.history) {
    throw new api.Problem(403, { detail: "Its moves are hidden until its tournament ends." });
  }
  if (score.player.id === player()?.id) return score;
  const start = { variant: score.variant, deal: score.deal };
  if (!inRace && !(await replayAllowed({ start, date: score.date }))) return null;
  if (!inRace && token) await api.score(id, helpToken(start));
  noteHelp(start);
  return score;
}

function explain(line, index, position) {
  if (index === line.length) return { text: "All the cards are home." };
  return explainMove(line[index], position, `Move ${index + 1} of ${line.length}`);
}

/** For the viewer: the move that is about to be made in a position, after the words `lead`. */
export function explainMove(notation, position, lead) {
  const move = position?.board && asMeant(pilesOf(position.board), notation);
  if (!move) return { text: `${lead}.` };
  const { cards, to } = move;
  return { text: `${lead}: the ${cardName(cards[0])} goes ${wayTo(to)}.`, played: cards };
}

// The first release kept notes on each deal (`games`), and for each variant a ticket (`tickets`)
// and a win to send (`unsent`). They become saved games. Its other keys are still in use.

import { recall, remember, survivesReload } from "../lib/storage.js";
import { changeGame, createGame, gamesOf, isAuto, savedGames, startsWith } from "./games.js";
import { hadHelp } from "./help.js";
import { adopt, player } from "./player.js";

const CARDS = 52;

export function migrate() {
  adopt();
  const notes = Object.entries(recall("games", {}));
  for (const [order, [key, note]] of notes.entries()) {
    keepNote(startOf(key), note, Date.now() - notes.length + order);
  }
  for (const [variant, open] of Object.entries(recall("tickets", {}))) {
    if (!open) continue;
    const { deal, ...ticket } = open;
    keepTicket({ variant, deal }, { ...ticket, outcome: "open" }, { won: null });
  }
  for (const win of Object.values(recall("unsent", {})).filter(Boolean)) {
    const { variant, deal, ticket, history: line } = win;
    const start = { variant, deal };
    const won = { ms: gamesOf(start)[0]?.won?.ms ?? 0, helped: false };
    keepTicket(start, { ticket, outcome: "sending" }, { line, position: line.length, won });
  }
  if (savedGames().every(({ id }) => survivesReload(`game:${id}`))) {
    for (const key of ["games", "tickets", "unsent"]) remember(key, null);
  }
}

function startOf(key) {
  const [, variant, rest] = key.match(/^(\S+) (.*)$/s);
  return /^\d+$/.test(rest) ? { variant, deal: Number(rest) } : { variant, board: rest };
}

function keepNote(start, { line, position, elapsed, date }, seenAt) {
  // They are left in place while the games that they became cannot be stored.
  if (gamesOf(start).some((game) => startsWith(game.line, line))) return;
  const allHome = line.filter((move) => move.includes("h")).length === CARDS;
  const won = allHome ? { ms: elapsed, helped: hadHelp(start) } : null;
  createGame({ start, date, won, line, position, begun: !line.every(isAuto), seenAt }, elapsed);
}

function keepTicket(start, ticket, changes) {
  const games = gamesOf(start);
  if (games.some(({ ranked }) => ranked?.ticket === ticket.ticket)) return;
  const isIt = ({ ranked, line }) => !ranked && startsWith(line, changes.line ?? []);
  const game = games.find(isIt) ?? createGame({ start });
  changeGame(game, { ...changes, ranked: { ...ticket, player: player()?.id } });
}

// The service's routes. This module needs nothing else in the page, so it can be copied alone.

const ROOT = new URL(".", document.baseURI);
const FOLLOWING = "players/me/following";
const QUICK_SECONDS = 10;
const SLOW_SECONDS = 45;
/** The Date header has whole seconds, so a smaller difference between clocks cannot be seen. */
const LEAST_SKEW_MS = 3000;

let skew = 0;

/** A refusal or a failure. `message` is for a player to read; `status` is 0 without a reply. */
export class Problem extends Error {
  constructor(status, body, retryAfter = null) {
    // Here `detail` starts with the field's name, which means nothing to a player.
    const byField = body.code === "bad_field" && Object.values(body.errors).flat().join(" ");
    super(byField || body.detail || `The server answered with error ${status}.`);
    Object.assign(this, { status, body, retryAfter });
  }

  /** Whether the very same request may work later. Without a `code`, it was a proxy that spoke. */
  get passing() {
    return !this.body.code || this.status === 429 || this.status >= 500;
  }
}

// Games go by POST, since a long history would not fit in a request line.
export const variants = () => call("GET", "variants");
export const deal = (fields) => call("POST", "deal", fields);
export const position = (fields) => call("POST", "deal", fields, { seconds: QUICK_SECONDS });
export const move = (fields) => call("POST", "move", fields, { seconds: QUICK_SECONDS });
// With a player's token, these count as help on the deal.
export const hint = (fields, token) => call("POST", "hint", fields, { token });
export const solve = (fields, token) => call("POST", "solve", fields, { token });
export const review = (fields, token) => call("POST", "review", fields, { token });

export const signUp = (name) => call("POST", "players", { name });
export const me = ({ token }) => call("GET", "players/me", {}, { token });
export const rename = ({ id, token }, name) => call("PATCH", `players/${id}`, { name }, { token });
export const erase = ({ id, token }) => call("DELETE", `players/${id}`, {}, { token });
export const records = (id, variant) => call("GET", `players/${id}`, { variant });
export const games = (id, fields, token) => call("GET", `players/${id}/games`, fields, { token });
export const dailies = (fields, token) => call("GET", "players/me/dailies", fields, { token });
export const help = ({ token }, start) => call("GET", "players/me/help", start, { token });
export const following = ({ token }) => call("GET", FOLLOWING, {}, { token });
export const setFollowing = ({ token }, id, on) =>
  call(on ? "PUT" : "DELETE", `${FOLLOWING}/${id}`, {}, { token });

export const openGame = ({ token }, fields) => call("POST", "games", fields, { token });
export const heldGame = ({ token }, id) =>
  call("GET", `games/${id}`, {}, { token, seconds: QUICK_SECONDS });
export const saveGame = ({ token }, id, fields) =>
  call("PUT", `games/${id}`, fields, { token, seconds: QUICK_SECONDS, keepalive: document.hidden });
export const resign = ({ token }, fields) => call("POST", "games/resign", fields, { token });
/** The score has `created`, which is false if the game had been scored before. */
export const submitScore = ({ token }, fields) =>
  call("POST", "scores", fields, { token, sayIfCreated: true });
export const score = (id, token) => call("GET", `scores/${encodeURIComponent(id)}`, {}, { token });
export const leaderboard = (fields, token) => call("GET", "leaderboard", fields, { token });
export const stats = (fields) => call("GET", "stats", fields);
export const tournaments = (fields, token) => call("GET", "tournaments", fields, { token });
export const tournament = (id, token) =>
  call("GET", `tournaments/${encodeURIComponent(id)}`, {}, { token });
export const makeRace = ({ token }, fields) =>
  call("POST", "tournaments", { ...fields, private: true }, { token });

/** `which` is an id, `daily`, `random` or `next`. */
export const puzzle = (which, fields, token) =>
  call("GET", `puzzles/${encodeURIComponent(which)}`, fields, { token });
export const tryPuzzle = (id, fields, token) =>
  call("POST", `puzzles/${encodeURIComponent(id)}/moves`, fields, { token });

/** One of the server's instants, by this device's clock, which may be wrong. */
export const localTime = (instant) => Date.parse(instant) + skew;

/** The time now, by the server's clock. */
export const serverTime = () => Date.now() - skew;

/** The date in UTC, by which a leaderboard's days, weeks and months go. */
export const today = () => new Date(serverTime()).toISOString().slice(0, 10);

/** The date where the player is, by which their dailies go. */
export const ownDate = () =>
  new Date(serverTime() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

async function call(method, path, fields = {}, how = {}) {
  const { token, seconds = SLOW_SECONDS, keepalive, sayIfCreated } = how;
  const url = new URL(path, ROOT);
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const options = { method, headers, keepalive, signal: AbortSignal.timeout(seconds * 1000) };
  if (["GET", "DELETE"].includes(method)) {
    url.search = new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null));
  } else {
    headers["Content-Type"] = "application/json";
    options.body = JSON.stringify(fields);
  }
  let reply;
  try {
    reply = await fetch(url, options);
    // A reply to a GET may come from a cache, with an old date.
    if (reply.ok && method === "POST") compareClocks(reply.headers.get("Date"));
    if (reply.ok && sayIfCreated) return { ...(await reply.json()), created: reply.status === 201 };
    if (reply.ok) return reply.status === 204 ? null : await reply.json();
  } catch {
    throw new Problem(0, { detail: "The server cannot be reached." });
  }
  // A proxy's error page is not JSON.
  const body = await reply.json().catch(() => null);
  throw new Problem(reply.status, body ?? {}, Number(reply.headers.get("Retry-After")) || null);
}

function compareClocks(date) {
  const difference = Date.now() - Date.parse(date);
  skew = Math.abs(difference) > LEAST_SKEW_MS ? difference : 0;
}

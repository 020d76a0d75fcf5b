// The service's routes. This module needs nothing else in the page, so it can be copied alone.

const ROOT = new URL(".", document.baseURI);
const TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_SECONDS = 15;

/** A refusal or a failure. `message` is for a player to read; `status` is 0 without a reply. */
export class Problem extends Error {
  constructor(status, body, retryAfter = null) {
    super(body.detail ?? `The server answered with error ${status}.`);
    Object.assign(this, { status, body, retryAfter });
  }

  /** Whether the very same request may work later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

// Games go by POST, since a long history would not fit in a request line.
export const variants = () => call("GET", "variants");
export const deal = (fields) => call("POST", "deal", fields);
export const move = (fields) => call("POST", "move", fields);
export const hint = (fields) => call("POST", "hint", fields);
export const solve = (fields) => call("POST", "solve", fields);
export const review = (fields) => call("POST", "review", fields);
export const signUp = (name) => call("POST", "players", { name });
export const rename = ({ id, token }, name) => call("PATCH", `players/${id}`, { name }, token);
export const records = ({ id }, variant) => call("GET", `players/${id}`, { variant });
export const openGame = ({ token }, fields) => call("POST", "games", fields, token);
export const submitScore = ({ token }, fields) => call("POST", "scores", fields, token);
export const leaderboard = (fields) => call("GET", "leaderboard", fields);

/** Repeat a request until it is answered or refused. `onPause(problem, seconds)` hears of waits. */
export async function insist(request, onPause) {
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (problem) {
      if (!problem.passing) throw problem;
      const backOff = Math.min(2 ** failures, LONGEST_PAUSE_SECONDS);
      const seconds = Math.max(problem.retryAfter ?? 0, backOff);
      onPause(problem, seconds);
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

async function call(method, path, fields = {}, token = null) {
  const url = new URL(path, ROOT);
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const options = { method, headers, signal: AbortSignal.timeout(TIMEOUT_MS) };
  if (method === "GET") {
    url.search = new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null));
  } else {
    headers["Content-Type"] = "application/json";
    options.body = JSON.stringify(fields);
  }
  let reply;
  try {
    reply = await fetch(url, options);
    if (reply.ok) return await reply.json();
  } catch {
    throw new Problem(0, { detail: "The server cannot be reached." });
  }
  // A proxy's error page is not JSON.
  const body = await reply.json().catch(() => ({}));
  throw new Problem(reply.status, body, Number(reply.headers.get("Retry-After")) || null);
}

// Trying a request again, after a failure that may pass.

import { say, warn } from "./messages.js";
import { count, sentences } from "./words.js";

// Asking a server that cannot be reached costs it nothing.
const LONGEST_PAUSE_SECONDS = { unreachable: 2, failing: 15 };

let outage = false;

/** Only the first request to get through says so, or the next would cover what it brought. */
export function sayServerIsBack() {
  if (outage) say("The server is back.");
  outage = false;
}

/** Say what went wrong and wait: as long as the server asked, or else until the network is back. */
export function pauseAfter(problem, failures, assurance = "", tell = warn) {
  outage = true;
  const longest = LONGEST_PAUSE_SECONDS[problem.status ? "failing" : "unreachable"];
  const seconds = Math.max(problem.retryAfter ?? 0, Math.min(2 ** failures, longest));
  const when = problem.status ? `Trying again in ${count(seconds, "second")}.` : "Still trying…";
  // The same words every two seconds would drown a screen reader.
  if (problem.status || !failures) tell(sentences(problem.message, assurance, when));
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(seconds * 1000);
    setTimeout(resolve, seconds * 1000);
    if (!problem.retryAfter) addEventListener("online", resolve, { signal });
  });
}

/** Repeat a request until it is answered or refused, or `signal` says that it is not wanted. */
export async function insist(request, { signal, assurance, tell } = {}) {
  for (let failures = 0; ; failures++) {
    try {
      const answer = await request().finally(() => signal?.throwIfAborted());
      if (failures) sayServerIsBack();
      return answer;
    } catch (problem) {
      if (!problem.passing) throw problem;
      await pauseAfter(problem, failures, assurance, tell);
      signal?.throwIfAborted();
    }
  }
}

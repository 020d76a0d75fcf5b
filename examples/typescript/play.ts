// Plays a deal through a client that is typed from openapi.yaml. With the service running:
//
//   npm ci && npm run build && node dist/play.js http://localhost:8000

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type State = Omit<components["schemas"]["MoveState"], "played">;
type Problem = components["schemas"]["Problem"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://localhost:8000" });

async function body<T>(call: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

/** All that the server needs to know of a game. */
const game = ({ variant, rules, deal, history }: State) => ({ variant, ...rules, deal, history });

let state: State = await body(api.POST("/deal", { body: { deal: 2026 } }));
while (state.status === "playing") {
  const { move } = await body(api.POST("/hint", { body: game(state) }));
  if (!move) break;
  state = await body(api.POST("/move", { body: { ...game(state), move: move.move, auto: true } }));
}
console.log(`${state.status} in ${state.move_count} moves`);

const games = [game(state), { deal: 1, history: "8e 1h" }];
const checked = await body(api.POST("/verify", { body: { games } }));
for (const result of checked.results ?? []) console.log(result.error?.detail ?? "Verified.");

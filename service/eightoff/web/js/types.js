// The shapes that the typed modules share. It has no code, and no browser loads it.

/**
 * @typedef {{id: string, name: string}} Named
 * @typedef {Named & {token: string}} Player
 * @typedef {{variant: string, deal?: number, board?: string | object}} Start
 * @typedef {{move: string, cards: string[], from: string, to: string}} LegalMove
 * @typedef {Map<string, string[]>} Piles Each pile's cards, by the pile's name.
 */

/**
 * A ranked game's part of a saved game, as ranked/standing.js describes it.
 * @typedef {object} Ranked
 * @property {string} player
 * @property {string} outcome
 * @property {string} [id]
 * @property {number} [revision]
 * @property {string[]} [agreed]
 * @property {boolean} [contested]
 * @property {string} [tournament]
 * @property {number} [round]
 */

/**
 * A saved game, as saved/games.js describes it.
 * @typedef {object} Saved
 * @property {string} id
 * @property {Start} start
 * @property {string | null} date
 * @property {string[]} line
 * @property {number} position
 * @property {{move?: unknown}[]} pending
 * @property {string[][]} abandoned
 * @property {boolean} begun
 * @property {{ms: number, helped: boolean} | null} won
 * @property {Ranked | null} ranked
 * @property {Puzzle | null} [puzzle]
 * @property {string | null} tab
 */

/**
 * A puzzle's part of a saved game.
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} text the task
 * @property {number | null} rating
 * @property {string} [date] if it is the day's
 * @property {number} max_moves
 * @property {number} from how many moves of the line lead up to it
 * @property {string} [player] whose try it is, unless a visitor's
 * @property {Verdict} [verdict] the latest
 * @property {string[]} [solution] once a try has ended
 * @property {{before: number, after: number}} [change] to the player's rating
 */

/**
 * What the server made of a try, whose history was `of`.
 * @typedef {{of: string, status: string, text: string, trapped?: string[]}} Verdict
 */

/**
 * A player's game of one round of a race.
 * @typedef {{player: Named, round: number, outcome: string, home: number, moves: number}} Entrant
 */

/**
 * A ranked game as the server holds it.
 * @typedef {object} Held
 * @property {string} id
 * @property {string} outcome
 * @property {number} revision
 * @property {string[]} history
 * @property {boolean} assisted
 */

export {};

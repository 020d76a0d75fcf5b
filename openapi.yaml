openapi: 3.1.0
info:
  description: 'Eight Off, Baker''s Game, Seahaven Towers and FreeCell, with a perfect-play solver and
    verified

    leaderboards. Send a deal number and the moves so far; get back the board and the legal moves.


    A card is rank then suit (`AS`, `TD`). A move is source then destination: columns are `1` to `10`,

    cells are `a b c d e f g k`, and `h` is home (`3a`, `a3`, `5h`). A run into an empty column carries

    its length in hexadecimal (`26v2`), and `*` marks an auto-move (`5h*`).


    **From sign-up to score.** The examples of these calls are all of deal 1, so each can be run as it

    stands.


    1. `POST /players` signs you up. Copy the reply''s `token` into **Authorize**, under `player`.

    2. `POST /games` opens a ranked game and starts its clock. Keep the reply''s `ticket`.

    3. `POST /move` plays a move. Send each reply''s `history` back with the next, until it is `won`.

    4. `POST /scores` takes your `ticket` and that history. Its example already has a winning one.

    5. `GET /leaderboard` shows your rank.

    '
  license: {name: MIT, identifier: MIT}
  title: Eight Off
  version: 2.0.0
servers:
- {url: .}
tags:
- {name: game, description: 'Deal and play. No game is held on the server: deal plus history is all.'}
- {name: solver, description: 'Hints and perfect play. The same request always gets the same answer. With
    a player''s token, it counts as help on the deal, and any win of it that they submit later is `assisted`.'}
- {name: puzzles, description: Short tasks that the solver has proved. Only ratings need the database.}
- {name: verify, description: 'Check finished games, such as a bot''s.'}
- {name: players, description: 'Accounts for people and bots, and their records. With a player''s token,
    `me` stands for that player wherever an id goes.'}
- {name: leaderboard, description: 'Ranked games, verified scores, and the boards that they make.'}
- {name: tournaments, description: 'The same deals for everyone, with limited attempts, until a set time.'}
- {name: service, description: The state of the service itself.}
paths:
  /variants:
    get:
      operationId: list_variants
      summary: List the variants and their rules
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VariantList'}
              example:
                variants:
                - {name: eight-off, title: Eight Off, columns: 8, dealt_cells: 4, cells: 8, builds_by: suit,
                  empty_column: king, run_limit: c + 1}
                - {name: eight-off-any, title: Eight Off (any card), columns: 8, dealt_cells: 4, cells: 8,
                  builds_by: suit, empty_column: any, run_limit: (c + 1) * 2^e}
                - {name: eight-off-alternating, title: Eight Off (alternating), columns: 8, dealt_cells: 4,
                  cells: 8, builds_by: alternating_color, empty_column: king, run_limit: c + 1}
                - {name: eight-off-doubling, title: Eight Off (doubling), columns: 8, dealt_cells: 4,
                  cells: 8, builds_by: suit, empty_column: king, run_limit: (c + 1) * 2^e}
                - {name: bakers-game, title: Baker's Game, columns: 8, dealt_cells: 0, cells: 4, builds_by: suit,
                  empty_column: any, run_limit: (c + 1) * 2^e}
                - {name: seahaven, title: Seahaven Towers, columns: 10, dealt_cells: 2, cells: 4, builds_by: suit,
                  empty_column: king, run_limit: c + 1}
                - {name: freecell, title: FreeCell, columns: 8, dealt_cells: 0, cells: 4, builds_by: alternating_color,
                  empty_column: any, run_limit: (c + 1) * 2^e}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [game]
  /deal:
    get:
      operationId: get_deal
      summary: Start, resume or rewind a game
      description: Undo, redo, restart and resume are all this call with a slice of the history. `random`
        and `daily` draw only deals that can be won. Under house rules there is no daily, and the solver
        searches for a random deal.
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: deal
        in: query
        required: false
        description: A number, `random` (the default) or `daily`.
        schema:
          anyOf:
          - {type: integer, minimum: 1, maximum: 8589934591}
          - type: string
            enum: [random, daily]
        example: 2026
      - name: board
        in: query
        required: false
        description: 'Instead of `deal`: a starting position, as JSON or board text.'
        schema: {type: string}
      - name: history
        in: query
        required: false
        description: The moves so far, auto-moves included.
        schema: {type: string}
      - name: notation
        in: query
        required: false
        description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
          reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal.'
        schema:
          default: standard
          type: string
          enum: [standard, catalog, pysol]
      - name: cells
        in: query
        required: false
        description: 'A house rule: how many cells there are. No fewer than the deal fills.'
        schema: {type: integer, minimum: 0, maximum: 8}
      - name: builds_by
        in: query
        required: false
        description: 'A house rule: how columns build down.'
        schema:
          type: string
          enum: [suit, alternating_color]
      - name: empty_column
        in: query
        required: false
        description: 'A house rule: what may fill an empty column. With `any`, spare columns double the
          run.'
        schema:
          type: string
          enum: [king, any]
      - name: date
        in: query
        required: false
        description: The daily's date; today in UTC by default, and tomorrow at the latest.
        schema: {type: string, format: date}
      - name: difficulty
        in: query
        required: false
        description: The grade to draw a random deal from.
        schema:
          type: string
          enum: [easy, medium, hard, expert]
      - name: auto
        in: query
        required: false
        description: Make any auto-moves that are due.
        schema: {default: false, type: boolean}
      - name: preview
        in: query
        required: false
        description: Add what each legal move would lead to, with or without its auto-moves.
        schema:
          type: string
          enum: [with_auto, without_auto]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DealState'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 2026
                board:
                  columns:
                  - [KH, QH, AS, 5S, 2H, JH]
                  - [8C, 6H, 6S, 9S, KC, 2D]
                  - [3D, 4S, AH, 9H, TC, TH]
                  - [8D, QD, 9D, 7H, TS, 5C]
                  - [2S, AC, 6D, 7S, 8S, 5D]
                  - [KS, 8H, AD, 4C, 7C, 7D]
                  - [3S, 9C, 4D, 5H, JS, 3H]
                  - [KD, 6C, JD, TD, QS, 4H]
                  cells: [3C, 2C, QC, JC, null, null, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: []
                move_count: 0
                undo_to: null
                status: playing
                max_run: 5
                legal_moves:
                - move: 1e
                  cards: [JH]
                  from: '1'
                  to: e
                - move: 2e
                  cards: [2D]
                  from: '2'
                  to: e
                - move: '31'
                  cards: [TH]
                  from: '3'
                  to: '1'
                - move: 3e
                  cards: [TH]
                  from: '3'
                  to: e
                - move: 4e
                  cards: [5C]
                  from: '4'
                  to: e
                - move: 5e
                  cards: [5D]
                  from: '5'
                  to: e
                - move: 6e
                  cards: [7D]
                  from: '6'
                  to: e
                - move: '78'
                  cards: [3H]
                  from: '7'
                  to: '8'
                - move: 7e
                  cards: [3H]
                  from: '7'
                  to: e
                - move: 8e
                  cards: [4H]
                  from: '8'
                  to: e
                winnable: true
                par: 72
                difficulty: hard
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [game]
    post:
      operationId: deal
      summary: Start, resume or rewind a game
      description: Undo, redo, restart and resume are all this call with a slice of the history. `random`
        and `daily` draw only deals that can be won. Under house rules there is no daily, and the solver
        searches for a random deal.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DealRequest'}
            example: {deal: 2026}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DealState'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 2026
                board:
                  columns:
                  - [KH, QH, AS, 5S, 2H, JH]
                  - [8C, 6H, 6S, 9S, KC, 2D]
                  - [3D, 4S, AH, 9H, TC, TH]
                  - [8D, QD, 9D, 7H, TS, 5C]
                  - [2S, AC, 6D, 7S, 8S, 5D]
                  - [KS, 8H, AD, 4C, 7C, 7D]
                  - [3S, 9C, 4D, 5H, JS, 3H]
                  - [KD, 6C, JD, TD, QS, 4H]
                  cells: [3C, 2C, QC, JC, null, null, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: []
                move_count: 0
                undo_to: null
                status: playing
                max_run: 5
                legal_moves:
                - move: 1e
                  cards: [JH]
                  from: '1'
                  to: e
                - move: 2e
                  cards: [2D]
                  from: '2'
                  to: e
                - move: '31'
                  cards: [TH]
                  from: '3'
                  to: '1'
                - move: 3e
                  cards: [TH]
                  from: '3'
                  to: e
                - move: 4e
                  cards: [5C]
                  from: '4'
                  to: e
                - move: 5e
                  cards: [5D]
                  from: '5'
                  to: e
                - move: 6e
                  cards: [7D]
                  from: '6'
                  to: e
                - move: '78'
                  cards: [3H]
                  from: '7'
                  to: '8'
                - move: 7e
                  cards: [3H]
                  from: '7'
                  to: e
                - move: 8e
                  cards: [4H]
                  from: '8'
                  to: e
                winnable: true
                par: 72
                difficulty: hard
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [game]
  /move:
    post:
      operationId: play_move
      summary: Make a move
      description: A refused move is a 422 whose `reason` names the rule and whose `detail` a player can
        read.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MoveRequest'}
            example:
              deal: 1
              history: [8e]
              move: 1f
              auto: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveState'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 1
                board:
                  columns:
                  - [JD, KD, 2S, 4C, 3S]
                  - [2D, KC, KS, 5C, TD, 8S]
                  - [9H, 9S, 9D, TS, 4S, 8D]
                  - [JC, 5S, QD, QH, TH, QS]
                  - [5D, AD, JS, 4H, 8H, 6C]
                  - [7H, QC, AS, AC, 2C, 3D]
                  - [7C, KH, AH, 4D, JH, 8C]
                  - [5H, 3H, 3C, 7S, 7D]
                  cells: [6S, 9C, 2H, 6H, TC, 6D, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: [8e, 1f]
                move_count: 2
                undo_to: 1
                status: playing
                max_run: 3
                legal_moves:
                - move: 1g
                  cards: [3S]
                  from: '1'
                  to: g
                - move: 2g
                  cards: [8S]
                  from: '2'
                  to: g
                - move: 3g
                  cards: [8D]
                  from: '3'
                  to: g
                - move: 4g
                  cards: [QS]
                  from: '4'
                  to: g
                - move: 5g
                  cards: [6C]
                  from: '5'
                  to: g
                - move: 6g
                  cards: [3D]
                  from: '6'
                  to: g
                - move: 7g
                  cards: [8C]
                  from: '7'
                  to: g
                - move: '83'
                  cards: [7D]
                  from: '8'
                  to: '3'
                - move: 8g
                  cards: [7D]
                  from: '8'
                  to: g
                - move: f8
                  cards: [6D]
                  from: f
                  to: '8'
                played:
                - move: 1f
                  cards: [6D]
                  from: '1'
                  to: f
                  text: Move the 6 of diamonds from column 1 to cell f.
                  auto: false
                  steps: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [game]
  /hint:
    get:
      operationId: get_hint
      summary: Suggest the next move, and say what it is for
      description: From a winnable position, following hints always wins. In a lost one, `why_lost` says
        what was proved, and `rewind_to` how far to undo.
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: deal
        in: query
        required: false
        description: The deal's number, as in Microsoft FreeCell.
        schema: {type: integer, minimum: 1, maximum: 8589934591}
        example: 2026
      - name: board
        in: query
        required: false
        description: 'Instead of `deal`: a starting position, as JSON or board text.'
        schema: {type: string}
      - name: history
        in: query
        required: false
        description: The moves so far, auto-moves included.
        schema: {type: string}
      - name: notation
        in: query
        required: false
        description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
          reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal.'
        schema:
          default: standard
          type: string
          enum: [standard, catalog, pysol]
      - name: cells
        in: query
        required: false
        description: 'A house rule: how many cells there are. No fewer than the deal fills.'
        schema: {type: integer, minimum: 0, maximum: 8}
      - name: builds_by
        in: query
        required: false
        description: 'A house rule: how columns build down.'
        schema:
          type: string
          enum: [suit, alternating_color]
      - name: empty_column
        in: query
        required: false
        description: 'A house rule: what may fill an empty column. With `any`, spare columns double the
          run.'
        schema:
          type: string
          enum: [king, any]
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              example:
                verdict: winnable
                kind: winning
                move:
                  move: 6e
                  cards: [7D]
                  from: '6'
                  to: e
                  text: Move the 7 of diamonds from column 6 to cell e.
                  auto: false
                  steps: null
                line: [6e, 6f, '64', 6h, 2h, a4, 3a, 3g, 3k, 3h, b4, 1b, 1h, 7h, 8h, '78', 7h, '31', 3h,
                  7h, 5h, '23', '52', '52', 5h, eh, 5h, 4h, 4h, 4h, 4h, c3, '24', '12', 1h, 5h, 7c, 7h,
                  2h, 2h, 2h, 4h, 4h, 4h, 4h, 8h, 8h, 2h, 4h, 6h, kh, ah, bh, 1h, 1h, 6h, 4a, 4b, 4h,
                  ah, 8h, 8h, bh, 8h, fh, 2h, ch, gh, dh, 3h, 3h, 8h]
                shortest: true
                plan:
                  goal: send_home
                  card: AD
                  column: null
                  moves: [6e, 6f, '64', 6h]
                  steps:
                  - move: 6e
                    cards: [7D]
                    source: '6'
                    target: e
                    text: Move the 7 of diamonds from column 6 to cell e.
                  - move: 6f
                    cards: [7C]
                    source: '6'
                    target: f
                    text: Move the 7 of clubs from column 6 to cell f.
                  - move: '64'
                    cards: [4C]
                    source: '6'
                    target: '4'
                    text: Move the 4 of clubs from column 6 onto the 5 of clubs in column 4.
                  - move: 6h
                    cards: [AD]
                    source: '6'
                    target: h
                    text: Move the Ace of diamonds from column 6 to its foundation.
                  nudge: Go for the Ace of diamonds.
                  text: Dig out the Ace of diamonds. Put the 7 of diamonds and the 7 of clubs in cells,
                    move the 4 of clubs onto the 5 of clubs, then send the Ace home. That leaves only
                    two cells empty.
                trapped: null
                why_lost: null
                rewind_to: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
    post:
      operationId: hint
      summary: Suggest the next move, and say what it is for
      description: From a winnable position, following hints always wins. In a lost one, `why_lost` says
        what was proved, and `rewind_to` how far to undo.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GameReference'}
            example: {deal: 2026}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              example:
                verdict: winnable
                kind: winning
                move:
                  move: 6e
                  cards: [7D]
                  from: '6'
                  to: e
                  text: Move the 7 of diamonds from column 6 to cell e.
                  auto: false
                  steps: null
                line: [6e, 6f, '64', 6h, 2h, a4, 3a, 3g, 3k, 3h, b4, 1b, 1h, 7h, 8h, '78', 7h, '31', 3h,
                  7h, 5h, '23', '52', '52', 5h, eh, 5h, 4h, 4h, 4h, 4h, c3, '24', '12', 1h, 5h, 7c, 7h,
                  2h, 2h, 2h, 4h, 4h, 4h, 4h, 8h, 8h, 2h, 4h, 6h, kh, ah, bh, 1h, 1h, 6h, 4a, 4b, 4h,
                  ah, 8h, 8h, bh, 8h, fh, 2h, ch, gh, dh, 3h, 3h, 8h]
                shortest: true
                plan:
                  goal: send_home
                  card: AD
                  column: null
                  moves: [6e, 6f, '64', 6h]
                  steps:
                  - move: 6e
                    cards: [7D]
                    source: '6'
                    target: e
                    text: Move the 7 of diamonds from column 6 to cell e.
                  - move: 6f
                    cards: [7C]
                    source: '6'
                    target: f
                    text: Move the 7 of clubs from column 6 to cell f.
                  - move: '64'
                    cards: [4C]
                    source: '6'
                    target: '4'
                    text: Move the 4 of clubs from column 6 onto the 5 of clubs in column 4.
                  - move: 6h
                    cards: [AD]
                    source: '6'
                    target: h
                    text: Move the Ace of diamonds from column 6 to its foundation.
                  nudge: Go for the Ace of diamonds.
                  text: Dig out the Ace of diamonds. Put the 7 of diamonds and the 7 of clubs in cells,
                    move the 4 of clubs onto the 5 of clubs, then send the Ace home. That leaves only
                    two cells empty.
                trapped: null
                why_lost: null
                rewind_to: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
  /solve:
    get:
      operationId: get_solution
      summary: Find a win, or the fewest moves that win
      description: If the budget ends before the proof, the reply has the best line found and the `lower_bound`.
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: deal
        in: query
        required: false
        description: The deal's number, as in Microsoft FreeCell.
        schema: {type: integer, minimum: 1, maximum: 8589934591}
        example: 2026
      - name: board
        in: query
        required: false
        description: 'Instead of `deal`: a starting position, as JSON or board text.'
        schema: {type: string}
      - name: history
        in: query
        required: false
        description: The moves so far, auto-moves included.
        schema: {type: string}
      - name: notation
        in: query
        required: false
        description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
          reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal.'
        schema:
          default: standard
          type: string
          enum: [standard, catalog, pysol]
      - name: cells
        in: query
        required: false
        description: 'A house rule: how many cells there are. No fewer than the deal fills.'
        schema: {type: integer, minimum: 0, maximum: 8}
      - name: builds_by
        in: query
        required: false
        description: 'A house rule: how columns build down.'
        schema:
          type: string
          enum: [suit, alternating_color]
      - name: empty_column
        in: query
        required: false
        description: 'A house rule: what may fill an empty column. With `any`, spare columns double the
          run.'
        schema:
          type: string
          enum: [king, any]
      - name: goal
        in: query
        required: false
        description: Any win, or the fewest moves.
        schema:
          default: any
          type: string
          enum: [any, shortest]
        example: shortest
      - name: max_nodes
        in: query
        required: false
        description: The most work that the request's searches may do, in positions.
        schema: {default: 500000, type: integer, minimum: 1, maximum: 2000000}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solution'}
              example:
                verdict: winnable
                line: [6e, 6f, '64', 6h, 2h, a4, 3a, 3g, 3k, 3h, b4, 1b, 1h, 7h, 8h, '78', 7h, '31', 3h,
                  7h, 5h, '23', '52', '52', 5h, eh, 5h, 4h, 4h, 4h, 4h, c3, '24', '12', 1h, 5h, 7c, 7h,
                  2h, 2h, 2h, 4h, 4h, 4h, 4h, 8h, 8h, 2h, 4h, 6h, kh, ah, bh, 1h, 1h, 6h, 4a, 4b, 4h,
                  ah, 8h, 8h, bh, 8h, fh, 2h, ch, gh, dh, 3h, 3h, 8h]
                shortest: true
                lower_bound: 72
                nodes: 454
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
    post:
      operationId: solve
      summary: Find a win, or the fewest moves that win
      description: If the budget ends before the proof, the reply has the best line found and the `lower_bound`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SolveRequest'}
            example: {deal: 2026, goal: shortest}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Solution'}
              example:
                verdict: winnable
                line: [6e, 6f, '64', 6h, 2h, a4, 3a, 3g, 3k, 3h, b4, 1b, 1h, 7h, 8h, '78', 7h, '31', 3h,
                  7h, 5h, '23', '52', '52', 5h, eh, 5h, 4h, 4h, 4h, 4h, c3, '24', '12', 1h, 5h, 7c, 7h,
                  2h, 2h, 2h, 4h, 4h, 4h, 4h, 8h, 8h, 2h, 4h, 6h, kh, ah, bh, 1h, 1h, 6h, 4a, 4b, 4h,
                  ah, 8h, 8h, bh, 8h, fh, 2h, ch, gh, dh, 3h, 3h, 8h]
                shortest: true
                lower_bound: 72
                nodes: 454
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
  /analyze:
    get:
      operationId: get_analysis
      summary: Rate every legal move, and list the knots
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: deal
        in: query
        required: false
        description: The deal's number, as in Microsoft FreeCell.
        schema: {type: integer, minimum: 1, maximum: 8589934591}
      - name: board
        in: query
        required: false
        description: 'Instead of `deal`: a starting position, as JSON or board text.'
        schema: {type: string}
        example: ': KS QS 9H JS

          : KH JH QH

          : TH

          :

          :

          :

          :

          :

          Foundations: C-K D-K H-8 S-T'
      - name: history
        in: query
        required: false
        description: The moves so far, auto-moves included.
        schema: {type: string}
      - name: notation
        in: query
        required: false
        description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
          reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal.'
        schema:
          default: standard
          type: string
          enum: [standard, catalog, pysol]
      - name: cells
        in: query
        required: false
        description: 'A house rule: how many cells there are. No fewer than the deal fills.'
        schema: {type: integer, minimum: 0, maximum: 8}
      - name: builds_by
        in: query
        required: false
        description: 'A house rule: how columns build down.'
        schema:
          type: string
          enum: [suit, alternating_color]
      - name: empty_column
        in: query
        required: false
        description: 'A house rule: what may fill an empty column. With `any`, spare columns double the
          run.'
        schema:
          type: string
          enum: [king, any]
      - name: max_nodes
        in: query
        required: false
        description: The most work that the request's searches may do, in positions.
        schema: {default: 1000000, type: integer, minimum: 1, maximum: 2000000}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Analysis'}
              example:
                verdict: winnable
                moves:
                - move: 1h
                  cards: [JS]
                  from: '1'
                  to: h
                  text: Move the Jack of spades from column 1 to its foundation.
                  verdict: winnable
                  moves_to_win: 9
                  shortest: true
                  plan:
                    goal: send_home
                    card: JS
                    column: null
                    moves: [1h]
                    steps:
                    - move: 1h
                      cards: [JS]
                      source: '1'
                      target: h
                      text: Move the Jack of spades from column 1 to its foundation.
                    nudge: Look for the Jack of spades.
                    text: Send the Jack of spades home. Another four cards can then go home too.
                - move: 2a
                  cards: [QH]
                  from: '2'
                  to: a
                  text: Move the Queen of hearts from column 2 to cell a.
                  verdict: winnable
                  moves_to_win: 9
                  shortest: true
                  plan:
                    goal: untie_knot
                    card: QH
                    column: null
                    moves: [2a]
                    steps:
                    - move: 2a
                      cards: [QH]
                      source: '2'
                      target: a
                      text: Move the Queen of hearts from column 2 to cell a.
                    nudge: In column 2, the Queen of hearts covers the Jack of its own suit.
                    text: Get the Queen of hearts off the Jack of hearts, which must go home before it.
                      Put the Queen in a cell. That uses one cell.
                - move: 1a
                  cards: [JS]
                  from: '1'
                  to: a
                  text: Move the Jack of spades from column 1 to cell a.
                  verdict: winnable
                  moves_to_win: 10
                  shortest: true
                  plan:
                    goal: send_home
                    card: JS
                    column: null
                    moves: [1a, ah]
                    steps:
                    - move: 1a
                      cards: [JS]
                      source: '1'
                      target: a
                      text: Move the Jack of spades from column 1 to cell a.
                    - move: ah
                      cards: [JS]
                      source: a
                      target: h
                      text: Move the Jack of spades from cell a to its foundation.
                    nudge: Go for the Jack of spades, which its foundation needs next.
                    text: Get the Jack of spades home. First, put the Jack in a cell. After that, send
                      the Jack home. Another four cards can then go home too.
                - move: 3a
                  cards: [TH]
                  from: '3'
                  to: a
                  text: Move the 10 of hearts from column 3 to cell a.
                  verdict: winnable
                  moves_to_win: 10
                  shortest: true
                  plan:
                    goal: empty_column
                    card: null
                    column: '3'
                    moves: [3a]
                    steps:
                    - move: 3a
                      cards: [TH]
                      source: '3'
                      target: a
                      text: Move the 10 of hearts from column 3 to cell a.
                    nudge: Try to clear column 3.
                    text: Clear column 3. Put the 10 of hearts in a cell. That uses one cell.
                knots:
                - {card: QH, over: JH}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
    post:
      operationId: analyze
      summary: Rate every legal move, and list the knots
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AnalysisRequest'}
            example: {board: ': KS QS 9H JS

                : KH JH QH

                : TH

                :

                :

                :

                :

                :

                Foundations: C-K D-K H-8 S-T'}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Analysis'}
              example:
                verdict: winnable
                moves:
                - move: 1h
                  cards: [JS]
                  from: '1'
                  to: h
                  text: Move the Jack of spades from column 1 to its foundation.
                  verdict: winnable
                  moves_to_win: 9
                  shortest: true
                  plan:
                    goal: send_home
                    card: JS
                    column: null
                    moves: [1h]
                    steps:
                    - move: 1h
                      cards: [JS]
                      source: '1'
                      target: h
                      text: Move the Jack of spades from column 1 to its foundation.
                    nudge: Look for the Jack of spades.
                    text: Send the Jack of spades home. Another four cards can then go home too.
                - move: 2a
                  cards: [QH]
                  from: '2'
                  to: a
                  text: Move the Queen of hearts from column 2 to cell a.
                  verdict: winnable
                  moves_to_win: 9
                  shortest: true
                  plan:
                    goal: untie_knot
                    card: QH
                    column: null
                    moves: [2a]
                    steps:
                    - move: 2a
                      cards: [QH]
                      source: '2'
                      target: a
                      text: Move the Queen of hearts from column 2 to cell a.
                    nudge: In column 2, the Queen of hearts covers the Jack of its own suit.
                    text: Get the Queen of hearts off the Jack of hearts, which must go home before it.
                      Put the Queen in a cell. That uses one cell.
                - move: 1a
                  cards: [JS]
                  from: '1'
                  to: a
                  text: Move the Jack of spades from column 1 to cell a.
                  verdict: winnable
                  moves_to_win: 10
                  shortest: true
                  plan:
                    goal: send_home
                    card: JS
                    column: null
                    moves: [1a, ah]
                    steps:
                    - move: 1a
                      cards: [JS]
                      source: '1'
                      target: a
                      text: Move the Jack of spades from column 1 to cell a.
                    - move: ah
                      cards: [JS]
                      source: a
                      target: h
                      text: Move the Jack of spades from cell a to its foundation.
                    nudge: Go for the Jack of spades, which its foundation needs next.
                    text: Get the Jack of spades home. First, put the Jack in a cell. After that, send
                      the Jack home. Another four cards can then go home too.
                - move: 3a
                  cards: [TH]
                  from: '3'
                  to: a
                  text: Move the 10 of hearts from column 3 to cell a.
                  verdict: winnable
                  moves_to_win: 10
                  shortest: true
                  plan:
                    goal: empty_column
                    card: null
                    column: '3'
                    moves: [3a]
                    steps:
                    - move: 3a
                      cards: [TH]
                      source: '3'
                      target: a
                      text: Move the 10 of hearts from column 3 to cell a.
                    nudge: Try to clear column 3.
                    text: Clear column 3. Put the 10 of hearts in a cell. That uses one cell.
                knots:
                - {card: QH, over: JH}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
  /review:
    post:
      operationId: review
      summary: Find the moves that were wasted, and the move that lost the game
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AnalysisRequest'}
            example:
              deal: 1
              history: [8e, 1f, 2g, 3k]
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              example:
                verdict: lost
                losing_move: 2
                moves:
                - move: 8e
                  cards: [TC]
                  text: Move the 10 of clubs from column 8 to cell e.
                  verdict: winnable
                  wasted: 3
                  at_least: 3
                  at_most: 3
                  better: 2e
                  better_text: Move the 8 of spades from column 2 to cell e.
                  plan:
                    goal: untie_knot
                    card: QS
                    column: null
                    moves: [2e, 2f, '25', '42']
                    steps:
                    - move: 2e
                      cards: [8S]
                      source: '2'
                      target: e
                      text: Move the 8 of spades from column 2 to cell e.
                    - move: 2f
                      cards: [TD]
                      source: '2'
                      target: f
                      text: Move the 10 of diamonds from column 2 to cell f.
                    - move: '25'
                      cards: [5C]
                      source: '2'
                      target: '5'
                      text: Move the 5 of clubs from column 2 onto the 6 of clubs in column 5.
                    - move: '42'
                      cards: [QS]
                      source: '4'
                      target: '2'
                      text: Move the Queen of spades from column 4 onto the King of spades in column 2.
                    nudge: In column 4, the Queen of spades covers the 5 of its own suit.
                    text: Get the Queen of spades off the 5 of spades, which must go home before it. That
                      takes four moves. Next, put the 10 of diamonds in a cell, then move the 5 of clubs
                      onto the 6 of clubs.
                - move: 1f
                  cards: [6D]
                  text: Move the 6 of diamonds from column 1 to cell f.
                  verdict: winnable
                  wasted: 1
                  at_least: 1
                  at_most: 1
                  better: '18'
                  better_text: Move the 6 of diamonds from column 1 onto the 7 of diamonds in column 8.
                  plan:
                    goal: send_home
                    card: AC
                    column: null
                    moves: ['18', 3f, 3g, 3k, f3, '83', '82', 6f, '68', 6h]
                    steps:
                    - move: '18'
                      cards: [6D]
                      source: '1'
                      target: '8'
                      text: Move the 6 of diamonds from column 1 onto the 7 of diamonds in column 8.
                    - move: 3f
                      cards: [8D]
                      source: '3'
                      target: f
                      text: Move the 8 of diamonds from column 3 to cell f.
                    - move: 3g
                      cards: [4S]
                      source: '3'
                      target: g
                      text: Move the 4 of spades from column 3 to cell g.
                    - move: 3k
                      cards: [TS]
                      source: '3'
                      target: k
                      text: Move the 10 of spades from column 3 to cell k.
                    - move: f3
                      cards: [8D]
                      source: f
                      target: '3'
                      text: Move the 8 of diamonds from cell f onto the 9 of diamonds in column 3.
                    - move: '83'
                      cards: [7D, 6D]
                      source: '8'
                      target: '3'
                      text: Move the 7 and 6 of diamonds from column 8 onto the 8 of diamonds in column
                        3.
                    - move: '82'
                      cards: [7S]
                      source: '8'
                      target: '2'
                      text: Move the 7 of spades from column 8 onto the 8 of spades in column 2.
                    - move: 6f
                      cards: [3D]
                      source: '6'
                      target: f
                      text: Move the 3 of diamonds from column 6 to cell f.
                    - move: '68'
                      cards: [2C]
                      source: '6'
                      target: '8'
                      text: Move the 2 of clubs from column 6 onto the 3 of clubs in column 8.
                    - move: 6h
                      cards: [AC]
                      source: '6'
                      target: h
                      text: Move the Ace of clubs from column 6 to its foundation.
                    nudge: Go for the Ace of clubs.
                    text: Dig out the Ace of clubs. That takes 10 moves. Next, put the 8 of diamonds,
                      the 4 of spades and the 10 of spades in cells, then move the 8 of diamonds onto
                      the 9 of diamonds.
                - move: 2g
                  cards: [8S]
                  text: Move the 8 of spades from column 2 to cell g.
                  verdict: lost
                  wasted: null
                  at_least: null
                  at_most: null
                  better: f8
                  better_text: Move the 6 of diamonds from cell f onto the 7 of diamonds in column 8.
                  plan:
                    goal: free_cell
                    card: 6D
                    column: null
                    moves: [f8]
                    steps:
                    - move: f8
                      cards: [6D]
                      source: f
                      target: '8'
                      text: Move the 6 of diamonds from cell f onto the 7 of diamonds in column 8.
                    nudge: Try to get the 6 of diamonds out of its cell.
                    text: That frees a cell.
                - move: 3k
                  cards: [8D]
                  text: Move the 8 of diamonds from column 3 to cell k.
                  verdict: lost
                  wasted: null
                  at_least: null
                  at_most: null
                  better: null
                  better_text: null
                  plan: null
                stretches: []
                summary:
                  moves: 4
                  par: 78
                  wasted: 4
                  unjudged: 0
                  key_moves: [2, 0, 1]
                  text: The game could be won until move 3, which lost it. Before that, the costliest
                    slip was move 1, which wasted three moves.
                trapped: [2D, 3H, 4S, 7C]
                why_lost: 'No order of moves can now send the 2 of diamonds home: it lies under four cards,
                  and one cell is empty. The 3 of hearts, the 4 of spades and the 7 of clubs are trapped
                  too.'
                puzzle: gpdncwtrmjowtdkkjzvgm6kgrzvhuxk5rvaus5tjmvhe45tclv4y2zmkikuyeyayabnnq33a
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [solver]
  /puzzles/random:
    get:
      operationId: get_random_puzzle
      summary: Draw a shipped puzzle
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: kind
        in: query
        required: false
        description: Only this kind.
        schema:
          type: string
          enum: [save, finish]
        example: save
      - name: theme
        in: query
        required: false
        description: Only those with this theme.
        schema:
          type: string
          enum: [send_home, empty_column, fill_column, untie_knot, free_cell]
      - name: rating
        in: query
        required: false
        description: One whose first rating is near this.
        schema: {type: integer, minimum: 0, maximum: 4000}
        example: 1400
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Puzzle'}
              example:
                id: s186ab
                kind: save
                rating: 1430
                themes: [send_home]
                fewest: 4
                max_moves: 6
                text: Send a card home within six moves, without losing the game.
                state:
                  variant: eight-off
                  rules: {cells: 8, builds_by: suit, empty_column: king}
                  deal: 100011
                  board:
                    columns:
                    - [AC, AH, JS, 5H]
                    - [3C, JD, 3S, 7D, KD, 8C]
                    - [7H, 2S, QH, 4C, 6S, KC]
                    - [2H, 5D, 4S, 8H, 5C]
                    - [8D, JH, 8S, 2C, TH, 9D]
                    - [6C, 3D, 9S, 9H, 7C, KH]
                    - [QC, 6H, KS, QS]
                    - [TS, JC, 5S, 9C, TC, 6D]
                    cells: [4H, TD, 7S, QD, 3H, 4D, null, null]
                    foundations: {C: 0, D: 2, H: 0, S: 1}
                  history: [4h*, 7e, 7h*, bh*, 1b, 1f]
                  move_count: 6
                  undo_to: 5
                  status: playing
                  max_run: 3
                  legal_moves:
                  - move: 1g
                    cards: [5H]
                    from: '1'
                    to: g
                  - move: 2g
                    cards: [8C]
                    from: '2'
                    to: g
                  - move: 3g
                    cards: [KC]
                    from: '3'
                    to: g
                  - move: 4g
                    cards: [5C]
                    from: '4'
                    to: g
                  - move: 5g
                    cards: [9D]
                    from: '5'
                    to: g
                  - move: 6g
                    cards: [KH]
                    from: '6'
                    to: g
                  - move: 7g
                    cards: [QS]
                    from: '7'
                    to: g
                  - move: 8g
                    cards: [6D]
                    from: '8'
                    to: g
                  - move: a1
                    cards: [4H]
                    from: a
                    to: '1'
                  winnable: null
                  par: null
                  difficulty: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [puzzles]
  /puzzles/daily:
    get:
      operationId: get_daily_puzzle
      summary: Get the day's puzzle, which is the same on every server
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: date
        in: query
        required: false
        description: Today in UTC by default.
        schema: {type: string, format: date}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Puzzle'}
              example:
                id: s186ab
                kind: save
                rating: 1430
                themes: [send_home]
                fewest: 4
                max_moves: 6
                text: Send a card home within six moves, without losing the game.
                state:
                  variant: eight-off
                  rules: {cells: 8, builds_by: suit, empty_column: king}
                  deal: 100011
                  board:
                    columns:
                    - [AC, AH, JS, 5H]
                    - [3C, JD, 3S, 7D, KD, 8C]
                    - [7H, 2S, QH, 4C, 6S, KC]
                    - [2H, 5D, 4S, 8H, 5C]
                    - [8D, JH, 8S, 2C, TH, 9D]
                    - [6C, 3D, 9S, 9H, 7C, KH]
                    - [QC, 6H, KS, QS]
                    - [TS, JC, 5S, 9C, TC, 6D]
                    cells: [4H, TD, 7S, QD, 3H, 4D, null, null]
                    foundations: {C: 0, D: 2, H: 0, S: 1}
                  history: [4h*, 7e, 7h*, bh*, 1b, 1f]
                  move_count: 6
                  undo_to: 5
                  status: playing
                  max_run: 3
                  legal_moves:
                  - move: 1g
                    cards: [5H]
                    from: '1'
                    to: g
                  - move: 2g
                    cards: [8C]
                    from: '2'
                    to: g
                  - move: 3g
                    cards: [KC]
                    from: '3'
                    to: g
                  - move: 4g
                    cards: [5C]
                    from: '4'
                    to: g
                  - move: 5g
                    cards: [9D]
                    from: '5'
                    to: g
                  - move: 6g
                    cards: [KH]
                    from: '6'
                    to: g
                  - move: 7g
                    cards: [QS]
                    from: '7'
                    to: g
                  - move: 8g
                    cards: [6D]
                    from: '8'
                    to: g
                  - move: a1
                    cards: [4H]
                    from: a
                    to: '1'
                  winnable: null
                  par: null
                  difficulty: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [puzzles]
  /puzzles/next:
    get:
      operationId: get_next_puzzle
      summary: Get a puzzle near the player's rating that they have not tried
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      security:
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Puzzle'}
              example:
                id: s186ab
                kind: save
                rating: 1430
                themes: [send_home]
                fewest: 4
                max_moves: 6
                text: Send a card home within six moves, without losing the game.
                state:
                  variant: eight-off
                  rules: {cells: 8, builds_by: suit, empty_column: king}
                  deal: 100011
                  board:
                    columns:
                    - [AC, AH, JS, 5H]
                    - [3C, JD, 3S, 7D, KD, 8C]
                    - [7H, 2S, QH, 4C, 6S, KC]
                    - [2H, 5D, 4S, 8H, 5C]
                    - [8D, JH, 8S, 2C, TH, 9D]
                    - [6C, 3D, 9S, 9H, 7C, KH]
                    - [QC, 6H, KS, QS]
                    - [TS, JC, 5S, 9C, TC, 6D]
                    cells: [4H, TD, 7S, QD, 3H, 4D, null, null]
                    foundations: {C: 0, D: 2, H: 0, S: 1}
                  history: [4h*, 7e, 7h*, bh*, 1b, 1f]
                  move_count: 6
                  undo_to: 5
                  status: playing
                  max_run: 3
                  legal_moves:
                  - move: 1g
                    cards: [5H]
                    from: '1'
                    to: g
                  - move: 2g
                    cards: [8C]
                    from: '2'
                    to: g
                  - move: 3g
                    cards: [KC]
                    from: '3'
                    to: g
                  - move: 4g
                    cards: [5C]
                    from: '4'
                    to: g
                  - move: 5g
                    cards: [9D]
                    from: '5'
                    to: g
                  - move: 6g
                    cards: [KH]
                    from: '6'
                    to: g
                  - move: 7g
                    cards: [QS]
                    from: '7'
                    to: g
                  - move: 8g
                    cards: [6D]
                    from: '8'
                    to: g
                  - move: a1
                    cards: [4H]
                    from: a
                    to: '1'
                  winnable: null
                  par: null
                  difficulty: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [puzzles]
  /puzzles/{puzzle_id}:
    get:
      operationId: get_puzzle
      summary: Get a puzzle
      description: The id is a shipped puzzle's, such as `s186ab`, or one from a review. With a token,
        one from a review is noted as help on its deal. One that has been altered is a 422, `bad_puzzle`.
      parameters:
      - name: puzzle_id
        in: path
        required: true
        schema: {type: string}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Puzzle'}
              example:
                id: s186ab
                kind: save
                rating: 1430
                themes: [send_home]
                fewest: 4
                max_moves: 6
                text: Send a card home within six moves, without losing the game.
                state:
                  variant: eight-off
                  rules: {cells: 8, builds_by: suit, empty_column: king}
                  deal: 100011
                  board:
                    columns:
                    - [AC, AH, JS, 5H]
                    - [3C, JD, 3S, 7D, KD, 8C]
                    - [7H, 2S, QH, 4C, 6S, KC]
                    - [2H, 5D, 4S, 8H, 5C]
                    - [8D, JH, 8S, 2C, TH, 9D]
                    - [6C, 3D, 9S, 9H, 7C, KH]
                    - [QC, 6H, KS, QS]
                    - [TS, JC, 5S, 9C, TC, 6D]
                    cells: [4H, TD, 7S, QD, 3H, 4D, null, null]
                    foundations: {C: 0, D: 2, H: 0, S: 1}
                  history: [4h*, 7e, 7h*, bh*, 1b, 1f]
                  move_count: 6
                  undo_to: 5
                  status: playing
                  max_run: 3
                  legal_moves:
                  - move: 1g
                    cards: [5H]
                    from: '1'
                    to: g
                  - move: 2g
                    cards: [8C]
                    from: '2'
                    to: g
                  - move: 3g
                    cards: [KC]
                    from: '3'
                    to: g
                  - move: 4g
                    cards: [5C]
                    from: '4'
                    to: g
                  - move: 5g
                    cards: [9D]
                    from: '5'
                    to: g
                  - move: 6g
                    cards: [KH]
                    from: '6'
                    to: g
                  - move: 7g
                    cards: [QS]
                    from: '7'
                    to: g
                  - move: 8g
                    cards: [6D]
                    from: '8'
                    to: g
                  - move: a1
                    cards: [4H]
                    from: a
                    to: '1'
                  winnable: null
                  par: null
                  difficulty: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [puzzles]
  /puzzles/{puzzle_id}/moves:
    post:
      operationId: try_puzzle
      summary: Judge a try so far
      description: Any line that meets the goal solves it. With a token, the first ended try of a shipped
        puzzle is rated, unless the database is down. The example is of the puzzle `s186ab`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PuzzleTry'}
            example:
              moves: [3g]
      parameters:
      - name: puzzle_id
        in: path
        required: true
        schema: {type: string}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PuzzleJudgement'}
              example:
                status: playing
                state:
                  variant: eight-off
                  rules: {cells: 8, builds_by: suit, empty_column: king}
                  deal: 100011
                  board:
                    columns:
                    - [AC, AH, JS, 5H]
                    - [3C, JD, 3S, 7D, KD, 8C]
                    - [7H, 2S, QH, 4C, 6S]
                    - [2H, 5D, 4S, 8H, 5C]
                    - [8D, JH, 8S, 2C, TH, 9D]
                    - [6C, 3D, 9S, 9H, 7C, KH]
                    - [QC, 6H, KS, QS]
                    - [TS, JC, 5S, 9C, TC, 6D]
                    cells: [4H, TD, 7S, QD, 3H, 4D, KC, null]
                    foundations: {C: 0, D: 2, H: 0, S: 1}
                  history: [4h*, 7e, 7h*, bh*, 1b, 1f, 3g]
                  move_count: 7
                  undo_to: 6
                  status: playing
                  max_run: 2
                  legal_moves:
                  - move: 1k
                    cards: [5H]
                    from: '1'
                    to: k
                  - move: 2k
                    cards: [8C]
                    from: '2'
                    to: k
                  - move: 3k
                    cards: [6S]
                    from: '3'
                    to: k
                  - move: 4k
                    cards: [5C]
                    from: '4'
                    to: k
                  - move: 5k
                    cards: [9D]
                    from: '5'
                    to: k
                  - move: 6k
                    cards: [KH]
                    from: '6'
                    to: k
                  - move: 7k
                    cards: [QS]
                    from: '7'
                    to: k
                  - move: 8k
                    cards: [6D]
                    from: '8'
                    to: k
                  - move: a1
                    cards: [4H]
                    from: a
                    to: '1'
                  winnable: null
                  par: null
                  difficulty: null
                text: You have five moves left.
                moves_left: 5
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [puzzles]
  /verify:
    post:
      operationId: verify
      summary: Replay one game or a batch, and say whether each is legal and won
      description: 'A bad game is a result, not an error: its `error` names the first bad move, and the
        games beside it are unaffected. Nothing is stored.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/VerifyRequest'}
            example:
              games:
              - {deal: 1, history: 8e 8f}
              - {deal: 1, history: 8e 1h}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Verification'}
              example:
                results:
                - {valid: true, won: false, move_count: 2, par: 78, error: null}
                - valid: false
                  won: false
                  move_count: 1
                  par: 78
                  error:
                    type: urn:eightoff:problem:illegal_move
                    title: Illegal move
                    status: 422
                    detail: The 6 of diamonds cannot go home before the Ace of diamonds.
                    code: illegal_move
                    index: 1
                    move: 1h
                    reason: wrong_rank
                    cards: [6D, AD]
                summary: {games: 2, won: 0, mean_over_par: null}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [verify]
  /players:
    post:
      operationId: sign_up
      summary: Sign up a player
      description: With an operator key and an `external_id` that is already known, this returns that
        player (200) with a token, which is how a host site signs in its own accounts. A managed player
        takes the `name`. Nothing else changes, except that `managed` can be turned on.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SignUpRequest'}
            example: {name: Player one}
      security:
      - {}
      - operator: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerWithToken'}
              example: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human, token: 5f1d7c0b9e2a48d3c6b1.0.signature}
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerWithToken'}
              example: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human, token: 5f1d7c0b9e2a48d3c6b1.0.signature}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
    get:
      operationId: find_player
      summary: Find the player of a host site's account, without creating one
      parameters:
      - name: external_id
        in: query
        required: true
        description: The host site's own key for the account.
        schema: {type: string, minLength: 1, maxLength: 255}
        example: account-42
      security:
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Account'}
              example: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human, external_id: account-42,
                managed: true, banned: false}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}:
    patch:
      operationId: rename_player
      summary: Rename a player, or link a guest to an account
      description: With `external_id`, which only an operator may send, the player becomes that account's
        with all their games. It is a 409 if the account has a player, or the player an account.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RenameRequest'}
            example: {name: Player one}
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Player'}
              example: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
    delete:
      operationId: delete_player
      summary: Delete a player, with their scores and every board entry
      description: Their names and `external_id` go from the feed and from exports too, unless `erase`
        is false. Repeating it is safe, and is how to erase a player who was deleted without that.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: erase
        in: query
        required: false
        description: False leaves their names and `external_id` in the feed and in exports.
        schema: {default: true, type: boolean}
      security:
      - player: []
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
    get:
      operationId: get_player
      summary: Get a player's records in one variant
      description: '`/players/me` is also how a client checks a token.'
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
        example: eight-off
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerRecords'}
              example:
                id: 5f1d7c0b9e2a48d3c6b1
                name: Player one
                kind: human
                managed: false
                variant: eight-off
                games: 12
                wins: 9
                streak: 2
                best_streak: 5
                best_time_ms: 184250
                fewest_moves: 78
                achievements: [under_100_moves, king_to_empty_column, par]
                day_streak: 3
                best_day_streak: 4
                games_won: 8
                mean_moves: 96.5
                mean_time_ms: 402000
                mean_over_par: 18.25
                puzzle_rating: 1480
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/token:
    post:
      operationId: replace_token
      summary: Issue a new token, and revoke all the player's earlier ones
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerWithToken'}
              example: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human, token: 5f1d7c0b9e2a48d3c6b1.0.signature}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/ban:
    put:
      operationId: ban_player
      summary: Ban a player
      description: They leave every board and statistic, and may not play ranked games. With an `external_id`,
        the ban outlasts deleting or erasing them.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
    delete:
      operationId: lift_ban
      summary: Lift a ban, which puts all the player's results back
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/following:
    get:
      operationId: get_following
      summary: List those whom a player follows. Only they and an operator may
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Followed'}
              example:
                players:
                - {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/following/{followed}:
    put:
      operationId: follow
      summary: Follow a player. `/leaderboard?following=true` then narrows any board to those followed
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: followed
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
    delete:
      operationId: unfollow
      summary: Stop following a player
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: followed
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/games:
    get:
      operationId: get_games
      summary: List a player's ranked games in every variant, newest first
      description: Open games and races are shown only to the player and an operator.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: limit
        in: query
        required: false
        description: The most games to return.
        schema: {default: 25, type: integer, minimum: 1, maximum: 1000}
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema: {type: string}
      security:
      - {}
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GamePage'}
              example:
                games:
                - variant: eight-off
                  deal: 1
                  started_at: '2026-12-25T09:00:00.000Z'
                  for_streak: false
                  date: null
                  id: a83e41f07b5c92d6e0f4
                  ended_at: '2026-12-25T09:03:04.250Z'
                  par: 78
                  flagged: false
                  pending: false
                  signals: []
                  outcome: won
                  moves: 78
                  time_ms: 184250
                  score_id: a83e41f07b5c92d6e0f4
                next_cursor: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/dailies:
    get:
      operationId: get_dailies
      summary: Get a month of a player's dailies
      description: A day is `won` if a game of it that was opened on time was won, and `won_late` if only
        a make-up was. To others, a game that is still open does not make a day `tried`.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: month
        in: query
        required: false
        description: Such as 2026-12. This month in UTC, by default.
        schema: {type: string, pattern: '^[0-9]{4}-(0[1-9]|1[0-2])$'}
        example: 2026-12
      security:
      - {}
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Calendar'}
              example:
                days:
                - {date: '2026-12-01', result: won, score_id: a83e41f07b5c92d6e0f4}
                - {date: '2026-12-02', result: null, score_id: null}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /players/{id}/help:
    get:
      operationId: get_help
      summary: Ask whether a player has had help on a deal. Only they and an operator may
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: deal
        in: query
        required: true
        description: The deal's number.
        schema: {type: integer, minimum: 1, maximum: 8589934591}
        example: 1
      security:
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Help'}
              example: {helped: false}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [players]
  /games:
    post:
      operationId: open_game
      summary: Open a ranked game, and start its clock
      description: 'In each variant a player may have open the daily, a daily that they are making up,
        a round of each tournament, and one other game. Asking for one again, by its number too, returns
        it at its saved position (200). Asking for another of its sort is a 409 that carries the open
        `game`: add `resign` and its `ticket` to give it up.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/OpenGameRequest'}
            example: {deal: 1}
      security:
      - player: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenGame'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 1
                board:
                  columns:
                  - [JD, KD, 2S, 4C, 3S, 6D]
                  - [2D, KC, KS, 5C, TD, 8S]
                  - [9H, 9S, 9D, TS, 4S, 8D]
                  - [JC, 5S, QD, QH, TH, QS]
                  - [5D, AD, JS, 4H, 8H, 6C]
                  - [7H, QC, AS, AC, 2C, 3D]
                  - [7C, KH, AH, 4D, JH, 8C]
                  - [5H, 3H, 3C, 7S, 7D, TC]
                  cells: [6S, 9C, 2H, 6H, null, null, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: []
                move_count: 0
                undo_to: null
                status: playing
                max_run: 5
                legal_moves:
                - move: 1e
                  cards: [6D]
                  from: '1'
                  to: e
                - move: 2e
                  cards: [8S]
                  from: '2'
                  to: e
                - move: 3e
                  cards: [8D]
                  from: '3'
                  to: e
                - move: 4e
                  cards: [QS]
                  from: '4'
                  to: e
                - move: 5e
                  cards: [6C]
                  from: '5'
                  to: e
                - move: 6e
                  cards: [3D]
                  from: '6'
                  to: e
                - move: 7e
                  cards: [8C]
                  from: '7'
                  to: e
                - move: 8e
                  cards: [TC]
                  from: '8'
                  to: e
                - move: b8
                  cards: [9C]
                  from: b
                  to: '8'
                winnable: true
                par: 78
                difficulty: expert
                id: a83e41f07b5c92d6e0f4
                outcome: open
                revision: 0
                assisted: false
                late: false
                ticket: 5f1d7c0b9e2a48d3c6b1.a83e41f07b5c92d6e0f4.eight-off.1.1798189200000000.0..signature
                started_at: '2026-12-25T09:00:00.000Z'
                expires_at: '2026-12-26T09:00:00.000Z'
                for_streak: false
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenGame'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 1
                board:
                  columns:
                  - [JD, KD, 2S, 4C, 3S, 6D]
                  - [2D, KC, KS, 5C, TD, 8S]
                  - [9H, 9S, 9D, TS, 4S, 8D]
                  - [JC, 5S, QD, QH, TH, QS]
                  - [5D, AD, JS, 4H, 8H, 6C]
                  - [7H, QC, AS, AC, 2C, 3D]
                  - [7C, KH, AH, 4D, JH, 8C]
                  - [5H, 3H, 3C, 7S, 7D, TC]
                  cells: [6S, 9C, 2H, 6H, null, null, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: []
                move_count: 0
                undo_to: null
                status: playing
                max_run: 5
                legal_moves:
                - move: 1e
                  cards: [6D]
                  from: '1'
                  to: e
                - move: 2e
                  cards: [8S]
                  from: '2'
                  to: e
                - move: 3e
                  cards: [8D]
                  from: '3'
                  to: e
                - move: 4e
                  cards: [QS]
                  from: '4'
                  to: e
                - move: 5e
                  cards: [6C]
                  from: '5'
                  to: e
                - move: 6e
                  cards: [3D]
                  from: '6'
                  to: e
                - move: 7e
                  cards: [8C]
                  from: '7'
                  to: e
                - move: 8e
                  cards: [TC]
                  from: '8'
                  to: e
                - move: b8
                  cards: [9C]
                  from: b
                  to: '8'
                winnable: true
                par: 78
                difficulty: expert
                id: a83e41f07b5c92d6e0f4
                outcome: open
                revision: 0
                assisted: false
                late: false
                ticket: 5f1d7c0b9e2a48d3c6b1.a83e41f07b5c92d6e0f4.eight-off.1.1798189200000000.0..signature
                started_at: '2026-12-25T09:00:00.000Z'
                expires_at: '2026-12-26T09:00:00.000Z'
                for_streak: false
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /games/{id}:
    get:
      operationId: get_game
      summary: Get a ranked game at its saved position, to carry on or to review it
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenGame'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 1
                board:
                  columns:
                  - [JD, KD, 2S, 4C, 3S, 6D]
                  - [2D, KC, KS, 5C]
                  - [9H, 9S, 9D, TS, 4S, 8D]
                  - [JC, 5S, QD, QH, TH, QS]
                  - [5D, AD, JS, 4H, 8H, 6C]
                  - [7H, QC, AS, AC, 2C, 3D]
                  - [7C, KH, AH, 4D, JH, 8C]
                  - [5H, 3H, 3C, 7S, 7D, TC]
                  cells: [6S, 9C, 2H, 6H, 8S, TD, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: [2e, 2f]
                move_count: 2
                undo_to: 1
                status: playing
                max_run: 3
                legal_moves:
                - move: 1g
                  cards: [6D]
                  from: '1'
                  to: g
                - move: '25'
                  cards: [5C]
                  from: '2'
                  to: '5'
                - move: 2g
                  cards: [5C]
                  from: '2'
                  to: g
                - move: 3g
                  cards: [8D]
                  from: '3'
                  to: g
                - move: 4g
                  cards: [QS]
                  from: '4'
                  to: g
                - move: 5g
                  cards: [6C]
                  from: '5'
                  to: g
                - move: 6g
                  cards: [3D]
                  from: '6'
                  to: g
                - move: 7g
                  cards: [8C]
                  from: '7'
                  to: g
                - move: 8g
                  cards: [TC]
                  from: '8'
                  to: g
                - move: b8
                  cards: [9C]
                  from: b
                  to: '8'
                winnable: true
                par: 78
                difficulty: expert
                id: a83e41f07b5c92d6e0f4
                outcome: open
                revision: 1
                assisted: false
                late: false
                ticket: 5f1d7c0b9e2a48d3c6b1.a83e41f07b5c92d6e0f4.eight-off.1.1798189200000000.0..signature
                started_at: '2026-12-25T09:00:00.000Z'
                expires_at: '2026-12-26T09:00:00.000Z'
                for_streak: false
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
    put:
      operationId: save_game
      summary: Save a game's moves
      description: 'They are replayed, and never scored: send a win to `/scores`. If other moves were
        saved since `revision`, or the game is over, it is a 409 that carries the `game`. Saving the same
        moves again changes nothing.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SaveRequest'}
            example:
              history: [2e, 2f]
              revision: 0
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OpenGame'}
              example:
                variant: eight-off
                rules: {cells: 8, builds_by: suit, empty_column: king}
                deal: 1
                board:
                  columns:
                  - [JD, KD, 2S, 4C, 3S, 6D]
                  - [2D, KC, KS, 5C]
                  - [9H, 9S, 9D, TS, 4S, 8D]
                  - [JC, 5S, QD, QH, TH, QS]
                  - [5D, AD, JS, 4H, 8H, 6C]
                  - [7H, QC, AS, AC, 2C, 3D]
                  - [7C, KH, AH, 4D, JH, 8C]
                  - [5H, 3H, 3C, 7S, 7D, TC]
                  cells: [6S, 9C, 2H, 6H, 8S, TD, null, null]
                  foundations: {C: 0, D: 0, H: 0, S: 0}
                history: [2e, 2f]
                move_count: 2
                undo_to: 1
                status: playing
                max_run: 3
                legal_moves:
                - move: 1g
                  cards: [6D]
                  from: '1'
                  to: g
                - move: '25'
                  cards: [5C]
                  from: '2'
                  to: '5'
                - move: 2g
                  cards: [5C]
                  from: '2'
                  to: g
                - move: 3g
                  cards: [8D]
                  from: '3'
                  to: g
                - move: 4g
                  cards: [QS]
                  from: '4'
                  to: g
                - move: 5g
                  cards: [6C]
                  from: '5'
                  to: g
                - move: 6g
                  cards: [3D]
                  from: '6'
                  to: g
                - move: 7g
                  cards: [8C]
                  from: '7'
                  to: g
                - move: 8g
                  cards: [TC]
                  from: '8'
                  to: g
                - move: b8
                  cards: [9C]
                  from: b
                  to: '8'
                winnable: true
                par: 78
                difficulty: expert
                id: a83e41f07b5c92d6e0f4
                outcome: open
                revision: 1
                assisted: false
                late: false
                ticket: 5f1d7c0b9e2a48d3c6b1.a83e41f07b5c92d6e0f4.eight-off.1.1798189200000000.0..signature
                started_at: '2026-12-25T09:00:00.000Z'
                expires_at: '2026-12-26T09:00:00.000Z'
                for_streak: false
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /games/resign:
    post:
      operationId: resign_game
      summary: Give up a game, and open no other
      description: It is a loss, which ends the streak if the game was `for_streak`. A game that was won
        is a 409.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ResignRequest'}
            example: {ticket: 5f1d7c0b9e2a48d3c6b1.a83e41f07b5c92d6e0f4.eight-off.1.1798189200000000.0..signature}
      security:
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PastGame'}
              example:
                variant: eight-off
                deal: 1
                started_at: '2026-12-25T09:00:00.000Z'
                for_streak: false
                date: null
                id: a83e41f07b5c92d6e0f4
                ended_at: '2026-12-25T09:03:04.250Z'
                par: null
                flagged: false
                pending: false
                signals: []
                outcome: resigned
                moves: null
                time_ms: null
                score_id: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /leaderboard:
    get:
      operationId: get_leaderboard
      summary: Read a board, from the top or around one player
      description: '`around` gives no entries when that player is not on this board.'
      parameters:
      - name: variant
        in: query
        required: false
        description: 'The game: the tournament''s, or else `eight-off` by default.'
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: by
        in: query
        required: false
        description: '`moves` (the default) or `time` with a deal; `wins` (the default), `streak`, `day_streak`
          or `puzzles` without.'
        schema:
          type: string
          enum: [moves, time, wins, streak, day_streak, puzzles]
        example: moves
      - name: deal
        in: query
        required: false
        description: A number, or `daily`.
        schema:
          anyOf:
          - {type: integer, minimum: 1, maximum: 8589934591}
          - type: string
            enum: [daily]
        example: 1
      - name: date
        in: query
        required: false
        description: The daily's date, or any in the period; today in UTC by default.
        schema: {type: string, format: date}
      - name: kind
        in: query
        required: false
        description: 'Whose board: the tournament''s, or else `human` by default.'
        schema:
          type: string
          enum: [human, bot]
      - name: limit
        in: query
        required: false
        description: The most entries to return.
        schema: {default: 25, type: integer, minimum: 1, maximum: 1000}
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema: {type: string}
      - name: around
        in: query
        required: false
        description: 'Instead of `cursor`: the id of a player to centre the page on, or `me`.'
        schema: {type: string}
      - name: period
        in: query
        required: false
        description: 'With `wins`: a UTC day, ISO week or month.'
        schema:
          type: string
          enum: [day, week, month]
      - name: tournament
        in: query
        required: false
        description: 'A tournament''s id: most rounds won, then the lowest total.'
        schema: {type: string}
      - name: fair
        in: query
        required: false
        description: False counts scores that have a signal too. A tournament never counts an aided win,
          and counts every attempt that it allows unless this is true.
        schema: {type: boolean}
      - name: following
        in: query
        required: false
        description: Rank only the token's player and those they follow.
        schema: {default: false, type: boolean}
      - name: players
        in: query
        required: false
        description: Up to 200 ids, with commas, to rank among themselves.
        schema: {type: string}
      security:
      - {}
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BoardPage'}
              example:
                entries:
                - rank: 1
                  player: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one}
                  value: 78
                  at: '2026-12-25T09:03:04.250Z'
                  score_id: a83e41f07b5c92d6e0f4
                  signals: []
                total: 1
                next_cursor: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /stats:
    get:
      operationId: get_statistics
      summary: Get everyone's results on a deal or a daily
      description: Tournaments, banned players and games that are still open are left out.
      parameters:
      - name: variant
        in: query
        required: false
        description: The game; `eight-off` by default.
        schema: {$ref: '#/components/schemas/VariantName'}
      - name: deal
        in: query
        required: true
        description: A number, or `daily`.
        schema:
          anyOf:
          - {type: integer, minimum: 1, maximum: 8589934591}
          - type: string
            enum: [daily]
        example: 1
      - name: date
        in: query
        required: false
        description: The daily's date; today in UTC by default.
        schema: {type: string, format: date}
      - name: kind
        in: query
        required: false
        description: Whose games.
        schema:
          default: human
          type: string
          enum: [human, bot]
      - name: fair
        in: query
        required: false
        description: False counts wins that have a signal too.
        schema: {default: true, type: boolean}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Statistics'}
              example:
                variant: eight-off
                deal: 1
                date: null
                players: 40
                games: 52
                wins: 31
                par: 78
                moves: {best: 78, median: 97}
                time_ms: {best: 184250, median: 412000}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /scores:
    post:
      operationId: submit_score
      summary: Submit a win
      description: 'The server replays the history, and works out the moves, time, achievements and signals.
        Sending it again returns the same score (200). A 429 or 503 carries a `ticket` stamped with the
        time of the win: retry with that one, and the wait neither adds to the time nor lets the game
        expire.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScoreRequest'}
            example: {ticket: 5f1d7c0b9e2a48d3c6b1.a83e41f07b5c92d6e0f4.eight-off.1.1798189200000000.0..signature,
              history: 2e 2f 25 42 b8 78 47 74 6b 6g 6h gh 6h 7g 7h ch 47 1c 1k 15 1h kh 41 3k 3h 4h ah
                46 14v2 f1 86 8a 8h eh 8h 5h 5h 5h 8h 3e 31 3h eh 53 5h 8h dh 5h 2h 2h 5h 78v4 7h 6h 6h
                6h 6h 6h 2h 2h bh gh 5h ch ah kh 1h 1h 1h 4h 4h 6h 3h 3h 8h 8h 8h 8h}
      security:
      - player: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RankedScore'}
              example:
                id: a83e41f07b5c92d6e0f4
                variant: eight-off
                deal: 1
                date: null
                moves: 78
                time_ms: 184250
                achievements: [under_100_moves, king_to_empty_column, par]
                flagged: false
                at: '2026-12-25T09:03:04.250Z'
                signals: []
                pending: false
                player: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human}
                ranks: {moves: 1, time: 1}
                flag_reason: null
                pending_reason: null
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RankedScore'}
              example:
                id: a83e41f07b5c92d6e0f4
                variant: eight-off
                deal: 1
                date: null
                moves: 78
                time_ms: 184250
                achievements: [under_100_moves, king_to_empty_column, par]
                flagged: false
                at: '2026-12-25T09:03:04.250Z'
                signals: []
                pending: false
                player: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human}
                ranks: {moves: 1, time: 1}
                flag_reason: null
                pending_reason: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
    get:
      operationId: get_feed
      summary: Read the feed of score events, in order
      description: Keep `next_cursor` and send it as `after`, and every event is seen exactly once. A
        cursor from a feed that has since been restored from a backup is a 409.
      parameters:
      - name: after
        in: query
        required: false
        description: The last `next_cursor`, or an event's id.
        schema: {default: '0', type: string, pattern: '^[0-9]{0,22}$'}
        example: '0'
      - name: limit
        in: query
        required: false
        description: The most events to return.
        schema: {default: 100, type: integer, minimum: 1, maximum: 1000}
      security:
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Feed'}
              example:
                events:
                - id: 0000000000012890471356
                  type: score.created
                  timestamp: '2026-12-25T09:03:04.250Z'
                  data:
                    id: a83e41f07b5c92d6e0f4
                    variant: eight-off
                    deal: 1
                    date: null
                    moves: 78
                    time_ms: 184250
                    achievements: [under_100_moves, king_to_empty_column, par]
                    flagged: false
                    at: '2026-12-25T09:03:04.250Z'
                    signals: []
                    pending: false
                    player: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human, external_id: account-42}
                next_cursor: 0000000000012890471356
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /scores/{id}:
    get:
      operationId: get_score
      summary: Get a score with its history, so that it can be replayed
      description: With another player's token, it counts as help on the deal.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - {}
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FullScore'}
              example:
                id: a83e41f07b5c92d6e0f4
                variant: eight-off
                deal: 1
                date: null
                moves: 78
                time_ms: 184250
                achievements: [under_100_moves, king_to_empty_column, par]
                flagged: false
                at: '2026-12-25T09:03:04.250Z'
                signals: []
                pending: false
                player: {id: 5f1d7c0b9e2a48d3c6b1, name: Player one, kind: human}
                ranks: {moves: 1, time: 1}
                flag_reason: null
                pending_reason: null
                history: [2e, 2f, '25', '42', b8, '78', '47', '74', 6b, 6g, 6h, gh, 6h, 7g, 7h, ch, '47',
                  1c, 1k, '15', 1h, kh, '41', 3k, 3h, 4h, ah, '46', 14v2, f1, '86', 8a, 8h, eh, 8h, 5h,
                  5h, 5h, 8h, 3e, '31', 3h, eh, '53', 5h, 8h, dh, 5h, 2h, 2h, 5h, 78v4, 7h, 6h, 6h, 6h,
                  6h, 6h, 2h, 2h, bh, gh, 5h, ch, ah, kh, 1h, 1h, 1h, 4h, 4h, 6h, 3h, 3h, 8h, 8h, 8h,
                  8h]
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
    delete:
      operationId: delete_score
      summary: Delete a score
      description: Boards and records become what they would be had the game never been played.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [leaderboard]
  /tournaments:
    post:
      operationId: create_tournament
      summary: Set up a tournament, or a race
      description: 'People open each round with `/games`, and its board is `/leaderboard?tournament=ID`.
        Only an operator may make a public one. Any player may make a `private` one, which is a race:
        up to 10 rounds and 7 days, whose id is the invitation. They may have 5 that have not ended.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TournamentRequest'}
            example:
              name: Weekend cup
              deals: [1, 2]
              ends_at: '2036-12-28T00:00:00.000Z'
      security:
      - player: []
      - operator: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              example:
                id: c41b7e9d03f6a2581e7d
                name: Weekend cup
                variant: eight-off
                kind: human
                status: running
                rounds: 2
                deals: [1, 2]
                starts_at: '2026-12-25T09:00:00.000Z'
                ends_at: '2036-12-28T00:00:00.000Z'
                attempts: 1
                by: moves
                final: false
                private: false
                max_players: null
                maker_id: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [tournaments]
    get:
      operationId: list_tournaments
      summary: List the public tournaments, or a player's own
      parameters:
      - name: status
        in: query
        required: false
        description: Only those with this status.
        schema:
          type: string
          enum: [upcoming, running, ended]
        example: running
      - name: mine
        in: query
        required: false
        description: Those that the token's player made or entered, races included.
        schema: {default: false, type: boolean}
      - name: limit
        in: query
        required: false
        description: The most tournaments to return.
        schema: {default: 25, type: integer, minimum: 1, maximum: 100}
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema: {type: string}
      security:
      - {}
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentPage'}
              example:
                tournaments:
                - id: c41b7e9d03f6a2581e7d
                  name: Weekend cup
                  variant: eight-off
                  kind: human
                  status: running
                  rounds: 2
                  deals: [1, 2]
                  starts_at: '2026-12-25T09:00:00.000Z'
                  ends_at: '2036-12-28T00:00:00.000Z'
                  attempts: 1
                  by: moves
                  final: false
                  private: false
                  max_players: null
                  maker_id: null
                next_cursor: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [tournaments]
  /tournaments/{id}:
    get:
      operationId: get_tournament
      summary: Get a tournament, and with a player's token how far they have got in it
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - {}
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentInFull'}
              example:
                id: c41b7e9d03f6a2581e7d
                name: Weekend cup
                variant: eight-off
                kind: human
                status: running
                rounds: 2
                deals: [1, 2]
                starts_at: '2026-12-25T09:00:00.000Z'
                ends_at: '2036-12-28T00:00:00.000Z'
                attempts: 1
                by: moves
                final: false
                private: false
                max_players: null
                maker_id: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [tournaments]
    patch:
      operationId: edit_tournament
      summary: Edit a tournament, as its maker or an operator
      description: The name can change at any time, and anything can before it starts. While it runs it
        can be made to end later, and so do the rounds that are open.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TournamentEdit'}
            example: {name: Weekend cup}
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              example:
                id: c41b7e9d03f6a2581e7d
                name: Weekend cup
                variant: eight-off
                kind: human
                status: running
                rounds: 2
                deals: [1, 2]
                starts_at: '2026-12-25T09:00:00.000Z'
                ends_at: '2036-12-28T00:00:00.000Z'
                attempts: 1
                by: moves
                final: false
                private: false
                max_players: null
                maker_id: null
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [tournaments]
    delete:
      operationId: delete_tournament
      summary: Delete a tournament and its board, as its maker or an operator
      description: Its games stay in their players' histories.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      - operator: []
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [tournaments]
  /tournaments/{id}/games:
    post:
      operationId: submit_rounds
      summary: Submit a bot's games, lost and unfinished ones included
      description: Each spends an attempt, unless the same moves were sent for that round before. One
        illegal move, or one game too many, and none is stored.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RoundsRequest'}
            example:
              games:
              - {round: 1, history: 2e 2f 25 42 b8 78 47 74 6b 6g 6h gh 6h 7g 7h ch 47 1c 1k 15 1h kh
                  41 3k 3h 4h ah 46 14v2 f1 86 8a 8h eh 8h 5h 5h 5h 8h 3e 31 3h eh 53 5h 8h dh 5h 2h 2h
                  5h 78v4 7h 6h 6h 6h 6h 6h 2h 2h bh gh 5h ch ah kh 1h 1h 1h 4h 4h 6h 3h 3h 8h 8h 8h 8h}
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      security:
      - player: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RoundResults'}
              example:
                results:
                - {round: 1, won: true, moves: 78, score_id: a83e41f07b5c92d6e0f4}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [tournaments]
  /health:
    get:
      operationId: get_health
      summary: Report the state of the cache and the database
      description: It is always 200, since games can be served without either.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              example: {status: ok, version: 2.0.0, cache: ok, scores: ok}
        '400': {$ref: '#/components/responses/BadRequest'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        '429': {$ref: '#/components/responses/TooManyRequests'}
        '503': {$ref: '#/components/responses/ServiceUnavailable'}
      tags: [service]
components:
  schemas:
    VariantName:
      type: string
      enum: [eight-off, eight-off-any, eight-off-alternating, eight-off-doubling, bakers-game, seahaven,
        freecell]
    Board:
      type: object
      properties:
        columns:
          type: array
          description: A column's last card is exposed.
          maxItems: 52
          items:
            type: array
            items: {type: string, pattern: '^[A2-9TJQK][CDHS]$'}
        cells:
          type: array
          items:
            type: [string, 'null']
        foundations:
          type: object
          description: The top rank for each of `C`, `D`, `H` and `S`; 0 when empty.
          additionalProperties: {type: integer, minimum: 0, maximum: 13}
      required: [cells, columns, foundations]
      additionalProperties: false
    SolvitaireDeal:
      type: object
      properties:
        tableau piles:
          type: array
          items:
            type: array
            items: {type: string}
        cells:
          type: array
          items: {type: string}
        foundations:
          type: array
          items:
            type: array
            items: {type: string}
      required: [tableau piles]
      additionalProperties: false
    CardMove:
      type: object
      properties:
        card: {type: string, description: 'The card that moves, with the run on it.'}
        to: {type: string, description: 'A pile''s name, the card to build on, `cell` or `foundation`.'}
      required: [card]
      additionalProperties: false
    Rules:
      type: object
      properties:
        cells: {type: integer, description: How many cells there are.}
        builds_by:
          type: string
          description: How columns build down.
          enum: [suit, alternating_color]
        empty_column:
          type: string
          description: What may fill an empty column.
          enum: [king, any]
      required: [builds_by, cells, empty_column]
      additionalProperties: false
    LegalMove:
      type: object
      properties:
        move: {type: string, description: The move in standard notation.}
        cards:
          type: array
          description: The cards that move, head first.
          items: {type: string}
        from: {type: string, description: The pile that they leave.}
        to: {type: string, description: The pile that they go to; `h` is home.}
      required: [cards, from, move, to]
      additionalProperties: false
    PlayedMove:
      type: object
      properties:
        move: {type: string, description: The move in standard notation.}
        cards:
          type: array
          description: The cards that move, head first.
          items: {type: string}
        from: {type: string, description: The pile that they leave.}
        to: {type: string, description: The pile that they go to; `h` is home.}
        text: {type: string, description: The move in plain English.}
        auto: {type: boolean, description: Made by auto-move.}
        steps:
          type: [array, 'null']
          description: A run's single-card moves. Null for one card, and for a run that only `eight-off-doubling`
            allows.
          items: {type: string}
      required: [auto, cards, from, move, steps, text, to]
      additionalProperties: false
    MoveOutcome:
      type: object
      properties:
        played:
          description: 'The move, then any auto-moves: add them to `history`.'
          type: array
          items: {$ref: '#/components/schemas/PlayedMove'}
        board: {$ref: '#/components/schemas/Board'}
        status:
          type: string
          description: As in a state.
          enum: [playing, won, stuck]
        max_run: {type: integer, description: As in a state.}
        legal_moves:
          description: As in a state.
          type: array
          items: {$ref: '#/components/schemas/LegalMove'}
        taps:
          type: array
          description: For each card that can move, the legal move that a tap on it makes.
          items: {type: string}
      required: [board, legal_moves, max_run, played, status, taps]
      additionalProperties: false
    Preview:
      type: object
      properties:
        taps:
          type: array
          description: For each card that can move, the legal move that a tap on it makes.
          items: {type: string}
        outcomes:
          description: One for each legal move, or none near the history's limit.
          type: array
          items: {$ref: '#/components/schemas/MoveOutcome'}
      required: [outcomes, taps]
      additionalProperties: false
    OpenGame:
      type: object
      properties:
        tournament: {type: string, description: 'The tournament''s id, if the game is a round of one.'}
        round: {type: integer, description: 'Which round, from 1.'}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        rules: {description: 'The variant''s rules, or the house rules asked for.', $ref: '#/components/schemas/Rules'}
        deal:
          type: [integer, 'null']
          description: Null for a custom board.
        board: {$ref: '#/components/schemas/Board'}
        history:
          type: array
          description: Every move so far, in canonical notation. Send it back with the next move.
          items: {type: string}
        move_count: {type: integer, description: The history's length.}
        undo_to:
          type: [integer, 'null']
          description: How many history entries to keep to undo one move.
        status:
          type: string
          description: '`stuck` means that no legal move is left.'
          enum: [playing, won, stuck]
        max_run: {type: integer, description: The longest run that may move onto a card.}
        legal_moves:
          description: One move for each distinct outcome.
          type: array
          items: {$ref: '#/components/schemas/LegalMove'}
        preview: {$ref: '#/components/schemas/Preview'}
        winnable:
          type: [boolean, 'null']
          description: Whether the deal can be won from its opening, if known.
        par:
          type: [integer, 'null']
          description: The fewest moves that win the deal, if known.
        difficulty:
          type: [string, 'null']
          description: The deal's grade, if known.
          enum: [easy, medium, hard, expert, null]
        date: {type: string, format: date, description: A daily's date.}
        id: {type: string, description: 'The game''s id, and its score''s once it is won.'}
        outcome:
          type: string
          description: How it ended, if it has.
          enum: [won, resigned, expired, open]
        revision: {type: integer, description: Send it with the next save. It rises whenever the moves
            change.}
        assisted: {type: boolean, description: 'The player has had help on this deal, so a win is `assisted`.'}
        late: {type: boolean, description: A daily that was opened too late for its date's boards and
            for streaks.}
        ticket: {type: string, description: Send it to `/scores` with the winning history.}
        started_at: {type: string, format: date-time, description: When the clock started.}
        expires_at: {type: string, format: date-time, description: 'When the game becomes a loss; once
            it is over, when it ended.'}
        for_streak: {type: boolean, description: Whether winning or losing it changes the player's streak.}
      required: [assisted, board, deal, difficulty, expires_at, for_streak, history, id, late, legal_moves,
        max_run, move_count, outcome, par, revision, rules, started_at, status, ticket, undo_to, variant,
        winnable]
      additionalProperties: false
    Problem:
      type: object
      properties:
        type: {type: string, description: A URI for the `code`.}
        title: {type: string, description: The `code` in words.}
        status: {type: integer, description: The HTTP status.}
        detail: {type: string, description: 'What went wrong, for a player to read.'}
        code: {type: string, description: 'A stable name for the kind of error, such as `illegal_move`.'}
        errors:
          type: object
          description: What is wrong, by field.
          additionalProperties:
            type: array
            items: {type: string}
        index: {type: integer, description: 'The refused move''s place in the history, from 0.'}
        move:
          description: The refused move.
          anyOf:
          - {type: string}
          - {$ref: '#/components/schemas/CardMove'}
        reason:
          type: string
          description: Why a move is illegal.
          enum: [empty_source, card_covered, cell_occupied, wrong_suit, wrong_color, wrong_rank, king_only,
            not_a_run, run_too_long, from_foundation, game_over]
        cards:
          type: array
          description: For an illegal move, the cards that `detail` names, in order.
          items: {type: string}
        deal: {type: integer, description: 'On a 409 from /games, the deal that is open.'}
        game: {description: 'On a 409 from /games, the game.', $ref: '#/components/schemas/OpenGame'}
        limit: {type: integer, description: The limit that was passed.}
        ticket: {type: string, description: 'On a 429 or 503 from `/scores`: the ticket to retry with.'}
      required: [code, detail, status, title, type]
      additionalProperties: false
    VariantRules:
      type: object
      properties:
        cells: {type: integer, description: How many cells there are.}
        builds_by:
          type: string
          description: How columns build down.
          enum: [suit, alternating_color]
        empty_column:
          type: string
          description: What may fill an empty column.
          enum: [king, any]
        name: {type: string, description: What the `variant` field takes.}
        title: {type: string, description: The name to show.}
        columns: {type: integer, description: How many columns there are.}
        dealt_cells: {type: integer, description: How many cells the deal fills.}
        run_limit: {type: string, description: 'The longest run, for c empty cells and e spare empty columns.'}
      required: [builds_by, cells, columns, dealt_cells, empty_column, name, run_limit, title]
      additionalProperties: false
    VariantList:
      type: object
      properties:
        variants:
          description: The default comes first.
          type: array
          items: {$ref: '#/components/schemas/VariantRules'}
      required: [variants]
      additionalProperties: false
    DealState:
      type: object
      properties:
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        rules: {description: 'The variant''s rules, or the house rules asked for.', $ref: '#/components/schemas/Rules'}
        deal:
          type: [integer, 'null']
          description: Null for a custom board.
        board: {$ref: '#/components/schemas/Board'}
        history:
          type: array
          description: Every move so far, in canonical notation. Send it back with the next move.
          items: {type: string}
        move_count: {type: integer, description: The history's length.}
        undo_to:
          type: [integer, 'null']
          description: How many history entries to keep to undo one move.
        status:
          type: string
          description: '`stuck` means that no legal move is left.'
          enum: [playing, won, stuck]
        max_run: {type: integer, description: The longest run that may move onto a card.}
        legal_moves:
          description: One move for each distinct outcome.
          type: array
          items: {$ref: '#/components/schemas/LegalMove'}
        preview: {$ref: '#/components/schemas/Preview'}
        winnable:
          type: [boolean, 'null']
          description: Whether the deal can be won from its opening, if known.
        par:
          type: [integer, 'null']
          description: The fewest moves that win the deal, if known.
        difficulty:
          type: [string, 'null']
          description: The deal's grade, if known.
          enum: [easy, medium, hard, expert, null]
        date: {type: string, format: date, description: A daily's date.}
      required: [board, deal, difficulty, history, legal_moves, max_run, move_count, par, rules, status,
        undo_to, variant, winnable]
      additionalProperties: false
    DealRequest:
      type: object
      properties:
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        deal:
          description: A number, `random` (the default) or `daily`.
          anyOf:
          - {type: integer, minimum: 1, maximum: 8589934591}
          - type: string
            enum: [random, daily]
          - {type: 'null'}
        board:
          description: 'Instead of `deal`: a starting position, as JSON or board text.'
          anyOf:
          - {$ref: '#/components/schemas/Board'}
          - {type: string}
          - {$ref: '#/components/schemas/SolvitaireDeal'}
          - {type: 'null'}
        history:
          description: The moves so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
            reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        cells:
          description: 'A house rule: how many cells there are. No fewer than the deal fills.'
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: 'A house rule: how columns build down.'
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: 'A house rule: what may fill an empty column. With `any`, spare columns double
            the run.'
          type: [string, 'null']
          enum: [king, any, null]
        date:
          description: The daily's date; today in UTC by default, and tomorrow at the latest.
          type: [string, 'null']
          format: date
        difficulty:
          description: The grade to draw a random deal from.
          type: [string, 'null']
          enum: [easy, medium, hard, expert, null]
        auto:
          description: 'Make any auto-moves that are due. Default: `false`.'
          type: [boolean, 'null']
        preview:
          description: Add what each legal move would lead to, with or without its auto-moves.
          type: [string, 'null']
          enum: [with_auto, without_auto, null]
      additionalProperties: false
    MoveRequest:
      type: object
      properties:
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        deal:
          description: The deal's number, as in Microsoft FreeCell.
          type: [integer, 'null']
          minimum: 1
          maximum: 8589934591
        board:
          description: 'Instead of `deal`: a starting position, as JSON or board text.'
          anyOf:
          - {$ref: '#/components/schemas/Board'}
          - {type: string}
          - {$ref: '#/components/schemas/SolvitaireDeal'}
          - {type: 'null'}
        history:
          description: The moves so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
            reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        cells:
          description: 'A house rule: how many cells there are. No fewer than the deal fills.'
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: 'A house rule: how columns build down.'
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: 'A house rule: what may fill an empty column. With `any`, spare columns double
            the run.'
          type: [string, 'null']
          enum: [king, any, null]
        move:
          description: A move in notation, or named by its card.
          anyOf:
          - {type: string}
          - {$ref: '#/components/schemas/CardMove'}
        auto:
          description: 'Follow the move with auto-moves. Default: `false`.'
          type: [boolean, 'null']
        preview:
          description: Add what each legal move would lead to, with or without its auto-moves.
          type: [string, 'null']
          enum: [with_auto, without_auto, null]
      required: [move]
      additionalProperties: false
    MoveState:
      type: object
      properties:
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        rules: {description: 'The variant''s rules, or the house rules asked for.', $ref: '#/components/schemas/Rules'}
        deal:
          type: [integer, 'null']
          description: Null for a custom board.
        board: {$ref: '#/components/schemas/Board'}
        history:
          type: array
          description: Every move so far, in canonical notation. Send it back with the next move.
          items: {type: string}
        move_count: {type: integer, description: The history's length.}
        undo_to:
          type: [integer, 'null']
          description: How many history entries to keep to undo one move.
        status:
          type: string
          description: '`stuck` means that no legal move is left.'
          enum: [playing, won, stuck]
        max_run: {type: integer, description: The longest run that may move onto a card.}
        legal_moves:
          description: One move for each distinct outcome.
          type: array
          items: {$ref: '#/components/schemas/LegalMove'}
        preview: {$ref: '#/components/schemas/Preview'}
        played:
          description: The move, then its auto-moves.
          type: array
          items: {$ref: '#/components/schemas/PlayedMove'}
      required: [board, deal, history, legal_moves, max_run, move_count, played, rules, status, undo_to,
        variant]
      additionalProperties: false
    PlanStep:
      type: object
      properties:
        move: {type: string, description: The move in standard notation.}
        cards:
          type: array
          description: The cards that move, head first.
          items: {type: string}
        source: {type: string, description: The pile that they leave.}
        target: {type: string, description: The pile that they go to; `h` is home.}
        text: {type: string, description: The move in plain English.}
      required: [cards, move, source, target, text]
      additionalProperties: false
    Plan:
      type: object
      properties:
        goal:
          type: string
          description: 'What the moves achieve: `card` is home, `column` is empty, `card` starts a column,
            `card` has no lower card of its suit under it, or `card` is out of its cell.'
          enum: [send_home, empty_column, fill_column, untie_knot, free_cell]
        card:
          type: [string, 'null']
          description: The card that the goal is about. Null for `empty_column`.
        column:
          type: [string, 'null']
          description: The column, for `empty_column`.
        moves:
          type: array
          description: The shortest start of the winning line that achieves the goal.
          items: {type: string}
        steps:
          description: The same moves, spelled out.
          type: array
          items: {$ref: '#/components/schemas/PlanStep'}
        nudge: {type: string, description: 'The goal in plain English, without the move.'}
        text: {type: string, description: 'The goal in one sentence, then what to do, in at most 40 words.
            In a review it leaves out the first move, which `better_text` gives.'}
      required: [card, column, goal, moves, nudge, steps, text]
      additionalProperties: false
    Hint:
      type: object
      properties:
        verdict:
          type: string
          description: Whether the position can be won; `unknown` if the budget ran out.
          enum: [winnable, lost, unknown]
        line:
          type: array
          description: Every move to the win, replayed by the engine. Empty when there is none.
          items: {type: string}
        shortest: {type: boolean, description: It is proved that no win is shorter.}
        kind:
          type: string
          description: '`none` only when the game is won or stuck.'
          enum: [winning, best_guess, none]
        move:
          description: The move to make. A best guess has none when all that are left lead in circles.
          anyOf:
          - {$ref: '#/components/schemas/PlayedMove'}
          - {type: 'null'}
        rewind_to:
          type: [integer, 'null']
          description: In a lost position, the length of the longest history that can still be won.
        plan:
          description: What the move is for. Null without a winning line.
          anyOf:
          - {$ref: '#/components/schemas/Plan'}
          - {type: 'null'}
        trapped:
          type: [array, 'null']
          description: For each suit that cannot be finished, the lowest card that no moves can send home.
            Null unless the position is lost and a complete search found them.
          items: {type: string}
        why_lost:
          type: [string, 'null']
          description: '`trapped`, in plain English.'
      required: [kind, line, move, plan, rewind_to, shortest, trapped, verdict, why_lost]
      additionalProperties: false
    GameReference:
      type: object
      properties:
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        deal:
          description: The deal's number, as in Microsoft FreeCell.
          type: [integer, 'null']
          minimum: 1
          maximum: 8589934591
        board:
          description: 'Instead of `deal`: a starting position, as JSON or board text.'
          anyOf:
          - {$ref: '#/components/schemas/Board'}
          - {type: string}
          - {$ref: '#/components/schemas/SolvitaireDeal'}
          - {type: 'null'}
        history:
          description: The moves so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
            reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        cells:
          description: 'A house rule: how many cells there are. No fewer than the deal fills.'
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: 'A house rule: how columns build down.'
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: 'A house rule: what may fill an empty column. With `any`, spare columns double
            the run.'
          type: [string, 'null']
          enum: [king, any, null]
      additionalProperties: false
    Solution:
      type: object
      properties:
        verdict:
          type: string
          description: Whether the position can be won; `unknown` if the budget ran out.
          enum: [winnable, lost, unknown]
        line:
          type: array
          description: Every move to the win, replayed by the engine. Empty when there is none.
          items: {type: string}
        shortest: {type: boolean, description: It is proved that no win is shorter.}
        lower_bound:
          type: [integer, 'null']
          description: No win has fewer moves. Null when lost.
        nodes: {type: integer, description: How much of the budget was used.}
      required: [line, lower_bound, nodes, shortest, verdict]
      additionalProperties: false
    SolveRequest:
      type: object
      properties:
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        deal:
          description: The deal's number, as in Microsoft FreeCell.
          type: [integer, 'null']
          minimum: 1
          maximum: 8589934591
        board:
          description: 'Instead of `deal`: a starting position, as JSON or board text.'
          anyOf:
          - {$ref: '#/components/schemas/Board'}
          - {type: string}
          - {$ref: '#/components/schemas/SolvitaireDeal'}
          - {type: 'null'}
        history:
          description: The moves so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
            reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        cells:
          description: 'A house rule: how many cells there are. No fewer than the deal fills.'
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: 'A house rule: how columns build down.'
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: 'A house rule: what may fill an empty column. With `any`, spare columns double
            the run.'
          type: [string, 'null']
          enum: [king, any, null]
        goal:
          description: 'Any win, or the fewest moves. Default: `any`.'
          type: [string, 'null']
          enum: [any, shortest, null]
        max_nodes:
          description: 'The most work that the request''s searches may do, in positions. Default: `500000`.'
          type: [integer, 'null']
          minimum: 1
          maximum: 2000000
      additionalProperties: false
    RatedMove:
      type: object
      properties:
        move: {type: string, description: The move in standard notation.}
        cards:
          type: array
          description: The cards that move, head first.
          items: {type: string}
        from: {type: string, description: The pile that they leave.}
        to: {type: string, description: The pile that they go to; `h` is home.}
        verdict:
          type: string
          description: Whether the position after this move can be won; `unknown` if the budget ran out.
          enum: [winnable, lost, unknown]
        moves_to_win:
          type: [integer, 'null']
          description: The best win found, counting this move.
        shortest: {type: boolean, description: It is proved that no win that starts with this move is
            shorter.}
        plan:
          description: How that win starts.
          anyOf:
          - {$ref: '#/components/schemas/Plan'}
          - {type: 'null'}
        text: {type: string, description: The move in plain English.}
      required: [cards, from, move, moves_to_win, plan, shortest, text, to, verdict]
      additionalProperties: false
    Knot:
      type: object
      properties:
        card: {type: string, description: A card that lies over a lower card of its own suit.}
        over: {type: string, description: The lowest such card.}
      required: [card, over]
      additionalProperties: false
    Analysis:
      type: object
      properties:
        verdict:
          type: string
          description: Whether the position can be won; `unknown` if the budget ran out.
          enum: [winnable, lost, unknown]
        moves:
          description: Every legal move, best first.
          type: array
          items: {$ref: '#/components/schemas/RatedMove'}
        knots:
          description: Every knot, column by column.
          type: array
          items: {$ref: '#/components/schemas/Knot'}
      required: [knots, moves, verdict]
      additionalProperties: false
    AnalysisRequest:
      type: object
      properties:
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        deal:
          description: The deal's number, as in Microsoft FreeCell.
          type: [integer, 'null']
          minimum: 1
          maximum: 8589934591
        board:
          description: 'Instead of `deal`: a starting position, as JSON or board text.'
          anyOf:
          - {$ref: '#/components/schemas/Board'}
          - {type: string}
          - {$ref: '#/components/schemas/SolvitaireDeal'}
          - {type: 'null'}
        history:
          description: The moves so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
            reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        cells:
          description: 'A house rule: how many cells there are. No fewer than the deal fills.'
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: 'A house rule: how columns build down.'
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: 'A house rule: what may fill an empty column. With `any`, spare columns double
            the run.'
          type: [string, 'null']
          enum: [king, any, null]
        max_nodes:
          description: 'The most work that the request''s searches may do, in positions. Default: `1000000`.'
          type: [integer, 'null']
          minimum: 1
          maximum: 2000000
      additionalProperties: false
    ReviewedMove:
      type: object
      properties:
        move: {type: string, description: The history entry.}
        cards:
          type: array
          description: The cards that moved, head first.
          items: {type: string}
        verdict:
          type: string
          description: Whether the position after this move can be won; `unknown` if the budget ran out.
          enum: [winnable, lost, unknown]
        wasted:
          type: [integer, 'null']
          description: How much it lengthened the shortest win, when proved.
        at_least:
          type: [integer, 'null']
          description: It wasted no fewer. Null unless `verdict` is `winnable`.
        at_most:
          type: [integer, 'null']
          description: It wasted no more. Null unless `verdict` is `winnable`.
        better:
          type: [string, 'null']
          description: What to play instead of a wasteful or losing move.
        better_text:
          type: [string, 'null']
          description: The better move in plain English.
        plan:
          description: What the better move is for. Given for the key moves, and the first 200 that have
            a better one.
          anyOf:
          - {$ref: '#/components/schemas/Plan'}
          - {type: 'null'}
        text: {type: string, description: The move in plain English.}
      required: [at_least, at_most, better, better_text, cards, move, plan, text, verdict, wasted]
      additionalProperties: false
    Stretch:
      type: object
      properties:
        first: {type: integer, description: The index of its first move.}
        last: {type: integer, description: The index of its last move.}
        at_least: {type: integer, description: 'Together they wasted no fewer, counting their own `at_least`.'}
        better: {type: string, description: What to play instead of the first.}
        better_text: {type: string, description: The better move in plain English.}
        plan: {description: What the better move is for., $ref: '#/components/schemas/Plan'}
        line:
          type: array
          description: The shorter win that proves it, from the position before `first`.
          items: {type: string}
      required: [at_least, better, better_text, first, last, line, plan]
      additionalProperties: false
    ReviewSummary:
      type: object
      properties:
        moves: {type: integer, description: How many were played.}
        par:
          type: [integer, 'null']
          description: The fewest moves that win from the start, when proved.
        wasted:
          type: [integer, 'null']
          description: The total while the game could be won, when proved.
        unjudged:
          type: [integer, 'null']
          description: The moves over par that could not be pinned on any move. With every move's `at_least`,
            it adds up to `wasted`, and is null when that is.
        key_moves:
          type: array
          description: 'At most three indices: the losing move, then the costliest.'
          items: {type: integer}
        text: {type: string, description: 'How the game went, in plain English. It counts moves from 1.'}
      required: [key_moves, moves, par, text, unjudged, wasted]
      additionalProperties: false
    Review:
      type: object
      properties:
        verdict:
          type: string
          description: Whether the final position can be won; `unknown` if the budget ran out.
          enum: [winnable, lost, unknown]
        losing_move:
          type: [integer, 'null']
          description: The index of the move that lost the game.
        moves:
          description: One for each history entry.
          type: array
          items: {$ref: '#/components/schemas/ReviewedMove'}
        stretches:
          description: Moves that together wasted more than could be pinned on them one by one. The costliest
            come first, and there are at most 10.
          type: array
          items: {$ref: '#/components/schemas/Stretch'}
        summary: {description: The game as a whole., $ref: '#/components/schemas/ReviewSummary'}
        trapped:
          type: [array, 'null']
          description: For each suit that cannot be finished, the lowest card that no moves can send home.
            Null unless the position just after the losing move, or else the opening, is lost and a complete
            search found them.
          items: {type: string}
        why_lost:
          type: [string, 'null']
          description: '`trapped`, in plain English.'
        puzzle:
          type: [string, 'null']
          description: The id of a puzzle made from the losing move or the worst slip.
      required: [losing_move, moves, puzzle, stretches, summary, trapped, verdict, why_lost]
      additionalProperties: false
    Puzzle:
      type: object
      properties:
        id: {type: string, description: A shipped puzzle's is short. Any other carries the whole puzzle.}
        kind:
          type: string
          description: '`save`: send one more card home, with the game still winnable. `finish`: win the
            game.'
          enum: [save, finish]
        rating:
          type: [integer, 'null']
          description: Its rating now. Null unless the puzzle is shipped.
        themes:
          type: array
          description: The goals, as in a plan, that the solution achieves.
          items: {type: string}
        fewest: {type: integer, description: The fewest moves that solve it.}
        max_moves: {type: integer, description: The most moves that a try may take.}
        text: {type: string, description: 'The task, in plain English.'}
        state: {description: The position., $ref: '#/components/schemas/DealState'}
        date: {type: string, format: date, description: A daily puzzle's date.}
      required: [fewest, id, kind, max_moves, rating, state, text, themes]
      additionalProperties: false
    PuzzleTry:
      type: object
      properties:
        moves:
          description: All of the player's moves so far. Automatic ones may be left out.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        give_up:
          description: 'End the try as failed, and show the solution. Default: `false`.'
          type: [boolean, 'null']
      additionalProperties: false
    RatingChange:
      type: object
      properties:
        before: {type: integer, description: The player's puzzle rating before this try.}
        after: {type: integer, description: And after it.}
      required: [after, before]
      additionalProperties: false
    PuzzleJudgement:
      type: object
      properties:
        status:
          type: string
          description: '`failed` as soon as the goal is proved out of reach.'
          enum: [playing, solved, failed]
        state: {description: The position after the moves., $ref: '#/components/schemas/DealState'}
        moves_left: {type: integer, description: How many of `max_moves` are unused.}
        solution:
          type: array
          description: 'Once the try has ended: a shortest one.'
          items: {type: string}
        trapped:
          type: array
          description: 'Where the game is lost: for each suit that cannot be finished, the lowest card
            that no moves can send home.'
          items: {type: string}
        rating: {description: 'With a token, on the first ended try of a shipped puzzle.', $ref: '#/components/schemas/RatingChange'}
        text: {type: string, description: 'How the try stands, in plain English.'}
      required: [moves_left, state, status, text]
      additionalProperties: false
    VerifyRequest:
      type: object
      properties:
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        deal:
          description: The deal's number, as in Microsoft FreeCell.
          type: [integer, 'null']
          minimum: 1
          maximum: 8589934591
        board:
          description: 'Instead of `deal`: a starting position, as JSON or board text.'
          anyOf:
          - {$ref: '#/components/schemas/Board'}
          - {type: string}
          - {$ref: '#/components/schemas/SolvitaireDeal'}
          - {type: 'null'}
        history:
          description: The moves so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: '`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol`
            reads lines for PySolFC''s and Freecell Solver''s layout of a numbered deal. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        cells:
          description: 'A house rule: how many cells there are. No fewer than the deal fills.'
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: 'A house rule: how columns build down.'
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: 'A house rule: what may fill an empty column. With `any`, spare columns double
            the run.'
          type: [string, 'null']
          enum: [king, any, null]
        games:
          type: [array, 'null']
          description: With 200,000 moves in all.
          maxItems: 1000
          items: {$ref: '#/components/schemas/GameReference'}
      additionalProperties: false
    GameVerification:
      type: object
      properties:
        valid: {type: boolean, description: Every move is legal.}
        won: {type: boolean, description: 'It is valid, and all 52 cards are home.'}
        move_count: {type: integer, description: 'How many moves were made, up to any bad one.'}
        par:
          type: [integer, 'null']
          description: The fewest moves that win the deal. Null where none is tabled.
        error:
          description: The first fault.
          anyOf:
          - {$ref: '#/components/schemas/Problem'}
          - {type: 'null'}
      required: [error, move_count, par, valid, won]
      additionalProperties: false
    BatchSummary:
      type: object
      properties:
        games: {type: integer, description: 'How many games were sent, bad ones included.'}
        won: {type: integer, description: How many were won.}
        mean_over_par:
          type: [number, 'null']
          description: Moves over par, in the wins that have a par. Null with none.
      required: [games, mean_over_par, won]
      additionalProperties: false
    Verification:
      type: object
      properties:
        valid: {type: boolean, description: Every move is legal.}
        won: {type: boolean, description: 'It is valid, and all 52 cards are home.'}
        move_count: {type: integer, description: 'How many moves were made, up to any bad one.'}
        par:
          type: [integer, 'null']
          description: The fewest moves that win the deal. Null where none is tabled.
        error:
          description: The first fault.
          anyOf:
          - {$ref: '#/components/schemas/Problem'}
          - {type: 'null'}
        results:
          description: One for each game, in order.
          type: array
          items: {$ref: '#/components/schemas/GameVerification'}
        summary: {description: The batch as a whole., $ref: '#/components/schemas/BatchSummary'}
      additionalProperties: false
    SignUpRequest:
      type: object
      properties:
        name: {description: For display; not unique. Any text without control characters., type: string,
          minLength: 1, maxLength: 64}
        kind:
          description: 'Humans and bots have separate boards. Default: `human`.'
          type: [string, 'null']
          enum: [human, bot, null]
        external_id:
          description: 'With an operator key: the host site''s own key for this account.'
          anyOf:
          - {type: string, minLength: 1, maxLength: 255}
          - {type: integer}
          - {type: 'null'}
        managed:
          description: With an operator key. Only an operator may rename or delete them, as is the default
            for an account.
          type: [boolean, 'null']
      required: [name]
      additionalProperties: false
    PlayerWithToken:
      type: object
      properties:
        id: {type: string, description: The player's id.}
        name: {type: string, description: 'Plain text that the player chose: escape it before putting
            it in HTML.'}
        kind:
          type: string
          description: Which boards the player is on.
          enum: [human, bot]
        token: {type: string, description: 'Send it as `Authorization: Bearer …`. It is good until it
            is revoked.'}
      required: [id, kind, name, token]
      additionalProperties: false
    Account:
      type: object
      properties:
        id: {type: string, description: The player's id.}
        name: {type: string, description: 'Plain text that the player chose: escape it before putting
            it in HTML.'}
        kind:
          type: string
          description: Which boards the player is on.
          enum: [human, bot]
        external_id:
          type: [string, 'null']
          description: The host site's key for the account.
        managed: {type: boolean, description: Only an operator may rename or delete them.}
        banned: {type: boolean, description: 'They are on no board, and may not play ranked games.'}
      required: [banned, external_id, id, kind, managed, name]
      additionalProperties: false
    RenameRequest:
      type: object
      properties:
        name:
          description: For display; not unique. Any text without control characters.
          type: [string, 'null']
          minLength: 1
          maxLength: 64
        external_id:
          description: 'With an operator key: the account that this guest becomes.'
          anyOf:
          - {type: string, minLength: 1, maxLength: 255}
          - {type: integer}
          - {type: 'null'}
        managed:
          description: With `external_id`. Only an operator may rename or delete them, unless this is
            false.
          type: [boolean, 'null']
      additionalProperties: false
    Player:
      type: object
      properties:
        id: {type: string, description: The player's id.}
        name: {type: string, description: 'Plain text that the player chose: escape it before putting
            it in HTML.'}
        kind:
          type: string
          description: Which boards the player is on.
          enum: [human, bot]
      required: [id, kind, name]
      additionalProperties: false
    Followed:
      type: object
      properties:
        players:
          description: By name. There are 200 at most.
          type: array
          items: {$ref: '#/components/schemas/Player'}
      required: [players]
      additionalProperties: false
    PlayerRecords:
      type: object
      properties:
        id: {type: string, description: The player's id.}
        name: {type: string, description: 'Plain text that the player chose: escape it before putting
            it in HTML.'}
        kind:
          type: string
          description: Which boards the player is on.
          enum: [human, bot]
        managed: {type: boolean, description: Only an operator may rename or delete them.}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        games: {type: integer, description: 'Ranked games finished, won or lost.'}
        wins: {type: integer, description: Distinct deals won.}
        streak: {type: integer, description: 'Wins in a row, counting only `random` deals and first tries
            at a daily.'}
        best_streak: {type: integer, description: The longest streak.}
        best_time_ms:
          type: [integer, 'null']
          description: The fastest unaided win.
        fewest_moves:
          type: [integer, 'null']
          description: The shortest unaided win.
        achievements:
          type: array
          description: Those earned so far, of `under_100_moves`, `six_cells`, `king_to_empty_column`,
            `par`.
          items: {type: string}
        day_streak: {type: integer, description: 'Dates in a row, up to now, whose daily was won fairly
            and on time.'}
        best_day_streak: {type: integer, description: The longest such run.}
        games_won: {type: integer, description: Fair wins. The means are of these.}
        mean_moves:
          type: [number, 'null']
          description: Moves a win.
        mean_time_ms:
          type: [integer, 'null']
          description: The time of a timed win.
        mean_over_par:
          type: [number, 'null']
          description: Moves over par, where par is known. The lower, the more skilled.
        puzzle_rating:
          type: [integer, 'null']
          description: Null until they have ended a try at a puzzle.
      required: [achievements, best_day_streak, best_streak, best_time_ms, day_streak, fewest_moves, games,
        games_won, id, kind, managed, mean_moves, mean_over_par, mean_time_ms, name, puzzle_rating, streak,
        variant, wins]
      additionalProperties: false
    PastGame:
      type: object
      properties:
        tournament: {type: string, description: 'The tournament''s id, if the game is a round of one.'}
        round: {type: integer, description: 'Which round, from 1.'}
        id: {type: string, description: 'The game''s id, and its score''s if it was won.'}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        deal:
          type: [integer, 'null']
          description: Null to others while its tournament runs.
        date:
          type: [string, 'null']
          format: date
          description: For a daily.
        outcome:
          type: string
          description: How it ended, if it has.
          enum: [won, resigned, expired, open]
        started_at: {type: string, format: date-time, description: When the clock started.}
        ended_at: {type: string, format: date-time, description: 'When it ended; for an open game, when
            it will expire.'}
        for_streak: {type: boolean, description: Whether winning or losing it changes the player's streak.}
        moves:
          type: [integer, 'null']
          description: A win's length.
        time_ms:
          type: [integer, 'null']
          description: A timed win's time.
        score_id:
          type: [string, 'null']
          description: A win's score.
        par:
          type: [integer, 'null']
          description: A win's par, if it is known and not secret.
        flagged: {type: boolean, description: 'A win that was too fast for a person, and is on no board.'}
        pending: {type: boolean, description: A win that is still to be compared with the solver's lines.}
        signals:
          type: array
          description: Why the score is on no `fair` board. A bot's `retry` does not count.
          items:
            type: string
            enum: [assisted, retry, solver_line, copied]
        ticket: {type: string, description: 'An open game''s ticket, for its own player alone.'}
      required: [date, deal, ended_at, flagged, for_streak, id, moves, outcome, par, pending, score_id,
        signals, started_at, time_ms, variant]
      additionalProperties: false
    GamePage:
      type: object
      properties:
        games:
          description: Newest first.
          type: array
          items: {$ref: '#/components/schemas/PastGame'}
        next_cursor:
          type: [string, 'null']
          description: Null on the last page.
      required: [games, next_cursor]
      additionalProperties: false
    CalendarDay:
      type: object
      properties:
        date: {type: string, format: date, description: The daily's date.}
        result:
          type: [string, 'null']
          description: Null if it was not played.
          enum: [won, won_late, tried, null]
        score_id:
          type: [string, 'null']
          description: The best win's score.
      required: [date, result, score_id]
      additionalProperties: false
    Calendar:
      type: object
      properties:
        days:
          description: Each day of the month that has begun somewhere.
          type: array
          items: {$ref: '#/components/schemas/CalendarDay'}
      required: [days]
      additionalProperties: false
    Help:
      type: object
      properties:
        helped: {type: boolean, description: A win of this deal will be `assisted`.}
      required: [helped]
      additionalProperties: false
    OpenGameRequest:
      type: object
      properties:
        cells:
          description: A game under house rules cannot be ranked, so this must be the variant's own.
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: A game under house rules cannot be ranked, so this must be the variant's own.
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: A game under house rules cannot be ranked, so this must be the variant's own.
          type: [string, 'null']
          enum: [king, any, null]
        variant: {description: 'The game: the tournament''s, or else `eight-off` by default.', $ref: '#/components/schemas/VariantName'}
        deal:
          description: A number, `random` (the default) or `daily`.
          anyOf:
          - {type: integer, minimum: 1, maximum: 8589934591}
          - type: string
            enum: [random, daily]
          - {type: 'null'}
        date:
          description: The daily's date, such as the player's own. Today in UTC, by default.
          type: [string, 'null']
          format: date
        difficulty:
          description: The grade to draw a random deal from.
          type: [string, 'null']
          enum: [easy, medium, hard, expert, null]
        tournament:
          description: 'Instead of `deal`: a tournament''s id. The game spends an attempt.'
          type: [string, 'null']
        round:
          description: The tournament's round.
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
        auto:
          description: 'Make any auto-moves that are due. Default: `false`.'
          type: [boolean, 'null']
        resign:
          description: 'First give up the `ticket`''s game, which is a loss. Default: `false`.'
          type: [boolean, 'null']
        ticket:
          description: 'With `resign`: the ticket of the game to give up.'
          type: [string, 'null']
      additionalProperties: false
    SaveRequest:
      type: object
      properties:
        history:
          description: Every move so far, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
        revision: {description: 'The game''s, as this client last saw it.', type: integer, minimum: 0,
          maximum: 1073741824}
        notation:
          description: 'As for `/move`. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
      required: [history, revision]
      additionalProperties: false
    ResignRequest:
      type: object
      properties:
        ticket: {description: The ticket of the game to give up., type: string}
        history:
          description: The moves to keep. Those last saved, by default.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: 'As for `/move`. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
      required: [ticket]
      additionalProperties: false
    PlayerName:
      type: object
      properties:
        id: {type: string, description: The player's id.}
        name: {type: string, description: 'Plain text that the player chose: escape it before putting
            it in HTML.'}
      required: [id, name]
      additionalProperties: false
    BoardEntry:
      type: object
      properties:
        rank: {type: integer, description: 'Equal values share a rank: 1, 1, 3.'}
        player: {description: Whose result it is., $ref: '#/components/schemas/PlayerName'}
        value: {type: integer, description: 'Moves, milliseconds, distinct deals won, the best streak,
            a rating, or a total.'}
        wins: {type: integer, description: 'On a tournament''s board, the rounds won.'}
        at: {type: string, format: date-time, description: When it was achieved. Of equal values the earlier
            is listed first.}
        score_id: {type: string, description: 'On a deal''s board, the game''s score.'}
        score_ids:
          type: array
          description: Once a human tournament has ended, the score of each round won.
          items: {type: string}
        signals:
          type: array
          description: Those of `score_id`'s game. Empty without one.
          items:
            type: string
            enum: [assisted, retry, solver_line, copied]
      required: [at, player, rank, signals, value]
      additionalProperties: false
    BoardPage:
      type: object
      properties:
        entries:
          description: Best first, one for each player.
          type: array
          items: {$ref: '#/components/schemas/BoardEntry'}
        total: {type: integer, description: How many entries the whole board has.}
        next_cursor:
          type: [string, 'null']
          description: Null on the last page.
        final: {type: boolean, description: 'On a tournament''s board: only moderation can change it now.'}
      required: [entries, next_cursor, total]
      additionalProperties: false
    Figures:
      type: object
      properties:
        best:
          type: [integer, 'null']
          description: The least.
        median:
          type: [number, 'null']
          description: The middle.
      required: [best, median]
      additionalProperties: false
    Statistics:
      type: object
      properties:
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        deal: {type: integer, description: The deal's number.}
        date:
          type: [string, 'null']
          format: date
          description: For a daily.
        players: {type: integer, description: Players who have finished a ranked game of it.}
        games: {type: integer, description: 'Ranked games finished, won or lost.'}
        wins: {type: integer, description: Those that were won.}
        par:
          type: [integer, 'null']
          description: The fewest moves that win, if known.
        moves: {description: The wins' lengths., $ref: '#/components/schemas/Figures'}
        time_ms: {description: The timed wins' times., $ref: '#/components/schemas/Figures'}
      required: [date, deal, games, moves, par, players, time_ms, variant, wins]
      additionalProperties: false
    ScoreRequest:
      type: object
      properties:
        cells:
          description: A game under house rules cannot be ranked, so this must be the variant's own.
          type: [integer, 'null']
          minimum: 0
          maximum: 8
        builds_by:
          description: A game under house rules cannot be ranked, so this must be the variant's own.
          type: [string, 'null']
          enum: [suit, alternating_color, null]
        empty_column:
          description: A game under house rules cannot be ranked, so this must be the variant's own.
          type: [string, 'null']
          enum: [king, any, null]
        ticket:
          description: From `/games`. Only a bot may leave it out.
          type: [string, 'null']
        history:
          description: Every move of the win, auto-moves included.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        variant: {description: 'The game: the ticket''s by default, or else `eight-off`.', $ref: '#/components/schemas/VariantName'}
        deal:
          description: 'Instead of a ticket, for a bot: the deal''s number.'
          type: [integer, 'null']
          minimum: 1
          maximum: 8589934591
        notation:
          description: '`catalog` leaves auto-moves out. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
        assisted:
          description: 'The player had help, so the score is on no `fair` board. Default: `false`.'
          type: [boolean, 'null']
      additionalProperties: false
    Ranks:
      type: object
      properties:
        moves:
          type: [integer, 'null']
          description: By fewest moves.
        time:
          type: [integer, 'null']
          description: By best time.
      required: [moves, time]
      additionalProperties: false
    RankedScore:
      type: object
      properties:
        tournament: {type: string, description: 'The tournament''s id, if the game is a round of one.'}
        round: {type: integer, description: 'Which round, from 1.'}
        id: {type: string, description: The score's id.}
        player: {description: Who played it., $ref: '#/components/schemas/Player'}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        deal: {type: integer, description: The deal's number.}
        date:
          type: [string, 'null']
          format: date
          description: For a daily.
        moves: {type: integer, description: The history's length.}
        time_ms:
          type: [integer, 'null']
          description: From the ticket to the submission; null without a ticket.
        at: {type: string, format: date-time, description: When the game was won.}
        achievements:
          type: array
          description: What this game earned unaided, of `under_100_moves`, `six_cells`, `king_to_empty_column`,
            `par`.
          items: {type: string}
        ranks: {description: 'On its tournament''s board, or its daily''s or else its deal''s fair ones.',
          $ref: '#/components/schemas/Ranks'}
        flagged: {type: boolean, description: 'Too fast for a person: it is stored, but is on no board
            and in no record.'}
        flag_reason:
          type: [string, 'null']
          description: Why it is flagged, for the player to read.
        signals:
          type: array
          description: Why the score is on no `fair` board. A bot's `retry` does not count.
          items:
            type: string
            enum: [assisted, retry, solver_line, copied]
        pending: {type: boolean, description: 'The solver was busy, so `solver_line` may yet be added.
            Until then it is not fair.'}
        pending_reason:
          type: [string, 'null']
          description: Why it is not ranked yet, for the player to read.
      required: [achievements, at, date, deal, flag_reason, flagged, id, moves, pending, pending_reason,
        player, ranks, signals, time_ms, variant]
      additionalProperties: false
    EventPlayer:
      type: object
      properties:
        id: {type: string, description: The player's id.}
        name: {type: string, description: 'Plain text that the player chose: escape it before putting
            it in HTML.'}
        kind:
          type: string
          description: Which boards the player is on.
          enum: [human, bot]
        external_id:
          type: [string, 'null']
          description: The host site's key for the account.
      required: [external_id, id, kind, name]
      additionalProperties: false
    EventData:
      type: object
      properties:
        tournament: {type: string, description: 'The tournament''s id, if the game is a round of one.'}
        round: {type: integer, description: 'Which round, from 1.'}
        id: {type: string, description: 'The score''s id, or the deleted player''s.'}
        player: {description: 'The player, as they were then. Once erased, their name is empty.', $ref: '#/components/schemas/EventPlayer'}
        variant: {type: string, description: The game.}
        deal: {type: integer, description: The deal's number.}
        date:
          type: [string, 'null']
          format: date
          description: For a daily that was opened on time.
        moves: {type: integer, description: The history's length.}
        time_ms:
          type: [integer, 'null']
          description: Null without a ticket.
        at: {type: string, format: date-time, description: When the game was won.}
        achievements:
          type: array
          description: What the game earned.
          items: {type: string}
        flagged: {type: boolean, description: 'Too fast for a person, and on no board.'}
        signals:
          type: array
          description: Why the score is on no `fair` board. A bot's `retry` does not count.
          items:
            type: string
            enum: [assisted, retry, solver_line, copied]
        pending: {type: boolean, description: 'Its signals are not final: `/scores/{id}` will have them.'}
      required: [id, player]
      additionalProperties: false
    Event:
      type: object
      properties:
        id: {type: string, description: The event's place in the feed.}
        type:
          type: string
          description: What happened.
          enum: [score.created, score.deleted, player.deleted]
        timestamp: {type: string, format: date-time, description: When it happened.}
        data: {description: What it happened to., $ref: '#/components/schemas/EventData'}
      required: [data, id, timestamp, type]
      additionalProperties: false
    Feed:
      type: object
      properties:
        events:
          description: Oldest first. Empty when there is nothing new.
          type: array
          items: {$ref: '#/components/schemas/Event'}
        next_cursor: {type: string, description: 'The next request''s `after`. It is never null, since
            the feed never ends.'}
      required: [events, next_cursor]
      additionalProperties: false
    FullScore:
      type: object
      properties:
        tournament: {type: string, description: 'The tournament''s id, if the game is a round of one.'}
        round: {type: integer, description: 'Which round, from 1.'}
        id: {type: string, description: The score's id.}
        player: {description: Who played it., $ref: '#/components/schemas/Player'}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        deal:
          type: [integer, 'null']
          description: The deal's number.
        date:
          type: [string, 'null']
          format: date
          description: For a daily.
        moves: {type: integer, description: The history's length.}
        time_ms:
          type: [integer, 'null']
          description: From the ticket to the submission; null without a ticket.
        at: {type: string, format: date-time, description: When the game was won.}
        achievements:
          type: array
          description: What this game earned unaided, of `under_100_moves`, `six_cells`, `king_to_empty_column`,
            `par`.
          items: {type: string}
        ranks: {description: 'On its tournament''s board, or its daily''s or else its deal''s fair ones.',
          $ref: '#/components/schemas/Ranks'}
        flagged: {type: boolean, description: 'Too fast for a person: it is stored, but is on no board
            and in no record.'}
        flag_reason:
          type: [string, 'null']
          description: Why it is flagged, for the player to read.
        signals:
          type: array
          description: Why the score is on no `fair` board. A bot's `retry` does not count.
          items:
            type: string
            enum: [assisted, retry, solver_line, copied]
        pending: {type: boolean, description: 'The solver was busy, so `solver_line` may yet be added.
            Until then it is not fair.'}
        pending_reason:
          type: [string, 'null']
          description: Why it is not ranked yet, for the player to read.
        history:
          type: [array, 'null']
          description: Every move, in canonical notation.
          items: {type: string}
      required: [achievements, at, date, deal, flag_reason, flagged, history, id, moves, pending, pending_reason,
        player, ranks, signals, time_ms, variant]
      additionalProperties: false
    TournamentRequest:
      type: object
      properties:
        name: {description: For display., type: string, minLength: 1, maxLength: 64}
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        kind:
          description: 'Who may enter: humans by default. In a race, its maker''s kind.'
          type: [string, 'null']
          enum: [human, bot, null]
        deals:
          description: A deal for each round.
          type: [array, 'null']
          items: {type: integer, minimum: 1, maximum: 8589934591}
          minItems: 1
          maxItems: 1000
        rounds:
          description: 'Instead of `deals`: how many winnable deals to draw.'
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
        difficulty:
          description: The grade to draw them from.
          type: [string, 'null']
          enum: [easy, medium, hard, expert, null]
        starts_at:
          description: Now, by default.
          type: [string, 'null']
          format: date-time
        ends_at: {description: When the last win must have been sent., type: string, format: date-time}
        attempts:
          description: How many a player has at each round; 1 by default.
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
        by:
          description: What parts players who won as many rounds; `moves` by default.
          type: [string, 'null']
          enum: [moves, time, null]
        max_players:
          description: In a race, its maker included; 10 by default.
          type: [integer, 'null']
          minimum: 2
          maximum: 50
        private:
          description: 'Make it a race, which any player may, and only its id can find. Default: `false`.'
          type: [boolean, 'null']
      required: [ends_at, name]
      additionalProperties: false
    Tournament:
      type: object
      properties:
        id: {type: string, description: The tournament's id.}
        name: {type: string, description: 'Plain text: escape it before putting it in HTML.'}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        kind:
          type: string
          description: Who may enter.
          enum: [human, bot]
        status:
          type: string
          description: As of now.
          enum: [upcoming, running, ended]
        rounds: {type: integer, description: How many rounds it has.}
        deals:
          type: [array, 'null']
          description: Until a human tournament ends, null to all but an operator.
          items: {type: integer}
        starts_at: {type: string, format: date-time, description: When rounds may first be opened.}
        ends_at: {type: string, format: date-time, description: When the last win must have been sent.}
        final: {type: boolean, description: 'Ten minutes have passed since then, and no check is pending.'}
        attempts: {type: integer, description: How many a player has at each round.}
        by:
          type: string
          description: What parts players who won as many rounds.
          enum: [moves, time]
        private: {type: boolean, description: It is a race.}
        max_players:
          type: [integer, 'null']
          description: In a race, its maker included.
        maker_id:
          type: [string, 'null']
          description: The player who made a race.
      required: [attempts, by, deals, ends_at, final, id, kind, maker_id, max_players, name, private,
        rounds, starts_at, status, variant]
      additionalProperties: false
    TournamentPage:
      type: object
      properties:
        tournaments:
          description: The last to end comes first.
          type: array
          items: {$ref: '#/components/schemas/Tournament'}
        next_cursor:
          type: [string, 'null']
          description: Null on the last page.
      required: [next_cursor, tournaments]
      additionalProperties: false
    Entrant:
      type: object
      properties:
        player: {description: Whose game it is., $ref: '#/components/schemas/PlayerName'}
        round: {type: integer, description: From 1.}
        outcome:
          type: string
          description: How it ended, if it has.
          enum: [won, resigned, expired, open]
        home: {type: integer, description: 'How many cards are home, as last saved.'}
        moves: {type: integer, description: How many moves that took.}
        counts: {type: boolean, description: 'False for a win that is not on the race''s board, or not
            yet.'}
        score_id: {type: string, description: 'A win''s score, once the race has ended.'}
      required: [home, moves, outcome, player, round]
      additionalProperties: false
    RoundProgress:
      type: object
      properties:
        round: {type: integer, description: From 1.}
        attempts_left: {type: integer, description: How many more games of it the player may open.}
        best:
          type: [integer, 'null']
          description: What their best win that counts took, by the tournament's `by`.
      required: [attempts_left, best, round]
      additionalProperties: false
    TournamentInFull:
      type: object
      properties:
        id: {type: string, description: The tournament's id.}
        name: {type: string, description: 'Plain text: escape it before putting it in HTML.'}
        variant: {description: The game., $ref: '#/components/schemas/VariantName'}
        kind:
          type: string
          description: Who may enter.
          enum: [human, bot]
        status:
          type: string
          description: As of now.
          enum: [upcoming, running, ended]
        rounds: {type: integer, description: How many rounds it has.}
        deals:
          type: [array, 'null']
          description: Until a human tournament ends, null to all but an operator.
          items: {type: integer}
        starts_at: {type: string, format: date-time, description: When rounds may first be opened.}
        ends_at: {type: string, format: date-time, description: When the last win must have been sent.}
        final: {type: boolean, description: 'Ten minutes have passed since then, and no check is pending.'}
        attempts: {type: integer, description: How many a player has at each round.}
        by:
          type: string
          description: What parts players who won as many rounds.
          enum: [moves, time]
        private: {type: boolean, description: It is a race.}
        max_players:
          type: [integer, 'null']
          description: In a race, its maker included.
        maker_id:
          type: [string, 'null']
          description: The player who made a race.
        entrants:
          description: 'In a race: each player''s game of each round.'
          type: array
          items: {$ref: '#/components/schemas/Entrant'}
        progress:
          description: 'With a player''s token: each round.'
          type: array
          items: {$ref: '#/components/schemas/RoundProgress'}
      required: [attempts, by, deals, ends_at, final, id, kind, maker_id, max_players, name, private,
        rounds, starts_at, status, variant]
      additionalProperties: false
    TournamentEdit:
      type: object
      properties:
        name:
          description: For display.
          type: [string, 'null']
          minLength: 1
          maxLength: 64
        variant: {description: The game; `eight-off` by default., $ref: '#/components/schemas/VariantName'}
        kind:
          description: 'Who may enter: humans by default. In a race, its maker''s kind.'
          type: [string, 'null']
          enum: [human, bot, null]
        deals:
          description: A deal for each round.
          type: [array, 'null']
          items: {type: integer, minimum: 1, maximum: 8589934591}
          minItems: 1
          maxItems: 1000
        rounds:
          description: 'Instead of `deals`: how many winnable deals to draw.'
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
        difficulty:
          description: The grade to draw them from.
          type: [string, 'null']
          enum: [easy, medium, hard, expert, null]
        starts_at:
          description: Now, by default.
          type: [string, 'null']
          format: date-time
        ends_at:
          description: When the last win must have been sent.
          type: [string, 'null']
          format: date-time
        attempts:
          description: How many a player has at each round; 1 by default.
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
        by:
          description: What parts players who won as many rounds; `moves` by default.
          type: [string, 'null']
          enum: [moves, time, null]
        max_players:
          description: In a race, its maker included; 10 by default.
          type: [integer, 'null']
          minimum: 2
          maximum: 50
      additionalProperties: false
    PlayedRound:
      type: object
      properties:
        round: {description: 'The round, from 1.', type: integer, minimum: 1, maximum: 1000}
        history:
          description: The moves, whether or not they win.
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 10000
          - {type: string}
          - {type: 'null'}
        notation:
          description: 'As for `/verify`. Default: `standard`.'
          type: [string, 'null']
          enum: [standard, catalog, pysol, null]
      required: [round]
      additionalProperties: false
    RoundsRequest:
      type: object
      properties:
        games:
          type: array
          description: With 200,000 moves in all.
          maxItems: 1000
          items: {$ref: '#/components/schemas/PlayedRound'}
      required: [games]
      additionalProperties: false
    RoundResult:
      type: object
      properties:
        round: {type: integer, description: From 1.}
        won: {type: boolean, description: All 52 cards are home.}
        moves:
          type: [integer, 'null']
          description: A win's length.
        score_id:
          type: [string, 'null']
          description: A win's score.
      required: [moves, round, score_id, won]
      additionalProperties: false
    RoundResults:
      type: object
      properties:
        results:
          description: One for each game, in order.
          type: array
          items: {$ref: '#/components/schemas/RoundResult'}
      required: [results]
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          description: '`degraded` when the cache or the database is down.'
          enum: [ok, degraded]
        version: {type: string, description: The release.}
        cache:
          type: string
          description: '`memory` when there is no Redis.'
          enum: [ok, down, memory]
        scores:
          type: string
          description: The database.
          enum: [ok, down]
      required: [cache, scores, status, version]
      additionalProperties: false
  responses:
    BadRequest:
      description: The body is not JSON (`bad_json`).
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Unauthorized:
      description: The credentials are missing, wrong or revoked.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Forbidden:
      description: These credentials may not do that.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    NotFound:
      description: There is no such thing.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Conflict:
      description: That conflicts with what is stored.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    TooLarge:
      description: A limit was passed (`too_large`).
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Unprocessable:
      description: A field, board or move was refused; `code` says which.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    TooManyRequests:
      description: The client's rate limit was met. Wait for `Retry-After` seconds.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    ServiceUnavailable:
      description: The server is busy or the database is down. Retry after `Retry-After` seconds.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
  securitySchemes:
    player: {type: http, scheme: bearer, description: A player's token.}
    operator: {type: http, scheme: bearer, description: A key from `EIGHTOFF_API_KEYS`.}

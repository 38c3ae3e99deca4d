openapi: 3.1.0
info:
  title: bot24
  version: 0.2.0
  summary: A chat bot for the 24 game.
  description: |
    Every route of `bot24 serve`. `api.md` explains the solving routes and the plugin API.

    A route whose setting is missing answers 404. Every `GET` also takes `HEAD`, and `/api/24/` and
    `/wechat` work with or without a last slash.
servers:
  - url: http://127.0.0.1:8024
tags:
  - { name: solving, description: "Open to anyone." }
  - { name: plugin, description: "The whole game, for another bot framework." }
  - { name: owner, description: "The console and its calls, which `owner.md` explains." }
  - { name: operating }
  - { name: platforms, description: "Called by the chat platforms, which define the bodies." }
  - { name: page, description: The web game's own calls. They change with the page. }

paths:
  /api/v1/solve:
    get:
      operationId: solve
      tags: [solving]
      summary: Lists a hand's distinct solutions.
      parameters:
        - name: numbers
          in: query
          description: A hand, as `1,4,5,6`, or up to ten of at most four numbers with `;` between them.
          schema: { type: string }
        - name: text
          in: query
          description: In place of `numbers`, an exercise as a chat's message gives it.
          schema: { type: string }
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/ordered"
        - $ref: "#/components/parameters/brackets"
        - $ref: "#/components/parameters/fractions"
        - $ref: "#/components/parameters/operators"
        - $ref: "#/components/parameters/require"
        - $ref: "#/components/parameters/subset"
        - $ref: "#/components/parameters/nearest"
        - $ref: "#/components/parameters/countdown"
        - $ref: "#/components/parameters/missing_card"
        - name: pow
          in: query
          description: Allows powers, written `^`, with at most four numbers.
          schema: { $ref: "#/components/schemas/Switch", default: "0" }
        - { name: powers, in: query, description: The same as `pow`., schema: { $ref: "#/components/schemas/Switch" } }
      responses:
        "200":
          description: The solutions, or an empty list.
          headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Solutions"
                  - type: object
                    additionalProperties: false
                    required: [hands]
                    properties:
                      hands: { type: array, items: { $ref: "#/components/schemas/Solutions" } }
        "400": { $ref: "#/components/responses/BadInput" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    options:
      operationId: preflightSolve
      tags: [solving]
      summary: Answers a browser's preflight request.
      responses:
        "204": { $ref: "#/components/responses/Preflight" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/check:
    post:
      operationId: check
      tags: [solving]
      summary: Grades an answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: It may also have the other parameters of `/api/v1/solve`.
              type: object
              required: [answer]
              properties:
                numbers: { $ref: "#/components/schemas/Hand" }
                target: { $ref: "#/components/schemas/Target", default: 24 }
                answer: { type: string, description: 'A formula, steps, or "no solution".' }
                id: { description: It is given back. }
      responses:
        "200":
          description: The grade.
          headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [correct, expression]
                properties:
                  correct: { type: boolean }
                  reason: { enum: [wrong_value, wrong_numbers, breaks_rule, unreadable] }
                  expression: { type: [string, "null"], description: The answer as it was read. }
                  id: {}
        "400": { $ref: "#/components/responses/BadInput" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    options:
      operationId: preflightCheck
      tags: [solving]
      summary: Answers a browser's preflight request.
      responses:
        "204": { $ref: "#/components/responses/Preflight" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/deal:
    get:
      operationId: deal
      tags: [solving]
      summary: Deals different hands that can be solved.
      parameters:
        - { name: count, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 1 } }
        - { name: seed, in: query, schema: { type: integer, minimum: 0 } }
        - { name: level, in: query, schema: { enum: [any, kids, easy, medium, hard, expert] } }
        - { name: numbers, in: query, schema: { type: integer, minimum: 2, maximum: 6, default: 4 } }
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/countdown"
      responses:
        "200":
          description: The hands. There are fewer than `count` if no more exist.
          headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [hands]
                properties:
                  hands:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [numbers, target, difficulty]
                      properties:
                        numbers: { $ref: "#/components/schemas/Hand" }
                        target: { $ref: "#/components/schemas/Target" }
                        difficulty: { type: [number, "null"] }
                        countdown: { const: true }
        "400": { $ref: "#/components/responses/BadInput" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    options:
      operationId: preflightDeal
      tags: [solving]
      summary: Answers a browser's preflight request.
      responses:
        "204": { $ref: "#/components/responses/Preflight" }
        default: { $ref: "#/components/responses/Fault" }

  /api/24/:
    get:
      operationId: solveClassic
      tags: [solving]
      summary: Solves four numbers, in the format of helloacm.com/24.
      parameters:
        - { name: a, in: query, required: true, schema: { $ref: "#/components/schemas/Number" } }
        - { name: b, in: query, required: true, schema: { $ref: "#/components/schemas/Number" } }
        - { name: c, in: query, required: true, schema: { $ref: "#/components/schemas/Number" } }
        - { name: d, in: query, required: true, schema: { $ref: "#/components/schemas/Number" } }
        - { name: pow, in: query, schema: { $ref: "#/components/schemas/Switch", default: "1" } }
      responses:
        "200": { $ref: "#/components/responses/ClassicSolved" }
        "400": { $ref: "#/components/responses/ClassicBadInput" }
        "429": { $ref: "#/components/responses/ClassicTooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    post:
      operationId: solveClassicForm
      tags: [solving]
      summary: The same, from a form.
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [a, b, c, d]
              properties:
                a: { $ref: "#/components/schemas/Number" }
                b: { $ref: "#/components/schemas/Number" }
                c: { $ref: "#/components/schemas/Number" }
                d: { $ref: "#/components/schemas/Number" }
                pow: { $ref: "#/components/schemas/Switch", default: "1" }
      responses:
        "200": { $ref: "#/components/responses/ClassicSolved" }
        "400": { $ref: "#/components/responses/ClassicBadInput" }
        "429": { $ref: "#/components/responses/ClassicTooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    options:
      operationId: preflightClassic
      tags: [solving]
      summary: Answers a browser's preflight request.
      responses:
        "204": { $ref: "#/components/responses/Preflight" }
        default: { $ref: "#/components/responses/Fault" }

  /cards/{hand}.png:
    get:
      operationId: drawCards
      tags: [plugin]
      summary: Draws a hand. It needs no token.
      parameters:
        - name: hand
          in: path
          required: true
          schema: { type: string, pattern: '^\d{1,4}(-\d{1,4}){1,5}$', examples: [3-3-8-8] }
      responses:
        "200": { description: The cards., content: { image/png: {} } }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/messages:
    post:
      operationId: sendMessage
      tags: [plugin]
      summary: Gives the bot a chat message, and returns its replies.
      description: |
        The response comes after every change is on disk. A user past their rate limit gets one
        `error` reply, and then silence.
      security: [{ token: [] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Message" } } }
      responses:
        "200":
          description: The replies. An empty list is silence.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [replies, handled, retry]
                properties:
                  replies: { type: array, items: { $ref: "#/components/schemas/Reply" } }
                  handled:
                    type: boolean
                    description: False if the message was not for the game, so the host can pass it on.
                  retry:
                    type: boolean
                    description: The store failed, so the same message should be sent again.
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/pushes:
    get:
      operationId: connectForPushes
      tags: [plugin]
      summary: Opens the WebSocket on which pushes come.
      description: Each frame is a push, as the callback gets it. Answer it with `{"ack":"ID"}`.
      security: [{ token: [] }]
      responses:
        "101": { description: The socket is open. }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        default: { $ref: "#/components/responses/Fault" }

  /mcp:
    post:
      operationId: callMcp
      tags: [solving]
      summary: Takes one message of the Model Context Protocol. `mcp.md` has the tools.
      requestBody: { required: true, content: { application/json: { schema: { type: object } } } }
      responses:
        "200": { $ref: "#/components/responses/JsonRpc" }
        "202": { description: A notification was taken. }
        "400": { $ref: "#/components/responses/JsonRpc" }
        "403": { $ref: "#/components/responses/JsonRpc" }
        "429": { $ref: "#/components/responses/JsonRpc" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/JsonRpc" }

  /openapi.yaml:
    get:
      operationId: describeApi
      tags: [operating]
      summary: Serves this file.
      responses:
        "200": { description: The file., content: { application/yaml: {} } }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/admin/usage:
    get:
      operationId: readUsage
      tags: [owner]
      summary: Gives each day's figures, and each platform's health. They may lag by 15 s.
      security: [{ adminToken: [] }]
      parameters:
        - { name: days, in: query, schema: { type: integer, minimum: 1, maximum: 366, default: 30 } }
      responses:
        "200":
          description: A day on which a platform was not used is left out.
          content: { application/json: { schema: { $ref: "#/components/schemas/Usage" } } }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/admin/players:
    get:
      operationId: listPlayers
      tags: [owner]
      summary: Lists or finds the players whom the owner may want to rule on.
      security: [{ adminToken: [] }]
      parameters:
        - name: search
          in: query
          description: Any part of a name, a nickname or an id, or a whole tag. The list is then `found`.
          schema: { type: string, minLength: 1, maxLength: 256 }
        - name: list
          in: query
          description: Only this list. Without it or `search`, all of them come.
          schema: { enum: [new, leaders, nicknames, rooms, reviewed, banned] }
        - { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
      responses:
        "200":
          description: Up to a hundred of each list.
          content:
            application/json:
              schema:
                type: object
                properties:
                  next_offset: { type: integer, description: "With `search` or `list`, if there are more." }
                additionalProperties: { type: array, items: { $ref: "#/components/schemas/Player" } }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    post:
      operationId: rulePlayer
      tags: [owner]
      summary: Approves or hides a name, bans or restores a player, or resets their scores.
      security: [{ adminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [platform, id, action]
              properties:
                platform: { type: string, examples: [wechat] }
                id: { $ref: "#/components/schemas/Id" }
                action: { enum: [approve, hide, unhide, ban, unban, restore, reset, reopen] }
                name: { type: string, description: "With `approve`, `hide`, `unhide` or `restore`: the name that is meant." }
      responses:
        "200":
          description: It holds now, on every replica.
          content: { application/json: { schema: { const: { ok: true } } } }
        "409":
          description: The player's name is no longer `name`.
          content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/admin/replies:
    get:
      operationId: readReplies
      tags: [owner]
      summary: Gives the Official Account's own replies.
      security: [{ adminToken: [] }]
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/OwnReplies" } } }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    put:
      operationId: changeReplies
      tags: [owner]
      summary: Replaces the fields that the body has, and keeps the others.
      security: [{ adminToken: [] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/OwnReplies" } } }
      responses:
        "200":
          description: What now holds, on every replica.
          content: { application/json: { schema: { $ref: "#/components/schemas/OwnReplies" } } }
        "400":
          description: Nothing was changed.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties: { error: { type: string }, reason: { type: string } }
        "409":
          description: They were changed since `revision`, or at the same moment.
          content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /api/v1/admin/post:
    get:
      operationId: readPost
      tags: [owner]
      summary: Gives today's puzzle with yesterday's solution, for the owner to publish.
      security: [{ adminToken: [] }]
      parameters: [{ name: language, in: query, schema: { type: string, default: zh } }]
      responses:
        "200":
          description: The text, and the path of its picture.
          content: { application/json: { schema: { type: object, required: [text, picture] } } }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /admin:
    get:
      operationId: getConsole
      tags: [owner]
      summary: Serves the console, which asks for the token. Its files and words lie below `/admin/`.
      responses:
        "200": { description: The page., content: { text/html: {} } }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /healthz:
    get:
      operationId: checkHealth
      tags: [operating]
      summary: Tells whether the store can be written to.
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [status]
                properties: { status: { const: ok } }
        "503":
          description: It cannot, or too many connections are open.
          content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
        default: { $ref: "#/components/responses/Fault" }

  /metrics:
    get:
      operationId: readMetrics
      tags: [operating]
      summary: Gives the metrics that `operating.md` lists. It needs `api.token` if that is set.
      security: [{ token: [] }, {}]
      responses:
        "200":
          description: Prometheus's text format.
          content: { text/plain: { schema: { type: string, pattern: "^# HELP " } } }
        "401": { $ref: "#/components/responses/NoToken" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /wechat:
    parameters:
      - name: signature
        in: query
        required: true
        description: >-
          The SHA-1 of `wechat.token`, `timestamp` and `nonce`, sorted and joined. In plain mode, or
          with `wechat.forward_url`, it serves only the body or `echostr` that it first came with.
        schema: { type: string }
      - name: timestamp
        in: query
        required: true
        description: Unix seconds, within ten minutes of the bot's clock.
        schema: { type: integer }
      - { name: nonce, in: query, required: true, schema: { type: string, maxLength: 40 } }
    get:
      operationId: verifyWeChat
      tags: [platforms]
      summary: Answers the handshake of WeChat's console.
      parameters:
        - { name: echostr, in: query, required: true, schema: { type: string } }
      responses:
        "200": { description: The `echostr`., content: { text/plain: {} } }
        "400": { $ref: "#/components/responses/WeChatRefusal" }
        "403": { $ref: "#/components/responses/WeChatRefusal" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    post:
      operationId: receiveWeChat
      tags: [platforms]
      summary: Takes a message to an Official Account.
      parameters:
        - name: msg_signature
          in: query
          description: In safe mode, the signature that also covers `Encrypt`.
          schema: { type: string }
      requestBody: { required: true, content: { text/xml: {} } }
      responses:
        "200":
          description: A passive reply, `success` for none, or whatever `wechat.forward_url` answered.
          content:
            application/xml: {}
            text/plain: { schema: { const: success } }
        "400": { $ref: "#/components/responses/WeChatRefusal" }
        "403": { $ref: "#/components/responses/WeChatRefusal" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /telegram:
    post:
      operationId: receiveTelegram
      tags: [platforms]
      summary: Takes an update of the Bot API.
      security: [{ telegramSecret: [] }]
      requestBody: { required: true, content: { application/json: { schema: { type: object } } } }
      responses:
        "200":
          description: A call for Telegram to make, or an empty body for none.
          content:
            application/json:
              schema:
                type: object
                required: [method, chat_id, text]
                properties:
                  method: { const: sendMessage }
                  chat_id: { type: integer }
                  text: { type: string }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503":
          description: The bot is too busy, or does not know its own name yet.
          content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
        default: { $ref: "#/components/responses/Fault" }

  /onebot:
    get:
      operationId: connectOneBot
      tags: [platforms]
      summary: Opens OneBot 11's reverse WebSocket.
      security: [{ onebotToken: [] }, { onebotQueryToken: [] }]
      responses:
        "101": { description: The socket is open. }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }
    post:
      operationId: receiveOneBot
      tags: [platforms]
      summary: Takes an event of OneBot 11.
      security: [{ onebotSignature: [] }]
      requestBody: { required: true, content: { application/json: { schema: { type: object } } } }
      responses:
        "200":
          description: A quick reply.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [reply, at_sender]
                properties:
                  reply: { type: array, items: { type: object, required: [type, data] } }
                  at_sender: { const: false }
        "204": { description: No quick reply. }
        "400": { $ref: "#/components/responses/BadInput" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /:
    get:
      operationId: getPage
      tags: [page]
      summary: Serves the web game. `web.md` lists the queries that choose a view.
      responses:
        "200": { description: The page., content: { text/html: {} } }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /worksheet:
    get:
      operationId: getWorksheet
      tags: [page]
      summary: Serves hands to print, with their answers on a page of their own.
      parameters:
        - { name: level, in: query, schema: { enum: [kids, easy, medium, hard, expert, any] } }
        - { name: count, in: query, schema: { type: integer, minimum: 1, maximum: 100 } }
        - { name: seed, in: query, schema: { type: integer, minimum: 0 } }
        - { name: hands, in: query, schema: { type: string }, example: 1.2.3.4-3.3.8.8 }
        - { name: language, in: query, schema: { type: string } }
      responses:
        "200": { description: The page., content: { text/html: {} } }
        "400": { description: A page that names the fault., content: { text/html: {} } }
        "429": { $ref: "#/components/responses/TooMany" }
        default: { $ref: "#/components/responses/Fault" }

  /web/manifest.json:
    get:
      operationId: getManifest
      tags: [page]
      summary: Describes the page for a phone's home screen, in the browser's language.
      responses:
        "200": { description: The manifest., content: { application/manifest+json: {} } }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/{file}:
    get:
      operationId: getPageFile
      tags: [page]
      summary: Serves one of the page's scripts, styles or icons. Some lie in folders.
      parameters:
        - { name: file, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The file.
          headers: { ETag: { required: true, schema: { type: string } } }
          content: { text/javascript: {}, text/css: {}, image/svg+xml: {}, image/png: {} }
        "304": { description: "`If-None-Match` has the file's `ETag`." }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/session:
    post:
      operationId: openSession
      tags: [page]
      summary: Sets or renews the visitor's cookie, and gives the page its words.
      parameters: [{ $ref: "#/components/parameters/origin" }]
      requestBody: { $ref: "#/components/requestBodies/Move" }
      responses:
        "200":
          description: The words, in the language closest to the one asked for.
          headers: { Set-Cookie: { required: true, schema: { type: string, pattern: ^bot24= } } }
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [language, languages, texts, words, methods, publicUrl]
                properties:
                  methods: { type: object, additionalProperties: { required: [name, tip] } }
                  publicUrl: { type: string, description: Empty without `server.public_url`. }
                  language: { type: string }
                  languages: { type: object, additionalProperties: { type: string } }
                  texts: { type: object, additionalProperties: { type: string } }
                  words: { type: object, additionalProperties: { type: string } }
        "400": { $ref: "#/components/responses/BadInput" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/chats/{view}:
    post:
      operationId: tellChat
      tags: [page]
      summary: Sends a move or a message to one of the visitor's chats. With neither it only looks.
      security: [{ visitor: [] }]
      parameters:
        - { name: view, in: path, required: true, schema: { enum: [play, daily, talk] } }
        - $ref: "#/components/parameters/origin"
      requestBody: { $ref: "#/components/requestBodies/Move" }
      responses:
        "200":
          description: The replies, and how the visitor's game stands.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [replies, round, daily, points, wins]
                properties:
                  replies: { type: array, items: { type: object, required: [kind, text] } }
                  round: { type: [object, "null"], required: [id, numbers, level, elapsed] }
                  daily: { type: object, required: [number, date, numbers, solved, streak] }
                  earlier: { type: object, required: [number, date, numbers, solved] }
                  progress: { type: [object, "null"], required: [ratings, solved] }
                  learning: { type: object, required: [methods, week, missed, toReview] }
                  lesson: { type: object, required: [text, steps], description: After `give_up`. }
                  isDeadEnd: { const: true, description: The move's steps cannot reach the target. }
                  points: { type: integer }
                  wins: { type: integer }
                  banned: { const: true }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/solve:
    get:
      operationId: solveWithSteps
      tags: [page]
      summary: Lists a hand's solutions with their steps, or marks answers.
      parameters:
        - name: text
          in: query
          required: true
          description: A plain list of numbers, or else hands or answers as a chat's message gives them.
          schema: { type: string }
        - { name: language, in: query, description: For an error in `text`., schema: { type: string } }
        - { name: without, in: query, description: A `1` in the place of each hand to give as null., schema: { type: string } }
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/ordered"
        - $ref: "#/components/parameters/brackets"
        - $ref: "#/components/parameters/fractions"
        - $ref: "#/components/parameters/operators"
        - $ref: "#/components/parameters/require"
        - $ref: "#/components/parameters/subset"
        - $ref: "#/components/parameters/nearest"
        - $ref: "#/components/parameters/countdown"
        - $ref: "#/components/parameters/missing_card"
      responses:
        "200":
          description: The solutions.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [hands]
                properties:
                  hands: { type: array, items: { oneOf: [{ $ref: "#/components/schemas/WorkedHand" }, { type: "null" }] } }
                  marks:
                    type: array
                    description: If the text has answers. There are then no hands.
                    items: { type: object, required: [number, right, numbers, target, withRules, answer, reason] }
        "400": { $ref: "#/components/responses/BadInput" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/stake:
    post:
      operationId: findStake
      tags: [page]
      summary: Tells which of the visitor's games `/web/solve` would give away, without looking it up.
      security: [{ visitor: [] }]
      parameters:
        - $ref: "#/components/parameters/origin"
        - { name: language, in: query, schema: { type: string } }
        - { name: room, in: query, description: The visitor's room., schema: { type: string } }
        - { name: zone, in: query, description: The browser's time zone., schema: { type: string } }
        - $ref: "#/components/parameters/target"
      requestBody:
        required: true
        description: Its `text`, of up to 16 KiB.
        content: { text/plain: {} }
      responses:
        "200":
          description: Each hand, with the view and the subject of the game at stake, if any.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  additionalProperties: false
                  required: [numbers]
                  properties:
                    numbers: { $ref: "#/components/schemas/Hand" }
                    view: { enum: [room, play, daily] }
                    table: { type: string }
                    subject: { type: object }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/ranking:
    post:
      operationId: rankDaily
      tags: [page]
      summary: Gives the ten best solvers of the puzzle in `subject.daily`, and the visitor's own line.
      security: [{ visitor: [] }]
      parameters: [{ $ref: "#/components/parameters/origin" }]
      requestBody: { $ref: "#/components/requestBodies/Move" }
      responses:
        "200":
          description: The best first.
          content:
            application/json:
              schema: { type: array, items: { type: object, required: [place, name, hints, taken] } }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/seat:
    post:
      operationId: claimSeat
      tags: [page]
      summary: Asks a room's maker for a seat from another device, or without an action how that stands.
      security: [{ visitor: [] }]
      parameters: [{ $ref: "#/components/parameters/origin" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                action: { enum: [claim, ""] }
                subject: { type: string, description: The room's id. }
                name: { type: string, description: The seat's. }
      responses:
        "200":
          description: The state, and the tag that the maker sees beside the request.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [state, tag]
                properties:
                  state: { enum: [waiting, seated, refused, no_such_seat, no_host, played_here] }
                  tag: { type: string }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/code:
    post:
      operationId: findRoom
      tags: [page]
      summary: Finds the room whose host is showing the six digits in `text`.
      parameters: [{ $ref: "#/components/parameters/origin" }]
      requestBody: { $ref: "#/components/requestBodies/Move" }
      responses:
        "200":
          description: Its id.
          content: { application/json: { schema: { type: object, required: [room] } } }
        "400": { $ref: "#/components/responses/BadInput" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/rooms:
    get:
      operationId: listOwnRooms
      tags: [page]
      summary: Gives the rooms that a visitor has made, and up to 1,000 of their kept matches.
      security: [{ visitor: [] }]
      responses:
        "200":
          description: The latest first.
          content:
            application/json:
              schema:
                type: object
                required: [rooms, matches]
                properties: { rooms: { type: array }, matches: { type: array } }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/results:
    get:
      operationId: readResults
      tags: [page]
      summary: Gives a room's maker the table of a match, for 30 days.
      security: [{ visitor: [] }]
      parameters:
        - { name: room, in: query, required: true, schema: { type: string } }
        - { name: match, in: query, description: From `/web/rooms`. By default the latest., schema: { type: integer } }
        - { name: language, in: query, schema: { type: string } }
        - { name: key, in: query, description: From a challenge's private link. It serves any visitor., schema: { type: string } }
        - { name: format, in: query, schema: { const: csv } }
      responses:
        "200":
          description: The hands, and each player's points, times and hints.
          content: { application/json: { schema: { type: object, required: [hands, players] } }, text/csv: {} }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

  /web/room:
    get:
      operationId: enterRoom
      tags: [page]
      summary: Opens a room's WebSocket. A room that is gone or full says so on the socket.
      security: [{ visitor: [] }]
      parameters:
        - { name: id, in: query, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/origin"
      responses:
        "101": { description: The socket is open. }
        "401": { $ref: "#/components/responses/NoCredentials" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/TooMany" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Fault" }

webhooks:
  push:
    post:
      operationId: push
      tags: [plugin]
      summary: Brings `api.callback_url` a round's timeout or the daily puzzle.
      parameters:
        - name: X-Bot24-Signature
          in: header
          required: true
          description: The HMAC-SHA256 of the raw body, keyed by `api.token`.
          schema: { type: string, pattern: "^sha256=[0-9a-f]{64}$" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Push" } } }
      responses:
        2XX: { description: It is delivered. }
        default: { description: "It is sent again with backoff, or after `Retry-After`." }

components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: "`api.token`" }
    adminToken: { type: http, scheme: bearer, description: "`admin.token`" }
    telegramSecret:
      type: apiKey
      in: header
      name: X-Telegram-Bot-Api-Secret-Token
      description: "`telegram.webhook_secret`"
    onebotSignature:
      type: apiKey
      in: header
      name: X-Signature
      description: "`sha1=` and the HMAC-SHA1 of the body, keyed by `onebot.secret`."
    onebotToken: { type: http, scheme: bearer, description: "`onebot.access_token`" }
    onebotQueryToken: { type: apiKey, in: query, name: access_token }
    visitor: { type: apiKey, in: cookie, name: bot24, description: "From `/web/session`." }

  parameters:
    ordered:
      name: ordered
      in: query
      description: Keeps the numbers in the order given.
      schema: { $ref: "#/components/schemas/Switch", default: "0" }
    brackets:
      name: brackets
      in: query
      description: Allows brackets. Those around a negative number are always allowed.
      schema: { $ref: "#/components/schemas/Switch", default: "1" }
    fractions:
      name: fractions
      in: query
      description: Allows a step that gives a fraction.
      schema: { $ref: "#/components/schemas/Switch", default: "1" }
    operators:
      name: operators
      in: query
      description: Allows only these of `+-*/`.
      schema: { type: string }
    require:
      name: require
      in: query
      description: Each of these of `+-*/` must be used.
      schema: { type: string }
    subset:
      name: subset
      in: query
      description: Not every number need be used.
      schema: { $ref: "#/components/schemas/Switch", default: "0" }
    nearest:
      name: nearest
      in: query
      description: Without a solution, finds the nearest whole result.
      schema: { $ref: "#/components/schemas/Switch", default: "0" }
    countdown:
      name: countdown
      in: query
      description: The same as `subset=1`, `nearest=1` and `fractions=0`.
      schema: { $ref: "#/components/schemas/Switch", default: "0" }
    missing_card:
      name: missing_card
      in: query
      description: One more card, from 1 to 13, is to be found.
      schema: { $ref: "#/components/schemas/Switch", default: "0" }
    target:
      name: target
      in: query
      schema: { $ref: "#/components/schemas/Target", default: 24 }
    origin:
      name: Origin
      in: header
      required: true
      description: It must match the `Host` header or `server.public_url`.
      schema: { type: string }

  headers:
    AnyOrigin: { required: true, schema: { const: "*" } }
    RetryAfter: { required: true, description: Seconds., schema: { type: integer, minimum: 1 } }

  requestBodies:
    Move:
      required: true
      content:
        application/json:
          schema:
            type: object
            properties:
              action:
                enum:
                  [answer, hint, give_up, skip, play, next, stop, daily, name, room,
                   print_missed, pause, resume, challenge]
              subject:
                description: The only hand for which the action may count.
                type: object
                properties:
                  round: { type: integer, description: A round's id. }
                  daily: { type: integer, description: A daily puzzle's number. }
                  series: { enum: [main, kids], description: Which of that day's two puzzles. }
              text:
                description: A typed answer, or without an action a message to the bot.
                type: string
                maxLength: 4096
              steps:
                description: Up to ten steps in postfix, one on each line. An answer without a text is these.
                type: string
                maxLength: 4096
              level: { enum: [any, kids, easy, medium, hard, expert] }
              mode: { enum: [first_wins, find_all, practice, review] }
              rounds: { type: integer, minimum: 1, maximum: 50 }
              seconds: { type: integer, description: "For each round, from 10 to 3600, or 0 for no limit." }
              staged: { type: boolean, description: A room's match counts down and shows each working. }
              hand: { $ref: "#/components/schemas/Hand", description: Four cards to play. }
              table:
                description: Which of Play's games it is for. Each keeps its own hand.
                enum: [any, kids, easy, medium, hard, expert, practice, practice_kids, review, review_kids, shared]
              name: { type: string, maxLength: 4096 }
              language: { type: string, maxLength: 64 }
              id: { type: string, maxLength: 64, description: A move counts once under one id. }
              shownFor: { type: integer, description: The milliseconds that its round was in view. }
              zone: { type: string, maxLength: 64, description: The browser's time zone. }

  responses:
    Preflight:
      description: Any origin may call.
      headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
    JsonRpc:
      description: A result or an error of JSON-RPC 2.0. It has no `id` if the request's was not read.
      content:
        application/json:
          schema: { type: object, required: [jsonrpc], properties: { id: { type: [string, integer] } } }
    BadInput:
      description: Bad input.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    NoToken:
      description: The bearer token is missing or wrong.
      headers: { WWW-Authenticate: { required: true, schema: { const: Bearer } } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    NoCredentials:
      description: The token or the cookie is missing.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Forbidden:
      description: The secret, the signature or the origin is wrong.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    NotFound:
      description: There is no such thing, or the route is turned off.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    TooLarge:
      description: The body is over 256 KiB.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    TooMany:
      description: This address is past its rate limit.
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Busy:
      description: Too many connections are open, or too much work is waiting.
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Fault:
      description: What any route may answer, as `api.md` lists, such as 408, 431 or 500.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    WeChatRefusal:
      description: The request is malformed (400) or not WeChat's (403). The text names the cause.
      content: { text/plain: {} }
    ClassicSolved:
      description: The solutions, or an empty list.
      headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [errorCode, cnt, result]
            properties:
              errorCode: { const: 0 }
              cnt: { type: integer, minimum: 0 }
              result: { type: array, items: { type: string }, examples: [["(5 * 5) - (10 / 10)"]] }
    ClassicBadInput:
      description: Bad input.
      content: { application/json: { schema: { $ref: "#/components/schemas/ClassicError" } } }
    ClassicTooMany:
      description: This address is past its rate limit.
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
      content: { application/json: { schema: { $ref: "#/components/schemas/ClassicError" } } }

  schemas:
    Number: { type: integer, minimum: -9999, maximum: 9999 }
    Hand: { type: array, minItems: 2, maxItems: 6, items: { $ref: "#/components/schemas/Number" } }
    Target: { type: integer, minimum: 0, maximum: 999999 }
    Switch: { type: string, enum: ["0", "1", "false", "true"] }

    Error:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error: { type: string, minLength: 1, description: It names the cause. }

    ClassicError:
      type: object
      additionalProperties: false
      required: [errorCode, message]
      properties:
        errorCode: { type: integer, minimum: 400, description: The HTTP status. }
        message: { type: string, minLength: 1 }

    Solutions:
      type: object
      additionalProperties: false
      required: [numbers, target, solutions, difficulty]
      properties:
        numbers: { $ref: "#/components/schemas/Hand" }
        target: { $ref: "#/components/schemas/Target" }
        solutions:
          description: Each distinct solution once, the easiest first.
          type: array
          maxItems: 500
          items: { type: string, pattern: '^[-+*/^()\d]+$' }
          examples: [["4/(1-5/6)", "6/(5/4-1)"]]
        difficulty:
          description: Null unless four numbers, none negative, make 24 without powers or rules.
          type: [number, "null"]
          minimum: 0
          maximum: 1
        truncated: { const: true, description: There are more than 500 solutions. }
        rules: { $ref: "#/components/schemas/Rules" }
        cards: { type: array, items: { type: integer }, description: The missing card of each solution. }
        nearest:
          type: object
          required: [value, solution]
          properties: { value: { type: integer }, solution: { type: string } }
        without_rules: { type: string, description: "A solution that breaks the rules, if they leave none." }
        trick: { type: string, description: "A way with `^`, `!` or `sqrt`, if there is no solution." }
    Rules:
      type: array
      items:
        enum: [ordered, no_brackets, no_fractions, operators, require, subset, nearest, blanks, add_brackets, missing_card]
    WorkedSolution: { type: object, required: [text, steps] }
    WorkedHand:
      type: object
      additionalProperties: false
      required: [numbers, target, rules, solutions, opening, truncated]
      properties:
        lesson: { type: object, required: [text, steps], description: The solution that the coach teaches. }
        numbers: { $ref: "#/components/schemas/Hand" }
        target: { $ref: "#/components/schemas/Target" }
        rules: { type: string, description: "The line that names them, if there are any." }
        sum: { type: string, description: With its blanks and given signs. }
        cards: { type: array, items: { type: integer } }
        nearest: { type: object, required: [value, solution] }
        solutions: { type: array, items: { $ref: "#/components/schemas/WorkedSolution" } }
        opening: { type: integer, description: How many of them to show at first. }
        truncated: { type: boolean }
        withoutRules: { $ref: "#/components/schemas/WorkedSolution" }
        powers: { const: true }
        trick: { type: string }
        difficulty: { type: integer, minimum: 0, maximum: 100 }
        level: { enum: [easy, medium, hard] }

    Id:
      description: A whole number, or a string with no control character.
      type: [integer, string]
      minLength: 1
      maxLength: 256
      pattern: '^[^\x00-\x1F]*$'

    Chat:
      type: object
      required: [id, type]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        type: { enum: [direct, group] }

    Message:
      description: Unknown fields are ignored, and a null counts as absent.
      type: object
      required: [id, text, user, chat]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        text: { type: string, maxLength: 4096, description: Without any mention of the bot. }
        user:
          type: object
          required: [id]
          properties:
            id: { $ref: "#/components/schemas/Id" }
            name: { type: string, maxLength: 256 }
            admin:
              type: boolean
              description: If it is absent, it takes two people to silence the bot or to undo someone's choice.
        chat: { $ref: "#/components/schemas/Chat" }
        addressed: { type: boolean, default: false, description: The bot was mentioned. }
        strict: { type: boolean, default: false, description: Take only what is surely for the game. }
        language: { type: string, maxLength: 35, default: en, examples: [zh] }
        sent_at:
          type: number
          minimum: 0
          exclusiveMaximum: 100000000000
          description: When its user sent it, in Unix seconds. An answer counts by it for an hour.

    Usage:
      type: object
      additionalProperties: false
      required: [today, days, platforms]
      properties:
        today: { type: string, format: date }
        days:
          type: array
          items:
            type: object
            required: [date, platform, people, messages, solves, rounds, daily_solvers]
            properties: { date: { type: string, format: date }, platform: { type: string } }
            additionalProperties: { type: integer }
        platforms:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [platform, health, subscribers, waiting, last_message_at]
            properties:
              platform: { type: string }
              health: { enum: [ok, unused, fault, behind] }
              subscribers: { type: integer }
              waiting: { type: integer, description: Messages that are yet to be sent. }
              last_message_at: { type: [integer, "null"], description: In Unix seconds. }
              last_success_at:
                type: [integer, "null"]
                description: The last message, delivery, handshake or new connection.
              last_fault:
                type: object
                properties:
                  at: { type: integer }
                  text: { type: string }
                  remedy: { type: string, description: "What to do about it, such as `copy_token`." }

    Player:
      type: object
      additionalProperties: false
      required: [platform, id, name, name_state, banned, points]
      properties:
        platform: { type: string }
        id: { type: string }
        name: { type: string }
        name_state: { enum: [none, shown, waiting, approved, hidden, blocked] }
        name_source: { enum: [chosen, nickname, room, former] }
        other_names:
          type: array
          items: { type: object, required: [name, name_state, name_source] }
        tag: { type: string, description: "As in `Player 3f9a`." }
        banned: { type: boolean }
        points: { type: integer }

    OwnReplies:
      type: object
      additionalProperties: false
      properties:
        replies:
          type: array
          description: Of two with the same keyword and `match`, only the first is ever sent.
          maxItems: 1000
          items:
            type: object
            additionalProperties: false
            required: [keywords]
            oneOf: [{ required: [text] }, { required: [command] }]
            properties:
              keywords: { type: array, minItems: 1, maxItems: 50, items: { type: string, maxLength: 100 } }
              match: { enum: [equals, contains], default: equals }
              text: { type: string, description: "Up to 2,048 bytes. It goes as it is, links included." }
              command: { type: string, description: "A command of the game, such as `daily`." }
        welcome: { type: string }
        otherwise: { type: string, description: For a message that neither a keyword nor the game takes. }
        menu: { type: array, maxItems: 50, items: { type: string }, description: Words to tap. }
        carried_over: { type: boolean, description: "While it is true, `bot24 setup` adds nothing." }
        menu_pending: { type: boolean, description: "While it is true, `bot24 setup` publishes the menu." }
        revision: { type: integer, description: "Send it back, so that a change made meanwhile gives 409." }

    Reply:
      type: object
      additionalProperties: false
      required: [kind, text, suggestions]
      dependentRequired: { numbers: [target], target: [numbers], image: [numbers] }
      properties:
        kind:
          enum: [solutions, no_solution, steps, hint, round_started, correct, wrong, late,
                 round_over, match_over, leaderboard, stats, daily, subscribed, unsubscribed,
                 settings, room, paused, league, help, error]
        text: { type: string, description: "Plain text, which may hold users' names." }
        suggestions: { type: array, items: { type: string }, description: Commands for buttons. }
        buttons:
          type: array
          description: The same, each with a short label.
          items: { type: object, required: [label, command] }
        numbers: { $ref: "#/components/schemas/Hand" }
        target: { $ref: "#/components/schemas/Target" }
        image: { type: string, format: uri, description: "A picture of the hand that is dealt, if server.public_url is set." }
        entries:
          description: In `leaderboard` and `match_over`, the leader first.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [user, name, points, wins]
            properties:
              user: { type: string }
              name: { type: string }
              points: { type: integer }
              wins: { type: integer }
        place: { type: integer, minimum: 1, description: "In `leaderboard`, the asker's own." }
        private_answer:
          description: In a group's `daily`, the ways to answer without spoiling it.
          type: object
          additionalProperties: false
          required: [label, command, instruction]
          properties:
            label: { type: string }
            instruction: { type: string, description: "A line to show where there is no button." }
            command: { type: string, description: To be sent as the member's own direct message. }
            url: { type: string, format: uri, description: "The page, whose receipt comes back." }
        wins: { type: integer, description: In `stats`. }
        points: { type: integer, description: "What an answer earned, or in `stats` the total." }
        streak: { type: integer, description: In `stats`. }
        rules: { type: array, items: { type: string }, description: The homework rules that were applied to the hand. }
        time: { type: string, description: "In `subscribed`, as `19:00`." }
        weekdays:
          type: array
          items: { type: integer, minimum: 1, maximum: 7 }
          description: "In `subscribed`, where Monday is 1."
        can_finish:
          type: boolean
          description: "In the `hint` that follows a true step or `undo`, if the player is told."
        rating: { type: integer, description: "In `stats`, once the user has practised." }
        date: { type: string, format: date, description: In `daily`. }
        url: { type: string, format: uri, description: In `room` and in a challenge's standings. }

    Push:
      type: object
      additionalProperties: false
      required: [id, chat, replies]
      properties:
        id: { type: string, description: A push that comes twice has the same. }
        chat: { $ref: "#/components/schemas/Chat" }
        replies: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Reply" } }

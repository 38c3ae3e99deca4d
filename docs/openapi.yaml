openapi: 3.1.0
info:
  title: bot24
  version: 0.1.0
  summary: A chat bot for the 24 game.
  description: |
    Every route of `bot24 serve`. `api.md` explains the solving routes and the plugin API.

    A route whose setting is missing answers 404. Every `GET` also takes `HEAD`, and `/api/24/` and
    `/wechat` work with or without a last slash.
servers:
  - url: http://127.0.0.1:8024
tags:
  - { name: solving, description: "Open to anyone, from any origin." }
  - { name: plugin, description: "The whole game, for another bot framework." }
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
        - $ref: "#/components/parameters/numbers"
        - $ref: "#/components/parameters/target"
        - name: pow
          in: query
          description: Allows powers, written `^`, with at most four numbers.
          schema: { $ref: "#/components/schemas/Switch", default: "0" }
      responses:
        "200":
          description: The solutions, or an empty list.
          headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Solutions" } } }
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
                required: [replies]
                properties:
                  replies: { type: array, items: { $ref: "#/components/schemas/Reply" } }
        "400": { $ref: "#/components/responses/BadInput" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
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
        description: The SHA-1 of `wechat.token`, `timestamp` and `nonce`, sorted and joined.
        schema: { type: string }
      - name: timestamp
        in: query
        required: true
        description: Unix seconds, within ten minutes of the bot's clock.
        schema: { type: integer }
      - { name: nonce, in: query, required: true, schema: { type: string } }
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
          description: A passive reply, or `success` for none.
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

  /web/{file}:
    get:
      operationId: getPageFile
      tags: [page]
      summary: Serves one of the page's scripts, styles or icons. Some lie in `views/`.
      parameters:
        - { name: file, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The file.
          headers: { ETag: { required: true, schema: { type: string } } }
          content: { text/javascript: {}, text/css: {}, image/svg+xml: {} }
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
                required: [language, languages, texts, words]
                properties:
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
      summary: Sends a message to one of the visitor's chats. Without a text it only looks.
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
                  round: { type: [object, "null"], required: [numbers, level, elapsed] }
                  daily: { type: object, required: [number, date, numbers, solved, streak] }
                  points: { type: integer }
                  wins: { type: integer }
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
      summary: Lists a hand's solutions with their steps.
      parameters:
        - $ref: "#/components/parameters/numbers"
        - $ref: "#/components/parameters/target"
      responses:
        "200":
          description: The solutions.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [solutions, truncated]
                properties:
                  solutions: { type: array, items: { type: object, required: [text, steps] } }
                  truncated: { type: boolean }
                  difficulty: { type: integer, minimum: 0, maximum: 100 }
                  level: { enum: [easy, medium, hard] }
        "400": { $ref: "#/components/responses/BadInput" }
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
    numbers:
      name: numbers
      in: query
      required: true
      explode: false
      schema: { $ref: "#/components/schemas/Hand" }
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
              text: { type: string, maxLength: 4096 }
              language: { type: string, maxLength: 64 }

  responses:
    Preflight:
      description: Any origin may call.
      headers: { Access-Control-Allow-Origin: { $ref: "#/components/headers/AnyOrigin" } }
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
    Number: { type: integer, minimum: 0, maximum: 9999 }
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
          description: Null unless four numbers make 24 without powers.
          type: [number, "null"]
          minimum: 0
          maximum: 1
        truncated: { const: true, description: There are more than 500 solutions. }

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
              description: If it is absent, anyone may change the group's settings.
        chat: { $ref: "#/components/schemas/Chat" }
        addressed: { type: boolean, default: false, description: The bot was mentioned. }
        language: { type: string, maxLength: 35, default: en, examples: [zh] }

    Reply:
      type: object
      additionalProperties: false
      required: [kind, text, suggestions]
      dependentRequired: { numbers: [target], target: [numbers], image: [numbers] }
      properties:
        kind:
          enum: [solutions, no_solution, steps, hint, round_started, correct, wrong, late,
                 round_over, match_over, leaderboard, stats, daily, subscribed, unsubscribed,
                 settings, room, help, error]
        text: { type: string, description: "Plain text, which may hold users' names." }
        suggestions: { type: array, items: { type: string }, description: Commands for buttons. }
        numbers: { $ref: "#/components/schemas/Hand" }
        target: { $ref: "#/components/schemas/Target" }
        image: { type: string, format: uri, description: A picture of the hand that is dealt. }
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
        wins: { type: integer, description: In `stats`. }
        streak: { type: integer, description: In `stats`. }
        date: { type: string, format: date, description: In `daily`. }
        url: { type: string, format: uri, description: In `room`. }

    Push:
      type: object
      additionalProperties: false
      required: [id, chat, replies]
      properties:
        id: { type: string, description: A push that comes twice has the same. }
        chat: { $ref: "#/components/schemas/Chat" }
        replies: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Reply" } }

openapi: 3.1.0
info:
  title: Thumbs
  version: 0.1.0
  description: |
    Likes ("thumbs") for a blog site.

    - Ids are positive 64-bit integers, written as strings. Times are RFC 3339, in UTC.
    - Sign in with `Authorization: Bearer <JWT>`. A bad or expired token is 401 on every route.
    - Every error is an RFC 9457 problem document with a stable `code`. 429 and 503 carry `Retry-After`.
    - A thumb or unthumb that got a 5xx may or may not have happened, and is safe to repeat.
    - Input that a route would not act on gets 400 `unknown_parameter`. Read-only members that are sent back are ignored.
    - Lists take `limit` and an opaque `cursor`, and answer `nextCursor: null` at the end.
servers:
  - url: /
security:
  - bearer: []
tags:
  - { name: Thumbs }
  - { name: Blogs }
  - { name: Users }
  - { name: Drops, description: "A limited reward for those who have thumbed a blog." }
  - { name: Integration, description: "For a site's own servers. Admin token only." }
  - { name: Moderation, description: Admin token only. }
  - { name: Operations, description: Admin token only. }

paths:
  /api/blogs/{id}/thumb:
    put:
      tags: [Thumbs]
      operationId: thumb
      summary: Thumb a blog
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200": { $ref: "#/components/responses/Thumbed" }
        "202": { $ref: "#/components/responses/ThumbAccepted" }
        "404": { $ref: "#/components/responses/UnknownBlog" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Thumbs]
      operationId: unthumb
      summary: Take a thumb back
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200": { $ref: "#/components/responses/Thumbed" }
        "202": { $ref: "#/components/responses/ThumbAccepted" }
        "404": { $ref: "#/components/responses/UnknownBlog" }
        default: { $ref: "#/components/responses/Problem" }
  /api/thumbs:
    get:
      tags: [Thumbs]
      operationId: readStates
      summary: Counts, and whether the caller has thumbed each blog
      description: The caller's own thumb is in the count at once. Without a token, `thumbed` is false.
      security: [{}, { bearer: [] }]
      parameters: [{ $ref: "#/components/parameters/BlogIds" }]
      responses:
        "200":
          description: In the order asked, unknown blogs left out. What can't be known is null.
          content: { application/json: { schema: { $ref: "#/components/schemas/States" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/thumbs/stream:
    get:
      tags: [Thumbs]
      operationId: streamCounts
      summary: Live counts
      description: |
        Server-sent events without a name: each blog's current count, then its changes, at most four a second.
        The stream ends after 30 minutes, and `EventSource` reconnects. Try it with `curl -N`; this page can't show it.
      security: [{}, { bearer: [] }]
      parameters: [{ $ref: "#/components/parameters/BlogIds" }]
      responses:
        "200":
          description: The `data` of each event is this object.
          content: { text/event-stream: { schema: { $ref: "#/components/schemas/Count" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/blogs/{id}/thumbs:
    get:
      tags: [Thumbs]
      operationId: listLikers
      summary: Who thumbed a blog, newest first
      description: A site can keep this to admins (403 `likers_off`).
      security: [{}, { bearer: [] }]
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page.
          content: { application/json: { schema: { $ref: "#/components/schemas/Likers" } } }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/UnknownBlog" }
        default: { $ref: "#/components/responses/Problem" }
  /api/users/me/thumbs:
    get:
      tags: [Thumbs]
      operationId: listMyThumbs
      summary: The caller's thumbs, newest first
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200":
          description: A page.
          content: { application/json: { schema: { $ref: "#/components/schemas/MyThumbs" } } }
        default: { $ref: "#/components/responses/Problem" }

  /api/blogs:
    get:
      tags: [Blogs]
      operationId: listBlogs
      summary: Blogs, newest first
      security: [{}, { bearer: [] }]
      parameters:
        - { name: authorId, in: query, description: Only this author's., schema: { $ref: "#/components/schemas/Id" } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": { $ref: "#/components/responses/Blogs" }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Problem" }
    post:
      tags: [Blogs]
      operationId: postBlog
      summary: Post a blog
      description: A site can keep posting, editing and deleting to admins (403 `posting_off`).
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody: { $ref: "#/components/requestBodies/Text" }
      responses:
        "201": { $ref: "#/components/responses/Blog" }
        default: { $ref: "#/components/responses/Problem" }
  /api/blogs/trending:
    get:
      tags: [Blogs]
      operationId: listTrending
      summary: Blogs by their recent thumbs
      security: [{}, { bearer: [] }]
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200": { $ref: "#/components/responses/Blogs" }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Problem" }
  /api/blogs/{id}:
    get:
      tags: [Blogs]
      operationId: readBlog
      summary: One blog
      parameters: [{ $ref: "#/components/parameters/Id" }]
      security: [{}, { bearer: [] }]
      responses:
        "200": { $ref: "#/components/responses/Blog" }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/UnknownBlog" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      tags: [Blogs]
      operationId: editBlog
      summary: Edit a blog, as its author or an admin
      description: A stale `revision` gets 409 `edit_conflict`.
      parameters: [{ $ref: "#/components/parameters/Id" }]
      requestBody: { $ref: "#/components/requestBodies/Text" }
      responses:
        "200": { $ref: "#/components/responses/Blog" }
        "404": { $ref: "#/components/responses/UnknownBlog" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Blogs]
      operationId: deleteBlog
      summary: Delete a blog, as its author or an admin
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: Deleted. Its thumbs are removed in the background. }
        "404": { $ref: "#/components/responses/UnknownBlog" }
        default: { $ref: "#/components/responses/Problem" }
  /api/site:
    get:
      tags: [Blogs]
      operationId: readSite
      summary: Which features this site offers
      security: [{}, { bearer: [] }]
      responses:
        "200":
          description: The switches.
          content: { application/json: { schema: { $ref: "#/components/schemas/Site" } } }
        default: { $ref: "#/components/responses/Problem" }

  /api/users:
    post:
      tags: [Users]
      operationId: signUp
      summary: Create an account
      description: 409 `username_taken`; 403 `accounts_off` on a site with its own login.
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      security: []
      requestBody: { $ref: "#/components/requestBodies/Credentials" }
      responses:
        "201": { $ref: "#/components/responses/Session" }
        default: { $ref: "#/components/responses/Problem" }
  /api/sessions:
    post:
      tags: [Users]
      operationId: signIn
      summary: Sign in
      description: 401 `wrong_credentials`; 403 `accounts_off` on a site with its own login.
      security: []
      requestBody: { $ref: "#/components/requestBodies/Credentials" }
      responses:
        "200": { $ref: "#/components/responses/Session" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Users]
      operationId: signOut
      summary: End the token that this request carries
      responses:
        "204": { description: The token gets 401 from now on. }
        default: { $ref: "#/components/responses/Problem" }
  /api/users/me/password:
    put:
      tags: [Users]
      operationId: changePassword
      summary: Change the password, and end all earlier tokens
      description: 403 `wrong_password`, `no_account` or `accounts_off`. Limited like sign-ins.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [password, newPassword]
              properties: { password: { type: string }, newPassword: { type: string, minLength: 8 } }
      responses:
        "200": { $ref: "#/components/responses/Session" }
        default: { $ref: "#/components/responses/Problem" }
  /api/users/me:
    get:
      tags: [Users]
      operationId: readMe
      summary: The caller's profile
      responses:
        "200": { $ref: "#/components/responses/Profile" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Users]
      operationId: eraseMe
      summary: Erase the caller's account, blogs and thumbs
      description: 403 `accounts_off` on a site with its own login.
      responses:
        "202": { $ref: "#/components/responses/Started" }
        default: { $ref: "#/components/responses/Problem" }
  /api/users/{id}:
    get:
      tags: [Users]
      operationId: readUser
      summary: A user's profile
      security: [{}, { bearer: [] }]
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200": { $ref: "#/components/responses/Profile" }
        "304": { $ref: "#/components/responses/NotModified" }
        default: { $ref: "#/components/responses/Problem" }

  /api/blogs/{id}/drops:
    post:
      tags: [Drops]
      operationId: createDrop
      summary: Attach a drop to a blog, as its author
      description: Refused with 409 `too_many_drops`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DropTerms"
              required: [title, stock, opensAt, closesAt, holdSeconds]
      parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/IdempotencyKey" }]
      responses:
        "201":
          description: The drop.
          content: { application/json: { schema: { $ref: "#/components/schemas/Drop" } } }
        default: { $ref: "#/components/responses/Problem" }
    get:
      tags: [Drops]
      operationId: listDrops
      summary: A blog's drops, newest first
      security: [{}, { bearer: [] }]
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page.
          content: { application/json: { schema: { $ref: "#/components/schemas/Drops" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/drops/{id}:
    get:
      tags: [Drops]
      operationId: readDrop
      summary: A drop, what remains of it and the server's time
      security: [{}, { bearer: [] }]
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200":
          description: The drop.
          content: { application/json: { schema: { $ref: "#/components/schemas/Drop" } } }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      tags: [Drops]
      operationId: editDrop
      summary: Change some of a drop's terms, as its author
      description: Refused with 409 `stock_too_low`, `drop_closed`, `edit_conflict` or `too_many_drops`.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DropTerms" } } }
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200":
          description: The drop.
          content: { application/json: { schema: { $ref: "#/components/schemas/Drop" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Drops]
      operationId: callOffDrop
      summary: Call a drop off, as its author
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: Held claims have ended. Confirmed ones stay. }
        default: { $ref: "#/components/responses/Problem" }
  /api/drops/{id}/ticket:
    post:
      tags: [Drops]
      operationId: issueTicket
      summary: Get a ticket to claim with
      description: Refused with 403 `thumb_required`, `thumb_too_late` or `own_drop`, or 409 `drop_not_open` or `drop_closed`.
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200":
          description: For this user and drop only.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ticket" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/drops/{id}/claims:
    post:
      tags: [Drops]
      operationId: claim
      summary: Claim one unit
      description: >-
        Refused with 409 `sold_out`, `drop_not_open` or `drop_closed`, or 403 `blocked`, `ticket_invalid`,
        `ticket_not_yours`, `ticket_other_drop` or `ticket_expired`. Safe to repeat.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Ticket" } } }
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "201":
          description: Durable, and held until `expiresAt`.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        "200":
          description: The claim that the user already had.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        default: { $ref: "#/components/responses/Problem" }
    get:
      tags: [Drops]
      operationId: listClaims
      summary: A drop's claims, for its author
      parameters:
        - name: status
          in: query
          schema: { type: string, enum: [held, confirmed, cancelled, expired, erased, rejected, called_off] }
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page, and totals that make up the stock.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claims" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/drops/{id}/claims/me:
    get:
      tags: [Drops]
      operationId: readMyClaim
      summary: The caller's claim
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200":
          description: The claim.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Drops]
      operationId: cancelMyClaim
      summary: Give the unit back
      description: Refused with 409 `claim_confirmed`.
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: The unit has gone back. }
        default: { $ref: "#/components/responses/Problem" }
  /api/drops/{id}/claims/me/confirm:
    post:
      tags: [Drops]
      operationId: confirmMyClaim
      summary: Keep the unit for good
      description: Refused with 409 `claim_expired`, `claim_cancelled`, `claim_called_off` or `claim_rejected`.
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200":
          description: The confirmed claim.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        default: { $ref: "#/components/responses/Problem" }

  /api/admin/blogs/{id}:
    put:
      tags: [Integration]
      operationId: registerBlog
      summary: Register a post of the site's own, under its own id
      parameters: [{ $ref: "#/components/parameters/Id" }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Post" } } }
      responses:
        "200": { $ref: "#/components/responses/Blog" }
        "201": { $ref: "#/components/responses/Blog" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/blogs:
    post:
      tags: [Integration]
      operationId: registerBlogs
      summary: Register many posts
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/Post", required: [id] } }
      responses:
        "200":
          description: Each post's outcome, in order. A bad post is rejected alone.
          content: { application/json: { schema: { $ref: "#/components/schemas/PostOutcomes" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/thumbs:
    post:
      tags: [Integration]
      operationId: setStates
      summary: Set many users' thumbs, in order
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: array, maxItems: 10000, items: { $ref: "#/components/schemas/WantedState" } }
      responses:
        "200":
          description: Each item's outcome, in order.
          content: { application/json: { schema: { $ref: "#/components/schemas/StateOutcomes" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/changes:
    get:
      tags: [Integration]
      operationId: listChanges
      summary: The change feed
      description: |
        Every real change once, in order for each user. Without a cursor it starts at the oldest change kept, and with
        `cursor=latest` from now. A cursor past the retention gets 410 `cursor_expired`, and one that had passed
        changes which a failover or a restore undid gets 410 `cursor_rewound`.
      parameters: [{ $ref: "#/components/parameters/BulkLimit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200":
          description: A page. It always has a next cursor.
          content: { application/json: { schema: { $ref: "#/components/schemas/Changes" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/export/blogs:
    get:
      tags: [Integration]
      operationId: exportBlogs
      summary: All blogs, by id
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 20 } }
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page. One of long blogs ends early, so go by `nextCursor`.
          content: { application/json: { schema: { $ref: "#/components/schemas/ExportedBlogs" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/export/thumbs:
    get:
      tags: [Integration]
      operationId: exportThumbs
      summary: All stored thumbs, by user and blog
      parameters: [{ $ref: "#/components/parameters/BulkLimit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200":
          description: A page.
          content: { application/json: { schema: { $ref: "#/components/schemas/ExportedThumbs" } } }
        default: { $ref: "#/components/responses/Problem" }

  /api/admin/users/{id}/block:
    put:
      tags: [Moderation]
      operationId: blockUser
      summary: Block a user
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: "Within 2 s, their writes get 403." }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Moderation]
      operationId: unblockUser
      summary: Lift a block
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: "Within 2 s, they can write again." }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{id}/thumbs:
    delete:
      tags: [Moderation]
      operationId: purgeThumbs
      summary: Remove a user's thumbs
      parameters:
        - $ref: "#/components/parameters/Id"
        - name: since
          in: query
          description: Only those from this time on.
          schema: { $ref: "#/components/schemas/Time" }
      responses:
        "202": { $ref: "#/components/responses/Started" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{id}:
    delete:
      tags: [Moderation]
      operationId: eraseUser
      summary: Erase a user's account, blogs and thumbs
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "202": { $ref: "#/components/responses/Started" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/chores:
    get:
      tags: [Moderation]
      operationId: listChores
      summary: Purges, erasures and deletions that are not finished
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200":
          description: A page, oldest first.
          content: { application/json: { schema: { $ref: "#/components/schemas/Chores" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/audit:
    get:
      tags: [Moderation]
      operationId: listAdminActions
      summary: What admins have done, newest first
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200":
          description: A page.
          content: { application/json: { schema: { $ref: "#/components/schemas/AdminActions" } } }
        default: { $ref: "#/components/responses/Problem" }

  /api/admin/sync:
    get:
      tags: [Operations]
      operationId: readBacklog
      summary: What is waiting for the sync
      responses:
        "200":
          description: "Everything is in MySQL, and its counts are published, once `pending` is 0 and `unreachable` is empty."
          content: { application/json: { schema: { $ref: "#/components/schemas/Backlog" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/sync/set-aside:
    get:
      tags: [Operations]
      operationId: listSetAside
      summary: Bucket entries that the sync could not read
      parameters: [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        "200":
          description: A page.
          content: { application/json: { schema: { $ref: "#/components/schemas/SetAside" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/sync/set-aside/{id}/replay:
    post:
      tags: [Operations]
      operationId: replaySetAside
      summary: Apply a set-aside entry
      parameters: [{ $ref: "#/components/parameters/EntryId" }]
      requestBody:
        description: What the entry should have said. A member that is left out is taken from the entry.
        content: { application/json: { schema: { $ref: "#/components/schemas/Correction" } } }
      responses:
        "200":
          description: The state that was set.
          content: { application/json: { schema: { $ref: "#/components/schemas/Correction" } } }
        "404": { $ref: "#/components/responses/Problem" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/sync/set-aside/{id}:
    delete:
      tags: [Operations]
      operationId: discardSetAside
      summary: Discard a set-aside entry
      parameters: [{ $ref: "#/components/parameters/EntryId" }]
      responses:
        "204": { description: Discarded. }
        "404": { $ref: "#/components/responses/Problem" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/jobs/{name}:
    post:
      tags: [Operations]
      operationId: runJob
      summary: Run a job once, over all shards, and wait for it
      parameters:
        - name: name
          in: path
          required: true
          schema: { type: string, enum: [bucketSync, bucketSweep, reconcile, warmUp, chores, dropExpiry] }
        - { name: param, in: query, description: "The job's parameter, as in XXL-Job.", schema: { type: string } }
      responses:
        "200":
          description: The result, and the first lines of the run's log.
          content: { application/json: { schema: { $ref: "#/components/schemas/JobRun" } } }
        default: { $ref: "#/components/responses/Problem" }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: "`sub` is the user id, `exp` is required, and `roles: [\"admin\"]` opens `/api/admin`."

  parameters:
    Id: { name: id, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
    EntryId: { name: id, in: path, required: true, description: As the list gives it., schema: { type: string } }
    BlogIds:
      name: blogIds
      in: query
      required: true
      explode: false
      schema: { type: array, minItems: 1, maxItems: 100, items: { $ref: "#/components/schemas/Id" } }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: A repeat gets the first answer. The same key with another request gets 422 `idempotency_key_reused`.
      schema: { type: string, minLength: 1, maxLength: 255 }
    Limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
    BulkLimit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 20 } }
    Cursor: { name: cursor, in: query, description: "The last page's `nextCursor`.", schema: { type: string } }

  requestBodies:
    Credentials:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [username, password]
            properties:
              username: { type: string, minLength: 2, maxLength: 64, examples: [alice] }
              password: { type: string, format: password, minLength: 8, description: At most 72 bytes. }
    Text:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [title, content]
            properties:
              title: { type: string, minLength: 1, maxLength: 200 }
              content: { type: string, maxLength: 50000 }
              revision: { type: integer, minimum: 1, description: "For an edit: the revision that it was made from." }

  responses:
    Problem:
      description: A refusal or a failure.
      headers:
        Retry-After: { description: "Seconds to wait, on 429 and 503.", schema: { type: integer } }
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    UnknownBlog:
      description: "`blog_not_found`: the blog was deleted, or never existed."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    NotModified: { description: "The `If-None-Match` header names the current ETag." }
    Started: { description: Stored. The work goes on in the background. }
    Thumbed:
      description: Durable. A repeat changes nothing.
      content: { application/json: { schema: { $ref: "#/components/schemas/Thumbed" } } }
    ThumbAccepted:
      description: Durable, and applied if the blog exists. blog-service is away, so what can't be known is null.
      content: { application/json: { schema: { $ref: "#/components/schemas/Thumbed" } } }
    Blog:
      description: The blog.
      content: { application/json: { schema: { $ref: "#/components/schemas/Blog" } } }
    Blogs:
      description: A page.
      content: { application/json: { schema: { $ref: "#/components/schemas/Blogs" } } }
    Session:
      description: A token for the user.
      content: { application/json: { schema: { $ref: "#/components/schemas/Session" } } }
    Profile:
      description: The profile.
      content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }

  schemas:
    Id: { type: string, pattern: "^[1-9][0-9]{0,18}$", examples: ["1886283419781955584"] }
    Time: { type: string, format: date-time }
    NextCursor: { type: [string, "null"], description: Null on the last page. }
    Problem:
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: { type: string, examples: ["urn:thumbs:problem:blog_not_found"] }
        title: { type: string }
        status: { type: integer }
        code: { type: string, description: Stable; for programs., examples: [blog_not_found] }
        detail: { type: string, description: For people. }
    Thumbed:
      type: object
      required: [blogId, thumbed, changed, count]
      properties:
        blogId: { $ref: "#/components/schemas/Id" }
        thumbed: { type: boolean }
        changed: { type: [boolean, "null"], description: False if it was so already. }
        count: { type: [integer, "null"], minimum: 0 }
    States:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [blogId, thumbed, count]
            properties:
              blogId: { $ref: "#/components/schemas/Id" }
              thumbed: { type: [boolean, "null"] }
              count: { type: [integer, "null"], minimum: 0 }
    Count:
      type: object
      required: [blogId, count]
      properties:
        blogId: { $ref: "#/components/schemas/Id" }
        count: { type: integer, minimum: 0 }
    Likers:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [userId, username, thumbedAt]
            properties:
              userId: { $ref: "#/components/schemas/Id" }
              username: { type: [string, "null"], description: Null for a user without an account. }
              thumbedAt: { $ref: "#/components/schemas/Time" }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    MyThumbs:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [blogId, title, thumbedAt]
            properties:
              blogId: { $ref: "#/components/schemas/Id" }
              title: { type: string }
              thumbedAt: { $ref: "#/components/schemas/Time" }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    Blog:
      type: object
      required: [id, authorId, authorName, title, content, thumbCount, createdAt, revision]
      properties:
        revision: { type: integer, minimum: 1, description: Only edits raise it. }
        id: { $ref: "#/components/schemas/Id" }
        authorId: { $ref: "#/components/schemas/Id" }
        authorName: { type: [string, "null"], description: Null for a user without an account. }
        title: { type: string }
        content: { type: string }
        thumbCount: { type: integer, minimum: 0 }
        createdAt: { $ref: "#/components/schemas/Time" }
    Blogs:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, authorId, authorName, title, excerpt, thumbCount, createdAt]
            properties:
              id: { $ref: "#/components/schemas/Id" }
              authorId: { $ref: "#/components/schemas/Id" }
              authorName: { type: [string, "null"], description: Null for a user without an account. }
              title: { type: string }
              excerpt: { type: string }
              thumbCount: { type: integer, minimum: 0 }
              createdAt: { $ref: "#/components/schemas/Time" }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    Site:
      type: object
      required: [accounts, publicPosting, publicLikers]
      properties:
        accounts: { type: boolean }
        publicPosting: { type: boolean }
        publicLikers: { type: boolean }
    Session:
      type: object
      required: [userId, token]
      properties:
        userId: { $ref: "#/components/schemas/Id" }
        token: { type: string }
    Profile:
      type: object
      required: [id, username, thumbsReceived]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        username: { type: [string, "null"], description: Null for a user without an account. }
        thumbsReceived: { type: integer, minimum: 0 }
    Post:
      type: object
      required: [authorId]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        authorId: { $ref: "#/components/schemas/Id" }
        title: { type: string, maxLength: 200 }
        content: { type: string, maxLength: 50000 }
        createdAt: { $ref: "#/components/schemas/Time" }
    PostOutcomes:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, outcome, code, detail]
            properties:
              id: { type: [string, "null"] }
              outcome: { type: string, enum: [created, updated, rejected] }
              code: { type: [string, "null"] }
              detail: { type: [string, "null"] }
    WantedState:
      type: object
      required: [userId, blogId, thumbed]
      properties:
        userId: { $ref: "#/components/schemas/Id" }
        blogId: { $ref: "#/components/schemas/Id" }
        thumbed: { type: boolean }
        at: { $ref: "#/components/schemas/Time" }
    StateOutcomes:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [outcome]
            properties:
              outcome: { type: string, enum: [accepted, invalid, blog_not_found, blocked, user_erased] }
              detail: { type: string }
    Changes:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [userId, blogId, authorId, thumbed, at]
            properties:
              userId: { $ref: "#/components/schemas/Id" }
              blogId: { $ref: "#/components/schemas/Id" }
              authorId: { $ref: "#/components/schemas/Id" }
              thumbed: { type: boolean }
              at: { $ref: "#/components/schemas/Time" }
        nextCursor: { type: string }
    ExportedBlogs:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, authorId, title, content, createdAt]
            properties:
              id: { $ref: "#/components/schemas/Id" }
              authorId: { $ref: "#/components/schemas/Id" }
              title: { type: string }
              content: { type: string }
              createdAt: { $ref: "#/components/schemas/Time" }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    ExportedThumbs:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [userId, blogId, thumbedAt]
            properties:
              userId: { $ref: "#/components/schemas/Id" }
              blogId: { $ref: "#/components/schemas/Id" }
              thumbedAt: { $ref: "#/components/schemas/Time" }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    Chores:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, kind, subjectId, since, requestedAt]
            properties:
              id: { $ref: "#/components/schemas/Id" }
              kind: { type: string, enum: [PURGE_THUMBS, ERASE_USER, DELETE_BLOG] }
              subjectId: { $ref: "#/components/schemas/Id" }
              since: { $ref: "#/components/schemas/Time" }
              requestedAt: { $ref: "#/components/schemas/Time" }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    AdminActions:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, at, adminId, action, subjectId, detail]
            properties:
              id: { $ref: "#/components/schemas/Id" }
              at: { $ref: "#/components/schemas/Time" }
              adminId: { $ref: "#/components/schemas/Id" }
              action: { type: string, examples: [BLOCK_USER] }
              subjectId: { type: string, description: "The user or blog that was acted on, or 0." }
              detail: { type: string }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    Backlog:
      type: object
      required: [pending, setAside, oldestAgeMillis, partitions, unreachable]
      properties:
        unreachable:
          type: array
          description: Partitions whose Redis master is away. The other members leave them out.
          items: { type: integer, minimum: 0 }
        pending: { type: integer, minimum: 0 }
        setAside: { type: integer, minimum: 0 }
        oldestAgeMillis: { type: integer, minimum: 0 }
        partitions:
          type: array
          items:
            type: object
            required: [partition, pending, setAside, oldestAgeMillis]
            properties:
              partition: { type: integer, minimum: 0 }
              pending: { type: integer, minimum: 0 }
              setAside: { type: integer, minimum: 0 }
              oldestAgeMillis: { type: integer, minimum: 0 }
    SetAside:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, partition, member, score]
            properties:
              id: { type: string }
              partition: { type: integer, minimum: 0 }
              member: { type: string }
              score: { type: string }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    Correction:
      type: object
      properties:
        userId: { $ref: "#/components/schemas/Id" }
        blogId: { $ref: "#/components/schemas/Id" }
        thumbed: { type: boolean }
    JobRun:
      type: object
      required: [job, result, log]
      properties:
        job: { type: string }
        result: { type: string }
        log: { type: array, items: { type: string } }
    DropTerms:
      type: object
      properties:
        title: { type: string, minLength: 1, maxLength: 200 }
        stock: { type: integer, minimum: 1, maximum: 1000000 }
        opensAt: { $ref: "#/components/schemas/Time" }
        closesAt: { $ref: "#/components/schemas/Time" }
        holdSeconds: { type: integer, minimum: 1, maximum: 604800, description: How long a claim waits to be confirmed. }
        instructions: { type: [string, "null"], maxLength: 1000, description: How winners collect their reward. }
        thumbedBefore: { type: [string, "null"], format: date-time, description: Only older thumbs qualify. }
    Drop:
      type: object
      required: [id, blogId, title, stock, remaining, opensAt, closesAt, holdSeconds, thumbedBefore, calledOff, serverTime]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        blogId: { $ref: "#/components/schemas/Id" }
        title: { type: string }
        stock: { type: integer }
        remaining: { type: integer, minimum: 0 }
        opensAt: { $ref: "#/components/schemas/Time" }
        closesAt: { $ref: "#/components/schemas/Time" }
        holdSeconds: { type: integer }
        thumbedBefore: { type: [string, "null"], format: date-time }
        calledOff: { type: boolean }
        instructions: { type: string, description: Only for the author. }
        serverTime: { $ref: "#/components/schemas/Time" }
    Drops:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Drop" } }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
    Ticket:
      type: object
      required: [ticket]
      properties:
        ticket: { type: string }
        expiresAt: { $ref: "#/components/schemas/Time" }
    Claim:
      type: object
      required: [id, userId, status, claimedAt, expiresAt]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        userId: { $ref: "#/components/schemas/Id" }
        status:
          enum: [held, confirmed, cancelled, expired, erased, rejected, called_off, null]
          description: Null only on a repeat while blog-service is away.
        instructions: { type: string, description: Only for the owner of a confirmed claim. }
        username: { type: [string, "null"], description: Only in the author's list. }
        claimedAt: { $ref: "#/components/schemas/Time" }
        expiresAt: { $ref: "#/components/schemas/Time" }
    Claims:
      type: object
      required: [items, nextCursor, held, confirmed, remaining]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Claim" } }
        nextCursor: { $ref: "#/components/schemas/NextCursor" }
        held: { type: integer }
        confirmed: { type: integer }
        remaining: { type: integer }

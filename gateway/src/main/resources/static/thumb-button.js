// The imports name every module, so that a browser fetches them in one round trip and not level by level.
import "./assets/button/api.js";
import "./assets/button/board.js";
import "./assets/button/claims.js";
import "./assets/button/error.js";
import "./assets/button/gather.js";
import "./assets/button/host.js";
import "./assets/button/look.js";
import "./assets/button/message.js";
import "./assets/button/pending.js";
import "./assets/button/stream.js";
import "./assets/button/texts.js";
import "./assets/button/thumb.js";
import "./assets/button/turns.js";
import "./assets/button/viewer.js";

export * from "./assets/button/element.js";

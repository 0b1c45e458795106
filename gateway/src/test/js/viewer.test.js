import assert from "node:assert/strict";
import { test } from "node:test";
import { userOf } from "../../main/resources/static/assets/button/claims.js";
import { Viewer } from "../../main/resources/static/assets/button/viewer.js";

const tokenWith = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.signature`;
const [ADA, BOB] = [tokenWith({ sub: "1" }), tokenWith({ sub: "2" })];

test("tokens name the same user whenever they were issued, with or without sub", () => {
  assert.equal(userOf(tokenWith({ sub: "1", exp: 1, sid: "a" })), userOf(tokenWith({ sub: "1", exp: 2, sid: "b" })));
  assert.equal(userOf(tokenWith({ uid: 1, exp: 1 })), userOf(tokenWith({ uid: 1, exp: 2 })));
  assert.notEqual(userOf(tokenWith({ uid: 1 })), userOf(tokenWith({ uid: 2 })));
  assert.notEqual(userOf(ADA), userOf(BOB));
});

test("a slow answer of the previous source is not the next viewer's token", async () => {
  const viewer = new Viewer();
  viewer.reset(() => new Promise((answer) => setTimeout(answer, 5, ADA)));
  const waiting = viewer.token();
  viewer.reset(() => BOB);
  assert.equal(await waiting, BOB);
  assert.equal(viewer.user, userOf(BOB));
});

test("requests that are refused together share one renewal", async () => {
  let asked = 0;
  const viewer = new Viewer();
  viewer.reset(() => tokenWith({ sub: "1", jti: ++asked }));
  const refused = await viewer.token();
  const renewed = await Promise.all([viewer.renew(refused), viewer.renew(refused)]);
  assert.equal(new Set(renewed).size, 1);
  assert.equal(asked, 2);
});

test("a source that fails or never answers signs no one out", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const answers = [() => ADA, () => Promise.reject(new Error("502")), () => new Promise(() => {}), () => ADA];
  const viewer = new Viewer();
  viewer.reset(() => answers.shift()());
  await viewer.token();

  viewer.recheck();
  await assert.rejects(viewer.token(), { code: "token_unavailable" });
  const hanging = viewer.token();
  t.mock.timers.tick(10_000);
  await assert.rejects(hanging, { code: "token_unavailable" });

  assert.equal(viewer.user, userOf(ADA));
  assert.equal(await viewer.token(), ADA);
});

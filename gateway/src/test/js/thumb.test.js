import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../main/resources/static/assets/button/error.js";
import { Thumb } from "../../main/resources/static/assets/button/thumb.js";

const settle = () => new Promise(setImmediate);

/** A button wired to a model of the platform, in which nothing arrives until the test says so. */
class World {
  others = 10;
  live = false;
  synced = false;
  writes = [];
  answers = [];
  events = [];
  readWanted = true;
  thumb = new Thumb({
    write: (thumbed) => new Promise((resolve, reject) => this.writes.push({ thumbed, resolve, reject })),
    readSoon: () => {
      this.readWanted = true;
    },
  });

  get exact() {
    return { thumbed: this.live, count: this.others + Number(this.live) };
  }

  get shown() {
    return { thumbed: this.thumb.thumbed, count: this.thumb.count };
  }

  click() {
    this.thumb.set(!this.thumb.thumbed).catch((failure) => assert.ok(failure instanceof ApiError));
  }

  serveWrite(outcome = "ok") {
    const write = this.writes.shift();
    if (!write) return;
    if (outcome !== "refused") this.live = write.thumbed;
    const state = outcome === "accepted" ? { thumbed: null, count: null } : this.exact;
    const failure = new ApiError(503, outcome, "");
    const fails = outcome === "refused" || outcome === "unknown";
    this.answers.push(() => (fails ? write.reject(failure) : write.resolve(state)));
  }

  serveRead() {
    if (!this.readWanted) return;
    this.readWanted = false;
    if (!this.thumb.needsRead) return;
    const [take, state] = [this.thumb.startRead(), this.exact];
    this.answers.push(() => take(state));
  }

  sync() {
    this.synced = this.live;
    this.publish();
  }

  publish() {
    this.events.push(this.others + Number(this.synced));
  }

  deliverEvent() {
    if (this.events.length > 0) this.thumb.takeLiveCount(this.events.shift());
  }

  async drain() {
    while (this.writes.length + this.answers.length + this.events.length > 0 || this.readWanted) {
      this.answers.shift()?.();
      await settle();
      this.serveWrite();
      this.deliverEvent();
      this.serveRead();
    }
  }
}

/** Runs a seeded schedule of clicks and late deliveries, and answers the last click's wish. */
async function shuffle(world, seed, outcomes, afterStep) {
  let state = seed;
  const pick = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  let wish = false;
  const steps = [
    () => {
      wish = !world.thumb.thumbed;
      world.click();
    },
    () => world.serveWrite(outcomes[pick(outcomes.length)]),
    () => world.serveRead(),
    () => world.answers.splice(pick(world.answers.length || 1), 1)[0]?.(),
    () => world.sync(),
    () => world.deliverEvent(),
  ];
  await world.drain();
  for (let i = 0; i < 80; i++) {
    steps[pick(steps.length)]();
    await settle();
    assert.ok(world.writes.length <= 1, `seed ${seed}: two writes in flight`);
    afterStep(wish);
  }
  await world.drain();
  return wish;
}

test("the last click is shown at every moment, counted once, and stored", async (t) => {
  t.mock.method(Date, "now", () => 0);
  for (let seed = 1; seed <= 200; seed++) {
    const world = new World();
    const expected = (wish) => ({ thumbed: wish, count: 10 + Number(wish) });
    const check = (wish) => assert.deepEqual(world.shown, expected(wish), `seed ${seed}`);
    const last = await shuffle(world, seed, ["ok", "ok", "accepted"], check);
    assert.deepEqual(world.exact, expected(last), `seed ${seed}`);
  }
});

test("after any mix of failures the button ends where the server is", async (t) => {
  t.mock.method(Date, "now", () => 0);
  for (let seed = 1; seed <= 200; seed++) {
    const world = new World();
    const check = () => assert.equal(world.shown.count, 10 + Number(world.shown.thumbed), `seed ${seed}`);
    await shuffle(world, seed, ["ok", "accepted", "refused", "unknown"], check);
    assert.deepEqual(world.shown, world.exact, `seed ${seed}`);
  }
});

test("other people's thumbs are added to the viewer's own while the sync lags, and cost no read after it", async (t) => {
  let now = 0;
  t.mock.method(Date, "now", () => now);
  const world = new World();
  await world.drain();
  world.click();
  await world.drain();

  now += 60_000;
  world.others += 5;
  world.publish();
  await world.drain();
  assert.deepEqual(world.shown, { thumbed: true, count: 16 });

  world.sync();
  await world.drain();
  world.others++;
  world.publish();
  world.deliverEvent();
  assert.deepEqual(world.shown, { thumbed: true, count: 17 });
  assert.equal(world.readWanted, false);
});

test("an answer meant for the previous viewer is not shown to the next", async () => {
  const world = new World();
  await world.drain();
  world.click();
  world.serveWrite();
  world.thumb.forgetViewer();
  world.answers.shift()();
  await settle();
  assert.equal(world.shown.thumbed, false);
  assert.equal(world.readWanted, true);
});

test("a slow read never replaces a newer live count or a newer read", async () => {
  const world = new World();
  const first = world.thumb.startRead();
  world.thumb.takeLiveCount(11);
  first({ thumbed: false, count: 10 });
  assert.equal(world.shown.count, 11);

  const [slow, quick] = [world.thumb.startRead(), world.thumb.startRead()];
  quick({ thumbed: false, count: 11 });
  slow({ thumbed: false, count: 10 });
  assert.equal(world.shown.count, 11);

  const overtaken = world.thumb.startRead();
  world.thumb.takeLiveCount(12);
  overtaken({ thumbed: false, count: 11 });
  world.thumb.takeLiveCount(13);
  assert.equal(world.shown.count, 13);
});

test("a live count that overtook the first read is corrected if it lacks the viewer's thumb", async () => {
  const world = new World();
  world.live = true;
  world.serveRead();
  world.thumb.takeLiveCount(10);
  await world.drain();
  assert.deepEqual(world.shown, { thumbed: true, count: 11 });
});

test("the next viewer's click is sent even if it equals the previous viewer's in flight", async () => {
  const world = new World();
  await world.drain();
  world.click();
  world.serveWrite();
  world.thumb.forgetViewer();
  world.live = false;
  world.click();
  await world.drain();
  assert.deepEqual(world.exact, { thumbed: true, count: 11 });
});

test("a waiting click is flushed once, and the last click still wins if the page stays open", async () => {
  const world = new World();
  await world.drain();
  world.click();
  world.click();
  world.thumb.flush();
  world.thumb.flush();
  assert.deepEqual(
    world.writes.map((write) => write.thumbed),
    [true, false],
  );

  world.click();
  await world.drain();
  assert.deepEqual(world.exact, { thumbed: true, count: 11 });
});

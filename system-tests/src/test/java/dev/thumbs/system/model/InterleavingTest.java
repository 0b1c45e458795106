package dev.thumbs.system.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.Ask.Verb;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.system.harness.Site;
import dev.thumbs.system.harness.SystemTest;
import dev.thumbs.thumb.state.RecordLoads;
import dev.thumbs.thumb.state.Visit;
import dev.thumbs.thumb.thumbs.Thumbs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded interleavings of writes, reads, loads, expiry, trimming, seals, replays and stale executors. */
class InterleavingTest extends SystemTest {

    private static final int OPERATIONS = 1500;
    private static final int PARTITION = 3;

    private final Rig rig = new Rig(site);
    private final World world = new World(site);
    private final List<Long> users = Stream.generate(Site::freshId)
            .filter(id -> rig.keys.partitions().of(id) == PARTITION)
            .limit(3)
            .toList();
    private final long heavyUser = users.get(0);
    private final List<Long> heavyBlogs = world.newBlogs(900, false);
    private final Map<Long, List<Long>> blogsOf = new HashMap<>();
    private final List<SteppedExecutor> executors =
            Stream.generate(() -> new SteppedExecutor(rig)).limit(3).toList();
    private final List<RecordLoads.Load> slowLoads = new ArrayList<>();
    private List<Thumbs> services = List.of(rig.newService(), rig.newService());
    private Random random;
    private int trims;

    @AfterEach
    void closeRig() throws IOException {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyAnswerAndEveryRowAgreesWithTheModel(long seed) {
        random = new Random(seed);
        long shared = world.newBlogs(1, true).get(0);
        for (long user : users) {
            List<Long> own =
                    user == heavyUser ? List.of(heavyBlogs.get(0), heavyBlogs.get(899)) : world.newBlogs(2, false);
            blogsOf.put(user, List.of(own.get(0), own.get(1), shared));
        }

        for (int i = 0; i < OPERATIONS; i++) {
            operate(shared);
        }
        executors.forEach(executor -> executor.drain(PARTITION));

        world.checkRowsEqualModel(users);
        world.checkCountsEqualRows();
        users.forEach(user -> read(user, blogsOf.get(user)));
        read(heavyUser, heavyBlogs);
        assertThat(executors.stream().mapToInt(executor -> executor.refusals).sum())
                .as("stale fences")
                .isPositive();
        assertThat(executors.stream()
                        .mapToInt(executor -> executor.lateSettlements)
                        .sum())
                .as("late settlements")
                .isPositive();
        assertThat(world.deferrals).as("deferrals").isPositive();
        assertThat(trims).as("times that a record was seen partial").isPositive();
    }

    private void operate(long shared) {
        long user = any(users);
        int dice = random.nextInt(200);
        if (dice < 40) {
            write(IntStream.rangeClosed(0, random.nextInt(3))
                    .mapToObj(i -> any(users))
                    .map(each -> flip(each, blogsOf.get(each), 2))
                    .toList());
        } else if (dice < 80) {
            read(user, random.nextBoolean() ? blogsOf.get(user) : List.of(any(blogsOf.get(user))));
        } else if (dice < 170) {
            // The last executor is slow, and so often stale.
            executors
                    .get(List.of(0, 0, 0, 0, 1, 1, 1, 2).get(random.nextInt(8)))
                    .step(PARTITION, any(List.of(1, 3, 1000, 1000)));
        } else if (dice < 173) {
            any(executors).crash();
        } else if (dice < 175) {
            any(executors).resend();
            world.checkCountsEqualRows();
        } else if (dice < 178) {
            world.setQuietly(rig, new World.Pair(user, shared), random.nextBoolean());
        } else if (dice < 181) {
            letCachesExpire();
            beginSlowLoad(user);
        } else if (dice < 187 && !slowLoads.isEmpty()) {
            rig.records
                    .fill(List.of(slowLoads.remove(random.nextInt(slowLoads.size()))))
                    .join();
        } else if (dice < 190) {
            write(Stream.generate(() -> flip(heavyUser, heavyBlogs, 8))
                    .limit(200)
                    .toList());
        } else if (dice < 198) {
            read(
                    heavyUser,
                    Stream.generate(() -> any(heavyBlogs))
                            .limit(any(List.of(1, 30)))
                            .toList());
            Object mark = rig.redis.getMap(rig.keys.record(heavyUser)).get("m");
            trims += mark != null && !mark.toString().startsWith("0") ? 1 : 0;
            assertThat(rig.redis.getMap(rig.keys.record(heavyUser)).size()).isLessThanOrEqualTo(502);
        } else {
            rig.redis.getScript().scriptFlush();
        }
    }

    /** One time in {@code odds}, an unthumb. */
    private Ask flip(long user, List<Long> blogs, int odds) {
        return new Ask(random.nextInt(odds) == 0 ? Verb.UNTHUMB : Verb.THUMB, user, new long[] {any(blogs)}, 0);
    }

    private void write(List<Ask> asks) {
        world.ask(any(services), asks);
    }

    private void read(long user, List<Long> blogs) {
        world.ask(
                any(services),
                List.of(new Ask(
                        Verb.READ, user, blogs.stream().mapToLong(id -> id).toArray(), 0)));
    }

    /** Records outlive counts, so when they expire, every count that was cached or on its way has too. */
    private void letCachesExpire() {
        rig.delete("*:[uc]:*");
        services = List.of(rig.newService(), rig.newService());
        executors.forEach(SteppedExecutor::age);
    }

    /** A load that reads MySQL now and reaches Redis much later. */
    private void beginSlowLoad(long user) {
        Visit visit = new Visit(new Ask(Verb.READ, user, LongStream.of(1).toArray(), 0), Visit.NO_COUNT);
        rig.states.read(List.of(visit));
        Lookup.Result rows =
                rig.ledger.lookUp(new Lookup(new long[0], new long[0], new long[] {user}, RecordLoads.LIMIT));
        slowLoads.add(new RecordLoads.Load(user, visit.loadToken(), rows.loads().get(0)));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

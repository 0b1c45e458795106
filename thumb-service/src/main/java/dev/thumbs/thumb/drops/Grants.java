package dev.thumbs.thumb.drops;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.DropApi.ClaimAnswer;
import dev.thumbs.common.drops.DropApi.Fate;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.redis.ChangeTime;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Numbers;
import dev.thumbs.common.redis.RedisClock;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.thumb.state.BacklogSettings;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Hands out one drop's units: one script for a batch of users, less those that memory can refuse. */
@Component
class Grants {

    private static final List<Fate> FATES = List.of(Fate.values());
    /** The script's further fates. */
    private static final List<Outcome> UNDONE = List.of(Outcome.BACKLOG_FULL, Outcome.DEFERRED);

    private static final ClaimAnswer SOLD_OUT = new ClaimAnswer(Outcome.DONE, Fate.SOLD_OUT, 0, null);

    private final Scripts scripts;
    private final Keys keys;
    private final RedisClock redisClock;
    private final ChangeTime time;
    private final Script claim;
    private final long backlogShare;
    private final Counter remembered;
    private final Cache<Long, SoldOut> soldOut = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(10))
            .maximumSize(200)
            .executor(Runnable::run)
            .build();

    Grants(
            Scripts scripts,
            Keys keys,
            BacklogSettings backlog,
            MeterRegistry metrics,
            RedisClock redisClock,
            ChangeTime time) {
        this.scripts = scripts;
        this.keys = keys;
        this.redisClock = redisClock;
        this.time = time;
        this.claim = scripts.loadDurable("claim");
        // A drop's claims all go into one partition, and must leave room for its thumbs.
        this.backlogShare = Math.max(1, backlog.share(keys.partitions()) / 2);
        this.remembered = metrics.counter("thumbs.drops.refused.from.memory");
    }

    /** Answers each user, in order, and never fails. A repeat's status is left unknown. */
    CompletableFuture<List<ClaimAnswer>> grant(long dropId, List<Long> userIds, long deadline) {
        long now = System.nanoTime();
        SoldOut memory = Objects.requireNonNullElse(soldOut.getIfPresent(dropId), SoldOut.UNKNOWN);
        List<Long> asking =
                userIds.stream().filter(userId -> !memory.refuses(userId, now)).toList();
        remembered.increment(userIds.size() - asking.size());
        if (asking.isEmpty()) {
            return CompletableFuture.completedFuture(Collections.nCopies(userIds.size(), SOLD_OUT));
        }
        return ask(dropId, asking, deadline, memory, now).thenApply(fromRedis -> {
            List<ClaimAnswer> answers = new ArrayList<>(userIds.size());
            int next = 0;
            for (long userId : userIds) {
                answers.add(memory.refuses(userId, now) ? SOLD_OUT : fromRedis.get(next++));
            }
            return answers;
        });
    }

    private CompletableFuture<List<ClaimAnswer>> ask(
            long dropId, List<Long> userIds, long deadline, SoldOut memory, long now) {
        int p = keys.partitions().of(dropId);
        List<Object> names = List.of(keys.stock(dropId), keys.open(p), keys.sealed(p), keys.meta(p));
        List<Object> args = new ArrayList<>(List.of(
                redisClock.deadlineIn(p, deadline),
                time.millis(),
                backlogShare,
                dropId,
                Stocks.LIFE.toMillis(),
                memory.version(),
                SoldOut.LEASE.toMillis()));
        args.addAll(userIds);
        return scripts.run(claim, p, names, args).handle((reply, thrown) -> {
            if (thrown != null || reply.isEmpty()) {
                Outcome outcome = thrown == null
                        ? Outcome.UNAVAILABLE
                        : RedisFailure.of(thrown).outcomeOfWrite();
                return Collections.nCopies(userIds.size(), ClaimAnswer.undone(outcome));
            }
            if (reply.size() > 1) {
                soldOut.put(dropId, memory.renewed(reply, now));
            }
            Numbers numbers = new Numbers(reply);
            return userIds.stream()
                    .map(userId -> answer((int) numbers.next(), numbers.next()))
                    .toList();
        });
    }

    private static ClaimAnswer answer(int number, long claimedAt) {
        if (number >= FATES.size()) {
            return ClaimAnswer.undone(UNDONE.get(number - FATES.size()));
        }
        Fate fate = FATES.get(number);
        return new ClaimAnswer(Outcome.DONE, fate, claimedAt, fate == Fate.GRANTED ? Claim.Status.HELD : null);
    }
}

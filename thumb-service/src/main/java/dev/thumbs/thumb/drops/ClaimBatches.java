package dev.thumbs.thumb.drops;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropApi.ClaimAnswer;
import dev.thumbs.common.drops.DropApi.ClaimBatch;
import dev.thumbs.common.drops.DropApi.Fate;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.RedisClock;
import dev.thumbs.common.redis.RedisFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Answers the gateway's batches of claims, whose tickets it has checked. Only a thorough batch waits for MySQL. */
@RestController
class ClaimBatches {

    private static final Logger LOG = LoggerFactory.getLogger(ClaimBatches.class);
    /** A load stops this long before the deadline, which leaves the claims time to meet it. */
    private static final long SPARE_MILLIS = 500;

    private final Grants grants;
    private final StockLoads loads;
    private final DropLedger ledger;
    private final RedisClock clock;

    ClaimBatches(Grants grants, StockLoads loads, DropLedger ledger, RedisClock clock) {
        this.grants = grants;
        this.loads = loads;
        this.ledger = ledger;
        this.clock = clock;
    }

    @PostMapping(DropApi.CLAIMS)
    List<ClaimAnswer> answer(@RequestBody ClaimBatch batch) throws InterruptedException {
        Map<Long, List<Long>> usersByDrop = batch.claims().stream()
                .collect(Collectors.groupingBy(
                        Claim.Key::dropId, Collectors.mapping(Claim.Key::userId, Collectors.toList())));
        Map<Long, CompletableFuture<Iterator<ClaimAnswer>>> replies = new HashMap<>();
        for (Map.Entry<Long, List<Long>> drop : usersByDrop.entrySet()) {
            if (batch.thorough()) {
                tryToLoad(drop.getKey(), batch.deadline() - SPARE_MILLIS);
            }
            replies.put(
                    drop.getKey(),
                    grants.grant(drop.getKey(), drop.getValue(), batch.deadline())
                            .thenApply(List::iterator));
        }
        List<ClaimAnswer> answers = new ArrayList<>(batch.claims().size());
        for (Claim.Key claim : batch.claims()) {
            ClaimAnswer answer =
                    Objects.requireNonNull(replies.get(claim.dropId())).join().next();
            answers.add(
                    answer.fate() == Fate.REPEATED && !batch.thorough()
                            ? ClaimAnswer.undone(Outcome.DEFERRED)
                            : answer);
        }
        if (batch.thorough()) {
            addStatuses(batch.claims(), answers);
        }
        return answers;
    }

    /** The claims on a drop that stays unloaded are deferred again, which the gateway answers with a 503. */
    private void tryToLoad(long dropId, long deadline) throws InterruptedException {
        try {
            loads.load(dropId, Duration.ofMillis(deadline - clock.millis()));
        } catch (Problem | RedisFailure failure) {
            LOG.debug("Drop {} could not be loaded", dropId, failure);
        }
    }

    /** Only MySQL knows what became of a claim. One that it lacks is waiting for the sync, and so still held. */
    private void addStatuses(List<Claim.Key> claims, List<ClaimAnswer> answers) {
        List<Integer> repeats = IntStream.range(0, answers.size())
                .filter(i -> answers.get(i).fate() == Fate.REPEATED)
                .boxed()
                .toList();
        if (repeats.isEmpty()) {
            return;
        }
        Map<Claim.Key, Claim> stored;
        try {
            stored = ledger.stored(repeats.stream().map(claims::get).toList());
        } catch (Problem away) {
            return;
        }
        for (int i : repeats) {
            Claim row = stored.get(claims.get(i));
            Claim.Status status = row == null ? Claim.Status.HELD : row.status();
            answers.set(
                    i,
                    new ClaimAnswer(Outcome.DONE, Fate.REPEATED, answers.get(i).claimedAt(), status));
        }
    }
}

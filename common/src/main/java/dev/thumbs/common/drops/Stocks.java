package dev.thumbs.common.drops;

import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Numbers;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Drops' stocks in Redis; {@code lua/stock.lua} has the format. A stock is a set of claimants and a count of returned
 * units. Both only grow, so what MySQL knows can be merged in at any time, in any order, any number of times.
 */
public final class Stocks {

    /** How long a stock stays in Redis after its last claim. */
    public static final Duration LIFE = Duration.ofHours(1);

    /**
     * What Redis has of a loaded drop.
     *
     * @param onOffer the units that a claim could get now
     */
    public record Stock(long onOffer, long stock, long opensAt, long closesAt, long revision, long returned) {}

    /**
     * What Redis has of one user.
     *
     * @param claimedAt 0 if they have no claim
     * @param pending whether their claim is waiting for the sync
     */
    public record Claimant(long userId, long claimedAt, boolean pending) {}

    private final Scripts scripts;
    private final Keys keys;
    private final Script read;
    private final Script claimants;
    private final Script merge;
    private final Script publish;

    public Stocks(Scripts scripts, Keys keys) {
        this.scripts = scripts;
        this.keys = keys;
        this.read = scripts.load("read-stock");
        // What this reads may go on to MySQL, so it must be as safe as what the sync reads.
        this.claimants = scripts.loadDurable("read-claimants");
        this.merge = scripts.load("merge-stock");
        this.publish = scripts.loadDurable("publish-terms");
    }

    /** Empty unless the drop is loaded. */
    public CompletableFuture<Optional<Stock>> read(long dropId) {
        return run(read, dropId, List.of()).thenApply(reply -> {
            if (reply.isEmpty()) {
                return Optional.empty();
            }
            Numbers n = new Numbers(reply);
            return Optional.of(new Stock(n.next(), n.next(), n.next(), n.next(), n.next(), n.next()));
        });
    }

    /** One for each of up to {@link DropApi#PAGE} users; none unless the drop is loaded. */
    public List<Claimant> claimants(long dropId, List<Long> userIds) {
        int partition = keys.partitions().of(dropId);
        List<Object> names = List.of(keys.stock(dropId), keys.open(partition), keys.sealed(partition));
        List<Object> args = new ArrayList<>(List.of(dropId));
        args.addAll(userIds);
        List<Object> reply = Scripts.await(scripts.run(claimants, partition, names, args));
        if (reply.isEmpty()) {
            return List.of();
        }
        Numbers numbers = new Numbers(reply);
        return userIds.stream()
                .map(userId -> new Claimant(userId, numbers.next(), numbers.next() == 1))
                .toList();
    }

    /**
     * Adds what MySQL knows, if Redis has the drop. Gives the milliseconds until units that came back are on offer.
     */
    public CompletableFuture<Long> merge(Drop drop, List<Claim> claims) {
        return merge(drop, claims, "", "");
    }

    /** Also moves a load from one mark to the next, unless someone else has. */
    public CompletableFuture<Long> merge(Drop drop, List<Claim> claims, String mark, String nextMark) {
        List<Object> args = new ArrayList<>(List.of(drop.returned(), mark, nextMark));
        for (Claim claim : claims) {
            args.add(claim.userId());
            args.add(claim.claimedAt());
        }
        return run(merge, drop.id(), args).thenApply(reply -> (Long) reply.get(0));
    }

    /**
     * Gives the stock, if Redis has it, these terms unless it has newer ones, or removes it if the drop has ended.
     * Answers how many users have claimed, if the stock is now loaded and has these terms.
     */
    public CompletableFuture<Optional<Long>> publish(Drop drop) {
        List<Object> args = List.of(
                drop.ended() ? 1 : 0,
                drop.revision(),
                drop.offered(),
                drop.opensAt(),
                drop.closesAt(),
                LIFE.toMillis());
        return run(publish, drop.id(), args)
                .thenApply(reply -> reply.stream().map(Long.class::cast).findFirst());
    }

    /** Runs a script whose one key is the drop's stock. */
    public CompletableFuture<List<Object>> run(Script script, long dropId, List<Object> args) {
        return scripts.run(script, keys.partitions().of(dropId), List.of(keys.stock(dropId)), args);
    }
}

package dev.thumbs.thumb.drops;

import dev.thumbs.common.model.Ids;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * Who has a claim on a drop that is sold out. Everyone else can be refused without asking Redis, which has promised to
 * grant nothing until the lease ends. So a holder who repeats a claim, through any instance, is never told "sold out".
 *
 * @param version changes with the claimants, so that a new lease needn't fetch the same ones again
 */
record SoldOut(String version, long[] claimants, long askedAtNanos) {

    static final Duration LEASE = Duration.ofMillis(250);
    static final SoldOut UNKNOWN = new SoldOut("", new long[0], 0);

    /** Waits out a lease, so that a unit can be claimed as soon as the request that freed it is answered. */
    static void awaitEnd(long millisLeft) throws InterruptedException {
        Thread.sleep(Math.min(millisLeft, LEASE.toMillis()));
    }

    /** The memory after a reply of {@code claim.lua} that carries a version. */
    SoldOut renewed(List<Object> reply, long askedAt) {
        long[] users = reply.size() < 3
                ? claimants
                : ((List<?>) reply.get(2))
                        .stream()
                                .map(String.class::cast)
                                .mapToLong(field -> Ids.parseOrZero(field, 0, field.length()))
                                .sorted()
                                .toArray();
        return new SoldOut((String) reply.get(1), users, askedAt);
    }

    boolean refuses(long userId, long nowNanos) {
        return !version.isEmpty()
                && nowNanos - askedAtNanos < LEASE.toNanos()
                && Arrays.binarySearch(claimants, userId) < 0;
    }
}

package dev.thumbs.common.clock;

import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Another machine's clock, known as its distance from this one's. Until it is measured, the two are taken to agree. */
public final class PeerClock {

    /** Whose clock it is. Every service is compared with these two, directly or through another service. */
    public enum Peer {
        REDIS("Redis"),
        MYSQL("MySQL");

        final String title;

        Peer(String title) {
            this.title = title;
        }
    }

    final Peer peer;
    private final Clock own;
    private final Supplier<CompletableFuture<Long>> ask;
    private volatile long skewMillis;
    private final CompletableFuture<Void> firstMeasured = new CompletableFuture<>();
    private CompletableFuture<Void> measuring = CompletableFuture.completedFuture(null);

    /** {@code ask} gets the peer's time in epoch milliseconds. */
    public PeerClock(Peer peer, Clock own, Supplier<CompletableFuture<Long>> ask) {
        this.peer = peer;
        this.own = own;
        this.ask = ask;
    }

    public long millis() {
        return own.millis() + skewMillis;
    }

    /** How far the peer is ahead. */
    public long skewMillis() {
        return skewMillis;
    }

    public CompletableFuture<Void> firstMeasured() {
        return firstMeasured;
    }

    /** Asks the peer, unless a question is still out. It never fails: while the peer is away, the last skew stands. */
    public synchronized CompletableFuture<Void> measure() {
        if (measuring.isDone()) {
            long sentAt = own.millis();
            measuring = CompletableFuture.completedFuture(ask)
                    .thenCompose(Supplier::get)
                    .thenAccept(theirs -> observe(sentAt, theirs, own.millis()))
                    .exceptionally(away -> null);
        }
        return measuring;
    }

    /**
     * The peer read its clock at some moment during the call, which gives a range for the skew. The estimate moves only
     * as far as it must to lie in that range, so a slow answer is never mistaken for skew.
     */
    private void observe(long sentAt, long theirs, long answeredAt) {
        if (answeredAt >= sentAt) {
            skewMillis = Math.max(theirs - answeredAt, Math.min(skewMillis, theirs - sentAt));
            firstMeasured.complete(null);
        }
    }
}

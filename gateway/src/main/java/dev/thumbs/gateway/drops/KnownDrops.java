package dev.thumbs.gateway.drops;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.gateway.batching.Batcher;
import dev.thumbs.gateway.batching.Batchers;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.upstream.BlogServiceApi;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Drops as MySQL had them a second ago. The request that finds a copy older waits briefly for a new one, and the others
 * don't. While blog-service is away, a sale goes on with the last copy.
 */
@Component
final class KnownDrops {

    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final long REFRESH_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int MAX_BATCH = 500;

    private record Known(Drop drop, long readAtNanos, AtomicLong askedAtNanos) {

        Known(Drop drop, long readAtNanos) {
            this(drop, readAtNanos, new AtomicLong(System.nanoTime()));
        }

        /** A slow answer from before an edit must not replace one from after it. */
        Known later(Known other) {
            return other.readAtNanos - readAtNanos < 0 ? this : other;
        }
    }

    private final Cache<Long, Known> known =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();
    private final BlogServiceApi blogService;
    private final Batcher<Long, Optional<Drop>> lookups;

    KnownDrops(Batchers batchers, ServiceClients clients) {
        this.blogService = clients.create(BlogServiceApi.class);
        this.lookups = batchers.open("drop_terms", MAX_BATCH, this::lookUp);
    }

    /** The drop; else a 404, or a 503 if it can't be known. */
    Mono<Drop> get(long dropId) {
        Known copy = known.getIfPresent(dropId);
        if (copy == null) {
            return lookups.submit(dropId).map(found -> existing(found, dropId));
        }
        long askedAt = copy.askedAtNanos().get();
        long now = System.nanoTime();
        if (now - askedAt > REFRESH_NANOS && copy.askedAtNanos().compareAndSet(askedAt, now)) {
            return lookups.submit(dropId)
                    .timeout(PATIENCE)
                    .onErrorReturn(Optional.of(copy.drop()))
                    .map(found -> existing(found, dropId));
        }
        return Mono.fromCallable(() -> existing(Optional.of(copy.drop()), dropId));
    }

    /** Renews the copy now, if blog-service answers in time. */
    Mono<Void> refresh(long dropId) {
        return lookups.submit(dropId).timeout(PATIENCE).onErrorComplete().then();
    }

    private static Drop existing(Optional<Drop> found, long dropId) {
        return found.filter(drop -> !drop.ended()).orElseThrow(() -> Drop.unknown(dropId));
    }

    private Mono<List<Optional<Drop>>> lookUp(List<Long> dropIds) {
        List<Long> distinct = dropIds.stream().distinct().toList();
        long askedAt = System.nanoTime();
        return blogService
                .drops(distinct)
                .onErrorMap(error -> Problems.UNAVAILABLE)
                .map(found -> {
                    Map<Long, Drop> byId = found.stream().collect(Collectors.toMap(Drop::id, drop -> drop));
                    distinct.stream().filter(id -> !byId.containsKey(id)).forEach(known::invalidate);
                    byId.forEach((id, drop) -> known.asMap().merge(id, new Known(drop, askedAt), Known::later));
                    return dropIds.stream()
                            .map(id -> Optional.ofNullable(byId.get(id)))
                            .toList();
                });
    }
}

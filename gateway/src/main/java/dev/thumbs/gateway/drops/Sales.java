package dev.thumbs.gateway.drops;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropApi.ClaimAnswer;
import dev.thumbs.common.drops.DropApi.ClaimBatch;
import dev.thumbs.common.drops.Tickets;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.service.ServiceSettings;
import dev.thumbs.gateway.batching.Batchers;
import dev.thumbs.gateway.batching.Deadline;
import dev.thumbs.gateway.batching.Lane;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.thumbs.Asks;
import dev.thumbs.gateway.upstream.ThumbServiceApi;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The gate of a drop. Whatever can be refused here never reaches the stock. */
@Component
final class Sales {

    private static final Problem EARLY = new Problem(409, "drop_not_open", "The drop has not opened yet.");
    private static final Problem LATE = new Problem(409, "drop_closed", "The drop has closed.");
    private static final Problem SOLD_OUT = new Problem(409, "sold_out", "Every reward is taken.");
    private static final Problem NOT_THUMBED =
            new Problem(403, "thumb_required", "The drop is for those who have thumbed its blog.");
    private static final Problem THUMBED_LATE =
            new Problem(403, "thumb_too_late", "The drop is for those who had thumbed its blog before thumbedBefore.");
    private static final Problem OWN_DROP = new Problem(403, "own_drop", "An author can't claim from their own drop.");

    record Ticket(String ticket, Instant expiresAt) {}

    record Granted(boolean fresh, Claim.View claim) {}

    private final Asks asks;
    private final ThumbTimes thumbTimes;
    private final Tickets tickets;
    private final Clock clock;
    private final Lane<Long, Long> remaining;
    private final Lane<Claim.Key, ClaimAnswer> quickClaims;
    private final Lane<Claim.Key, ClaimAnswer> thoroughClaims;

    Sales(
            Asks asks,
            ThumbTimes thumbTimes,
            Batchers batchers,
            ServiceClients clients,
            ServiceSettings settings,
            Clock clock) {
        this.asks = asks;
        this.thumbTimes = thumbTimes;
        this.tickets = new Tickets(settings.secret());
        this.clock = clock;
        ThumbServiceApi api = clients.create(ThumbServiceApi.class);
        this.remaining = batchers.lane(
                "drop_remaining",
                (deadline, dropIds) -> api.remaining(dropIds),
                left -> left == DropApi.UNKNOWN ? Outcome.UNAVAILABLE : Outcome.DONE);
        this.quickClaims = claims(batchers, "quick_claim", api, false);
        this.thoroughClaims = claims(batchers, "thorough_claim", api, true);
    }

    private static Lane<Claim.Key, ClaimAnswer> claims(
            Batchers batchers, String name, ThumbServiceApi api, boolean thorough) {
        return batchers.lane(
                name, (deadline, keys) -> api.claim(new ClaimBatch(thorough, deadline, keys)), ClaimAnswer::outcome);
    }

    /** Redis is asked only while the drop is open. So a waiting crowd costs no call, and late returns show. */
    Mono<Drop.View> view(Drop drop) {
        long now = clock.millis();
        boolean open = now >= drop.opensAt() && now < drop.closesAt();
        Mono<Long> left = open ? remaining.ask(drop.id(), Deadline.fromNow()) : Mono.just(drop.remaining());
        return left.map(units -> drop.view(units, clock.millis()));
    }

    Mono<Ticket> ticket(Drop drop, long userId) {
        refuseAuthor(drop, userId);
        long now = clock.millis();
        if (now < drop.opensAt() || now >= drop.closesAt()) {
            throw now < drop.opensAt() ? EARLY : LATE;
        }
        return asks.ask(new Ask(Ask.Verb.READ, userId, new long[] {drop.blogId()}, 0))
                .map(state -> {
                    if (state.counts()[0] == BlogCount.GONE) {
                        throw Drop.unknown(drop.id());
                    }
                    char thumbed = state.flags().charAt(0);
                    if (thumbed != Answer.YES) {
                        throw thumbed == Answer.NO ? NOT_THUMBED : Problems.UNAVAILABLE;
                    }
                    long validUntil = now + Tickets.LIFE.toMillis();
                    String ticket = tickets.issue(new Claim.Key(drop.id(), userId), validUntil);
                    return new Ticket(ticket, Instant.ofEpochMilli(validUntil));
                })
                .delayUntil(ticket -> requireEarlyThumb(drop, userId));
    }

    private Mono<Void> requireEarlyThumb(Drop drop, long userId) {
        Long limit = drop.thumbedBefore();
        return limit == null
                ? Mono.empty()
                : thumbTimes
                        .of(userId, drop.blogId())
                        .switchIfEmpty(Mono.error(Problems.UNAVAILABLE))
                        .flatMap(time -> time < limit ? Mono.empty() : Mono.error(THUMBED_LATE));
    }

    private static void refuseAuthor(Drop drop, long userId) {
        if (userId == drop.authorId()) {
            throw OWN_DROP;
        }
    }

    /** A good ticket passes even after the close, as it may be repeating a claim whose answer was lost. */
    Mono<Granted> claim(Drop drop, long userId, String ticket) {
        refuseAuthor(drop, userId);
        long now = clock.millis();
        if (now < drop.opensAt()) {
            throw EARLY;
        }
        Claim.Key key = new Claim.Key(drop.id(), userId);
        try {
            tickets.check(ticket, key, now);
        } catch (Problem refusal) {
            throw now >= drop.closesAt() ? LATE : refusal;
        }
        Deadline deadline = Deadline.fromNow();
        return quickClaims
                .ask(key, deadline, deferred -> thoroughClaims.ask(key, deadline))
                .handle((answer, sink) -> {
                    switch (Objects.requireNonNull(answer.fate())) {
                        case EARLY -> sink.error(EARLY);
                        case LATE -> sink.error(LATE);
                        case SOLD_OUT -> sink.error(SOLD_OUT);
                        case GRANTED, REPEATED -> {
                            Claim claim = new Claim(drop.id(), userId, answer.claimedAt(), answer.status());
                            sink.next(new Granted(answer.fate() == DropApi.Fate.GRANTED, claim.view(drop)));
                        }
                    }
                });
    }
}

package dev.thumbs.system.drops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.checker.Wire;
import dev.thumbs.system.checker.Wire.Answer;
import dev.thumbs.system.harness.Site;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** New users who each thumb, get a ticket and claim, repeating whatever ends in doubt. It keeps what they were told. */
final class Rush implements AutoCloseable {

    /** The shares of winners who confirm and who cancel. The rest let their claim be. */
    record Habits(double confirm, double cancel) {
        static final Habits HOLD = new Habits(0, 0);
        static final Habits CONFIRM = new Habits(1, 0);
    }

    final Set<Long> granted = ConcurrentHashMap.newKeySet();
    final Set<Long> confirmed = ConcurrentHashMap.newKeySet();
    final Set<Long> cancelled = ConcurrentHashMap.newKeySet();
    final AtomicInteger soldOut = new AtomicInteger();
    final AtomicInteger doubts = new AtomicInteger();

    /** Set once Redis may have forgotten thumbs and claims that were not yet synced. */
    volatile boolean wiped;

    private final Sale sale;
    private final Wire wire;
    private volatile boolean closed;

    Rush(Sale sale) {
        this.sale = sale;
        this.wire = new Wire(sale.site().url());
    }

    int users() {
        return granted.size() + soldOut.get();
    }

    /** Lets in up to so many users, so many at once, until there are enough. */
    CompletableFuture<Void> start(int users, int atOnce, Habits habits, BooleanSupplier enough) {
        long first = Site.freshId();
        return Flux.fromStream(LongStream.range(first, first + users).boxed())
                .takeWhile(user -> !closed && !enough.getAsBoolean())
                .flatMap(user -> visit(user, sale.site().platform().token(user), habits), atOnce)
                .then()
                .timeout(Duration.ofMinutes(30))
                .toFuture();
    }

    private Mono<Void> visit(long user, String token, Habits habits) {
        return send(HttpMethod.PUT, "/api/blogs/" + sale.blog() + "/thumb", token, "")
                .then(claim(token))
                .flatMap(answer -> {
                    if (!answer.isSuccess()) {
                        assertThat(answer.label()).matches(wiped ? "409 sold_out|403 thumb_required" : "409 sold_out");
                        soldOut.incrementAndGet();
                        return Mono.empty();
                    }
                    granted.add(user);
                    return claim(token)
                            .doOnNext(again -> assertRepeats(answer, again))
                            .then(decide(user, token, habits));
                });
    }

    /** After a wipe, a claim that Redis forgot is granted anew or refused. */
    private void assertRepeats(Answer first, Answer again) {
        if (!wiped) {
            assertThat(again.status()).as("the repeat %s", again).isEqualTo(200);
            assertThat(again.json().get("id")).isEqualTo(first.json().get("id"));
        }
    }

    private Mono<Answer> claim(String token) {
        return send(HttpMethod.POST, sale.path() + "/ticket", token, "")
                .flatMap(ticket -> ticket.isSuccess()
                        ? send(HttpMethod.POST, sale.path() + "/claims", token, ticket.body())
                        : Mono.just(ticket))
                .flatMap(answer -> answer.label().equals("403 ticket_expired") ? claim(token) : Mono.just(answer));
    }

    private Mono<Void> decide(long user, String token, Habits habits) {
        double whim = new SplittableRandom(user).nextDouble();
        if (whim >= habits.confirm() + habits.cancel()) {
            return Mono.empty();
        }
        boolean confirms = whim < habits.confirm();
        String path = sale.path() + (confirms ? "/claims/me/confirm" : "/claims/me");
        return send(confirms ? HttpMethod.POST : HttpMethod.DELETE, path, token, "")
                .doOnNext(answer -> {
                    if (answer.isSuccess()) {
                        (confirms ? confirmed : cancelled).add(user);
                    } else if (!wiped) {
                        assertThat(answer.label()).isEqualTo("409 claim_expired");
                    }
                })
                .then();
    }

    private Mono<Answer> send(HttpMethod method, String path, String token, String body) {
        return Mono.defer(() -> wire.send(method, path, token, body))
                .filter(answer -> closed || (!answer.isInDoubt() && answer.status() != 429))
                .repeatWhenEmpty(
                        tries -> tries.doOnNext(n -> doubts.incrementAndGet()).delayElements(Duration.ofMillis(300)));
    }

    /** Once all is synced: MySQL has exactly the acknowledged claims, each as its user was told. */
    void assertMySqlAgrees() {
        sale.site().awaitSynced();
        sale.assertBooksBalance();
        Map<Long, String> rows = sale.rows();
        if (!wiped) {
            assertThat(rows.keySet()).isEqualTo(granted);
            assertThat(rows.values()).doesNotContain("REJECTED");
        }
        rows.forEach((user, status) -> assertThat(status.equals("CONFIRMED"))
                .as("user %d is %s", user, status)
                .isEqualTo(confirmed.contains(user)));
        assertThat(confirmed).allMatch(rows::containsKey).hasSizeLessThanOrEqualTo(sale.stock());
        assertThat(cancelled).noneMatch(user -> "HELD".equals(rows.get(user)));
    }

    @Override
    public String toString() {
        return "%d users: %d granted, %d confirmed, %d cancelled, %d requests repeated"
                .formatted(users(), granted.size(), confirmed.size(), cancelled.size(), doubts.get());
    }

    @Override
    public void close() {
        closed = true;
        wire.close();
    }
}

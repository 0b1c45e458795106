package dev.thumbs.gateway.thumbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.client.Connections;
import dev.thumbs.common.client.LeastBusyLoadBalancer;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.batching.Batchers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.json.JsonMapper;

/** What the lanes do when an instance misbehaves, over real connections to stand-ins that do so on demand. */
class AsksTest {

    private static final Ask WRITE = new Ask(Ask.Verb.THUMB, 1, new long[] {2}, 0);
    private static final Ask READ = new Ask(Ask.Verb.READ, 1, new long[] {2}, 0);
    private static final Answer DONE = Answer.done("0", new long[] {1});

    enum Fault {
        FREEZES,
        HANGS_UP,
        FAILS,
        DOUBTS;

        Mono<Void> happen(AskBatch batch, HttpServerResponse response) {
            return switch (this) {
                case FREEZES -> Mono.never();
                case HANGS_UP ->
                    Mono.create(
                            sink -> ((Connection) response).channel().close().addListener(f -> {}));
                case FAILS -> response.status(500).send();
                case DOUBTS -> answer(batch, response, Answer.failed(Outcome.IN_DOUBT));
            };
        }
    }

    private final List<AskBatch> received = new CopyOnWriteArrayList<>();
    private final List<DisposableServer> servers = new ArrayList<>();
    private final AtomicInteger refreshes = new AtomicInteger();
    private final Connections connections = new Connections();
    private volatile List<ServiceInstance> listed = List.of();
    private final LeastBusyLoadBalancer loadBalancer = new LeastBusyLoadBalancer(
            new ServiceInstanceListSupplier() {
                @Override
                public String getServiceId() {
                    return "thumb-service";
                }

                @Override
                public Flux<List<ServiceInstance>> get() {
                    refreshes.incrementAndGet();
                    return Flux.just(listed);
                }
            },
            connections::probe);
    private final Asks asks = new Asks(
            new Batchers(() -> 100, Schedulers.parallel(), Clock.systemUTC(), new SimpleMeterRegistry()),
            new ServiceClients(connections.webClient(), name -> loadBalancer, "secret", Clock.systemUTC()));

    @AfterEach
    void stopServers() {
        servers.forEach(DisposableServer::disposeNow);
        loadBalancer.close();
        connections.close();
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatMayHaveArrivedIsNotSentAgainAndIsUnknownOnlyAfterItsDeadline(Fault fault) {
        var first = instance(fault::happen);
        register(Set.of(first, instance(fault::happen)));

        assertThat(refusal(WRITE).code()).isEqualTo("outcome_unknown");

        assertThat(System.currentTimeMillis())
                .isGreaterThanOrEqualTo(received.get(0).deadline() + AskBatch.SKEW_MILLIS);
        assertThat(received).hasSize(1);
    }

    @Test
    void aDeferredAskGoesToTheThoroughLaneWithItsLoadToken() {
        register(Set.of(
                instance((batch, response) -> answer(batch, response, batch.thorough() ? DONE : Answer.deferred(42)))));

        assertThat(asks.ask(WRITE).block().counts()).containsExactly(1);

        assertThat(received).map(AskBatch::thorough).containsExactly(false, true);
        assertThat(received.get(1).asks().get(0).loadToken()).isEqualTo(42);
    }

    @Test
    void aRefusedConnectionCostsNoWrite() {
        register(Set.of(stoppedInstance(), instance((batch, response) -> answer(batch, response, DONE))));

        for (int i = 0; i < 4; i++) {
            assertThat(asks.ask(WRITE).block().outcome()).isEqualTo(Outcome.DONE);
        }
        assertThat(received).hasSize(4);
    }

    @Test
    void withNoInstanceAWriteIsKnownNotToHaveHappened() {
        assertThat(refusal(WRITE).code()).isEqualTo("service_unavailable");
        register(Set.of(stoppedInstance()));
        assertThat(refusal(WRITE).code()).isEqualTo("service_unavailable");
    }

    @Test
    void aFailedReadGoesToAnotherInstance() {
        BiFunction<AskBatch, HttpServerResponse, Mono<Void>> firstCallBreaks = (batch, response) ->
                received.size() == 1 ? Fault.HANGS_UP.happen(batch, response) : answer(batch, response, DONE);
        var first = instance(firstCallBreaks);
        register(Set.of(first, instance(firstCallBreaks)));

        assertThat(asks.ask(READ).block().outcome()).isEqualTo(Outcome.DONE);
        assertThat(received).hasSize(2);
    }

    @Test
    void aFrozenInstanceIsPassedOverWhileItHoldsACall() {
        InetSocketAddress frozen = instance(Fault.FREEZES::happen);
        register(Set.of(frozen));
        CompletableFuture<Answer> held = asks.ask(WRITE).toFuture();
        await().atMost(Duration.ofMinutes(1)).until(() -> received.size() == 1);
        register(Set.of(frozen, instance((batch, response) -> answer(batch, response, DONE))));

        for (int i = 0; i < 6; i++) {
            assertThat(asks.ask(WRITE).block().outcome()).isEqualTo(Outcome.DONE);
        }
        assertThat(held).failsWithin(Duration.ofMinutes(1));
    }

    @Test
    void anInstanceThatKeepsFailingIsSparedByItsBreaker() {
        register(Set.of(instance(Fault.FAILS::happen)));

        await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(1)).until(() -> {
            int before = received.size();
            return refusal(READ).code().equals("service_unavailable") && received.size() == before;
        });
    }

    @Test
    void theLastKnownInstancesOutliveAnEmptyRegistry() {
        register(Set.of(instance((batch, response) -> answer(batch, response, DONE))));
        register(Set.of());

        assertThat(asks.ask(READ).block().outcome()).isEqualTo(Outcome.DONE);
    }

    @Test
    void theSecondLaneKeepsTheDeadlineOfTheFirst() {
        register(Set.of(instance((batch, response) -> batch.thorough()
                ? answer(batch, response, DONE)
                : Mono.delay(Duration.ofMillis(700)).then(answer(batch, response, Answer.deferred(42))))));

        asks.ask(WRITE).onErrorComplete().block();

        assertThat(received).hasSize(2);
        assertThat(received.get(1).deadline()).isCloseTo(received.get(0).deadline(), within(300L));
    }

    @Test
    void aFrozenInstanceGetsOnlyProbesUntilItAnswersOne() throws InterruptedException {
        var frozen = new AtomicBoolean(true);
        var writesToIt = new AtomicInteger();
        DisposableServer thawing = HttpServer.create()
                .host("127.0.0.1")
                .handle((request, response) -> {
                    writesToIt.addAndGet(request.method().name().equals("POST") ? 1 : 0);
                    return frozen.get() ? Mono.never() : answer(new AskBatch(false, 0, List.of(WRITE)), response, DONE);
                })
                .bindNow();
        servers.add(thawing);
        register(Set.of((InetSocketAddress) thawing.address()));
        assertThat(refusal(WRITE).code()).isEqualTo("outcome_unknown");
        register(Set.of(
                (InetSocketAddress) thawing.address(), instance((batch, response) -> answer(batch, response, DONE))));

        for (int i = 0; i < 10; i++) {
            Thread.sleep(250);
            assertThat(asks.ask(WRITE).block().outcome()).isEqualTo(Outcome.DONE);
        }
        assertThat(writesToIt).hasValue(1);

        frozen.set(false);
        await().atMost(Duration.ofMinutes(1)).until(() -> asks.ask(WRITE).block() != null && writesToIt.get() > 1);
    }

    private void register(Set<InetSocketAddress> addresses) {
        listed = addresses.stream()
                .<ServiceInstance>map(address -> new DefaultServiceInstance(
                        address.toString(), "thumb-service", "127.0.0.1", address.getPort(), false))
                .toList();
        int before = refreshes.get();
        await().until(() -> refreshes.get() > before + 1);
    }

    private Problem refusal(Ask ask) {
        return catchThrowableOfType(Problem.class, () -> asks.ask(ask).block());
    }

    private InetSocketAddress stoppedInstance() {
        InetSocketAddress address = instance(Fault.FAILS::happen);
        servers.remove(servers.size() - 1).disposeNow();
        return address;
    }

    private InetSocketAddress instance(BiFunction<AskBatch, HttpServerResponse, Mono<Void>> behaviour) {
        DisposableServer server = HttpServer.create()
                .host("127.0.0.1")
                .handle((request, response) -> request.receive()
                        .aggregate()
                        .asByteArray()
                        .map(json -> JsonMapper.shared().readValue(json, AskBatch.class))
                        .doOnNext(received::add)
                        .flatMap(batch -> behaviour.apply(batch, response)))
                .bindNow();
        servers.add(server);
        return (InetSocketAddress) server.address();
    }

    private static Mono<Void> answer(AskBatch batch, HttpServerResponse response, Answer answer) {
        String json = JsonMapper.shared()
                .writeValueAsString(Collections.nCopies(batch.asks().size(), answer));
        return response.header("Content-Type", "application/json")
                .sendString(Mono.just(json))
                .then();
    }
}

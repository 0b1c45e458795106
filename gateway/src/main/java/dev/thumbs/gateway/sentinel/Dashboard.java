package dev.thumbs.gateway.sentinel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.csp.sentinel.Constants;
import com.alibaba.csp.sentinel.command.CommandHandler;
import com.alibaba.csp.sentinel.command.CommandHandlerProvider;
import com.alibaba.csp.sentinel.command.CommandRequest;
import com.alibaba.csp.sentinel.command.CommandResponse;
import dev.thumbs.gateway.http.Exchanges;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.core.env.Environment;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/**
 * Attaches to Sentinel's dashboard: opens the command port that it calls, and sends it heartbeats. The port has no
 * login, and Sentinel's own transports always open it on every interface. This one binds the given address only.
 */
@Component
@ConditionalOnProperty("spring.cloud.sentinel.transport.dashboard")
final class Dashboard {

    private static final Logger LOG = LoggerFactory.getLogger(Dashboard.class);
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    @SuppressWarnings("rawtypes") // As Sentinel declares it.
    private final Map<String, CommandHandler> commands =
            CommandHandlerProvider.getInstance().namedHandlers();

    private final DisposableServer commandPort;
    private final Disposable heartbeats;

    /** The settings have the names that Spring Cloud Alibaba gives them. */
    Dashboard(Environment settings) {
        String dashboard = settings.getRequiredProperty("spring.cloud.sentinel.transport.dashboard");
        String ip = settings.getProperty("spring.cloud.sentinel.transport.client-ip", "127.0.0.1");
        this.commandPort = HttpServer.create()
                .host(ip)
                .port(settings.getProperty("spring.cloud.sentinel.transport.port", Integer.class, 8719))
                .handle(new ReactorHttpHandlerAdapter(
                        WebHttpHandlerBuilder.webHandler(this::run).build()))
                .bindNow();
        Map<String, String> machine = Map.of(
                "app",
                settings.getRequiredProperty("spring.application.name"),
                "app_type",
                "1", // A gateway.
                "v",
                Constants.SENTINEL_VERSION,
                "hostname",
                ip,
                "ip",
                ip,
                "port",
                Integer.toString(commandPort.port()));
        this.heartbeats = WebClient.create(dashboard.contains("://") ? dashboard : "http://" + dashboard)
                .post()
                .uri("/registry/machine")
                .body(BodyInserters.fromFormData(MultiValueMap.fromSingleValue(machine)))
                .retrieve()
                .toBodilessEntity()
                .timeout(HEARTBEAT)
                .map(answer -> "is attached")
                .onErrorResume(error -> Mono.just("is out of reach: " + error.getMessage()))
                .repeatWhen(done -> done.delayElements(HEARTBEAT))
                .distinctUntilChanged()
                .subscribe(state -> LOG.info("Sentinel's dashboard {}", state));
    }

    @PreDestroy
    void stop() {
        heartbeats.dispose();
        commandPort.disposeNow();
    }

    private Mono<Void> run(ServerWebExchange exchange) {
        CommandHandler<?> command = commands.get(Exchanges.path(exchange).substring(1));
        if (command == null) {
            return Exchanges.reply(exchange, 400, "Unknown command".getBytes(UTF_8));
        }
        // Some commands read the metrics files, so they leave the event loop.
        return exchange.getFormData().publishOn(Schedulers.boundedElastic()).flatMap(form -> {
            CommandRequest request = new CommandRequest();
            exchange.getRequest().getQueryParams().toSingleValueMap().forEach(request::addParam);
            form.toSingleValueMap().forEach(request::addParam);
            CommandResponse<?> response = command.handle(request);
            Object text = response.isSuccess() ? response.getResult() : response.getException();
            return Exchanges.reply(
                    exchange,
                    response.isSuccess() ? 200 : 400,
                    Objects.toString(text, "").getBytes(UTF_8));
        });
    }
}

package dev.thumbs.common.client;

import dev.thumbs.common.api.Internal;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.MDC;
import org.springframework.cloud.client.loadbalancer.LoadBalancerUriTools;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.ExchangeStrategies;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.support.WebClientAdapter;
import org.springframework.web.service.invoker.HttpRequestValues;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * Implements the {@code @HttpExchange} interfaces between services. An interface names its service as the host, as in
 * {@code @HttpExchange("http://blog-service")}, and each method has a {@link CallPolicy}. Methods block, or return a
 * {@code Mono}. An outage is the 503 problem of {@link Service#call}, never an empty result.
 */
public final class ServiceClients {

    private static final String POLICY = CallPolicy.class.getName();
    private static final byte[] NO_BODY = {};

    /** Each endpoint bounds its own answers. */
    private static final ExchangeStrategies CODECS = ExchangeStrategies.builder()
            .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(-1))
            .build();

    private final Function<String, LeastBusyLoadBalancer> loadBalancers;
    private final Clock clock;
    private final HttpServiceProxyFactory proxies;
    private final Map<String, Service> services = new ConcurrentHashMap<>();

    public ServiceClients(
            WebClient.Builder http, Function<String, LeastBusyLoadBalancer> loadBalancers, String secret, Clock clock) {
        this.loadBalancers = loadBalancers;
        this.clock = clock;
        WebClient client = http.exchangeStrategies(CODECS)
                .defaultHeader(Internal.SECRET_HEADER, secret)
                .defaultStatusHandler(HttpStatusCode::is4xxClientError, ServiceClients::refused)
                .filter(this::send)
                .build();
        this.proxies = HttpServiceProxyFactory.builderFor(WebClientAdapter.create(client))
                .httpRequestValuesProcessor((method, parameters, arguments, request) -> prepare(method, request))
                .build();
    }

    public <T> T create(Class<T> api) {
        return proxies.createClient(api);
    }

    public Service service(String name) {
        Service known = services.get(name);
        if (known == null) {
            // Not computeIfAbsent: a load balancer's context announces itself, and a listener may come back here.
            known = new Service(name, loadBalancers.apply(name));
            services.put(name, known);
        }
        return known;
    }

    /** Runs on the caller's thread, which knows the request id. */
    private static void prepare(Method method, HttpRequestValues.Builder request) {
        CallPolicy own = method.getAnnotation(CallPolicy.class);
        CallPolicy policy = own != null ? own : method.getDeclaringClass().getAnnotation(CallPolicy.class);
        request.addAttribute(POLICY, Objects.requireNonNull(policy, () -> method + " has no @CallPolicy"));
        request.setContentType(MediaType.APPLICATION_JSON);
        String requestId = MDC.get(Internal.REQUEST_ID_LOG_KEY);
        if (requestId != null) {
            request.addHeader(Internal.REQUEST_ID_HEADER, requestId);
        }
    }

    private Mono<ClientResponse> send(ClientRequest request, ExchangeFunction next) {
        CallPolicy policy = (CallPolicy) request.attribute(POLICY).orElseThrow();
        String deadline = Long.toString(clock.millis() + policy.timeoutMillis());
        Service service = service(request.url().getHost());
        return service.call(
                policy.repeatable(),
                Duration.ofMillis(policy.timeoutMillis()),
                instance -> next.exchange(ClientRequest.from(request)
                                .url(LoadBalancerUriTools.reconstructURI(instance, request.url()))
                                .header(Internal.DEADLINE_HEADER, deadline)
                                .build())
                        .flatMap(response -> readWhole(response)));
    }

    /** The body is part of the call: its time-out and the breaker cover an instance that freezes half-way. */
    private static Mono<ClientResponse> readWhole(ClientResponse response) {
        HttpStatusCode status = response.statusCode();
        return response.bodyToMono(byte[].class).defaultIfEmpty(NO_BODY).map(body -> {
            if (status.is5xxServerError()) {
                throw new ErrorAnswer("it answered " + status.value() + detailOf(response, body));
            }
            return ClientResponse.create(status, CODECS)
                    .headers(headers -> headers.addAll(response.headers().asHttpHeaders()))
                    .body(Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(body)))
                    .build();
        });
    }

    /** Services agree on their requests, so a refusal is a fault of the program or of its settings. */
    private static Mono<? extends Throwable> refused(ClientResponse response) {
        return response.bodyToMono(byte[].class)
                .defaultIfEmpty(NO_BODY)
                .map(body -> new IllegalStateException(
                        "A service refused a call with " + response.statusCode().value() + detailOf(response, body)));
    }

    private static String detailOf(ClientResponse response, byte[] body) {
        return response.headers()
                .contentType()
                .filter(MediaType.APPLICATION_PROBLEM_JSON::isCompatibleWith)
                .map(type ->
                        ": " + JsonMapper.shared().readTree(body).path("detail").asString(""))
                .orElse("");
    }
}

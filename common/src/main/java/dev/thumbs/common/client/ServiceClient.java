package dev.thumbs.common.client;

import dev.thumbs.common.model.Problem;
import dev.thumbs.common.service.Breaker;
import java.net.ConnectException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.discovery.DiscoveryClient;
import org.springframework.http.MediaType;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/**
 * Blocking JSON calls to the instances of one service, in turn. A call moves on to the next instance if one is not
 * listening, hangs up without a word or has its breaker open, so every call must be safe to repeat. An outage is a 503
 * {@link Problem}, never an empty result.
 */
public final class ServiceClient {

    private final String service;
    private final DiscoveryClient discovery;
    private final RestClient rest;
    private final Function<String, Breaker> breakers;
    private final AtomicInteger turn = new AtomicInteger();

    ServiceClient(String service, DiscoveryClient discovery, RestClient rest, Function<String, Breaker> breakers) {
        this.service = service;
        this.discovery = discovery;
        this.rest = rest;
        this.breakers = breakers;
    }

    public <T> T get(String path, Class<T> type) {
        return Objects.requireNonNull(
                call(path, uri -> rest.get().uri(uri).retrieve().body(type)));
    }

    public <T> T post(String path, Object body, Class<T> type) {
        return Objects.requireNonNull(call(path, uri -> send(uri, body).body(type)));
    }

    /** Posts to a route that answers with no body. */
    public void post(String path, Object body) {
        call(path, uri -> send(uri, body).toBodilessEntity());
    }

    private RestClient.ResponseSpec send(URI uri, Object body) {
        return rest.post()
                .uri(uri)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve();
    }

    private <T> @Nullable T call(String path, Function<URI, @Nullable T> request) {
        List<ServiceInstance> instances = discovery.getInstances(service);
        String cause = instances.isEmpty() ? "Nacos lists no instance" : "its circuit breaker is open";
        int first = turn.getAndIncrement();
        for (int i = 0; i < instances.size(); i++) {
            ServiceInstance instance = instances.get(Math.floorMod(first + i, instances.size()));
            String address = instance.getUri().toString();
            Breaker.Call call = breakers.apply(address).begin();
            if (call == null) {
                continue;
            }
            RestClientException failure = null;
            try {
                return request.apply(URI.create(address + path));
            } catch (HttpClientErrorException refused) {
                throw new IllegalStateException(service + " refused " + path + ": " + refused.getMessage(), refused);
            } catch (RestClientException e) {
                failure = e;
                cause = String.valueOf(e.getMostSpecificCause().getMessage());
                if (!e.contains(ConnectException.class) && !e.contains(NoHttpResponseException.class)) {
                    break;
                }
            } finally {
                call.end(failure);
            }
        }
        throw Problem.unavailable("service_unavailable", service + " is unavailable: " + cause);
    }
}

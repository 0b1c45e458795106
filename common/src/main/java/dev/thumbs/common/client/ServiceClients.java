package dev.thumbs.common.client;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.service.Breaker;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.slf4j.MDC;
import org.springframework.cloud.client.discovery.DiscoveryClient;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.web.client.RestClient;

/** Makes clients for other services. They share one connection pool, and one breaker for each instance. */
public final class ServiceClients implements AutoCloseable {

    private static final int CONNECTIONS = 64;

    private final DiscoveryClient discovery;
    private final String secret;
    private final Clock clock;
    private final Map<String, Breaker> breakers = new ConcurrentHashMap<>();
    private final CloseableHttpClient http = HttpClients.custom()
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableCookieManagement()
            .disableAuthCaching()
            .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnPerRoute(CONNECTIONS)
                    .setMaxConnTotal(4 * CONNECTIONS)
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setConnectTimeout(Timeout.ofMilliseconds(500))
                            .setValidateAfterInactivity(TimeValue.ofSeconds(2))
                            .build())
                    .build())
            .build();

    public ServiceClients(DiscoveryClient discovery, String secret, Clock clock) {
        this.discovery = discovery;
        this.secret = secret;
        this.clock = clock;
    }

    public ServiceClient of(String service, Duration timeout) {
        HttpComponentsClientHttpRequestFactory requests = new HttpComponentsClientHttpRequestFactory(http);
        requests.setReadTimeout(timeout);
        requests.setConnectionRequestTimeout(Duration.ofMillis(100));
        RestClient rest = RestClient.builder()
                .requestFactory(requests)
                .defaultHeader(Internal.SECRET_HEADER, secret)
                .requestInitializer(request -> {
                    request.getHeaders()
                            .set(Internal.DEADLINE_HEADER, Long.toString(clock.millis() + timeout.toMillis()));
                    String requestId = MDC.get(Internal.REQUEST_ID_LOG_KEY);
                    if (requestId != null) {
                        request.getHeaders().set(Internal.REQUEST_ID_HEADER, requestId);
                    }
                })
                .build();
        return new ServiceClient(service, discovery, rest, address -> breakers.computeIfAbsent(address, Breaker::new));
    }

    @Override
    public void close() throws IOException {
        http.close();
    }
}

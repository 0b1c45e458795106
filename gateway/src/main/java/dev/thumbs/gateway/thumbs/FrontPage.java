package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.gateway.batching.Batcher;
import dev.thumbs.gateway.batching.Batchers;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.upstream.BlogServiceApi;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The first page of the newest blogs, which every visit asks for and which is the same for everyone. Requests that wait
 * at one moment share a call that leaves after they came, so nobody gets an older page than a call of their own would.
 */
@Component
public final class FrontPage {

    private static final Pattern QUERY = Pattern.compile("limit=[1-9][0-9]?");
    private static final int DEFAULT_LIMIT = 20;
    private static final int MAX_BATCH = 4096;

    private final BlogServiceApi blogService;
    private final Batcher<Integer, ResponseEntity<byte[]>> batcher;

    FrontPage(Batchers batchers, ServiceClients clients) {
        this.blogService = clients.create(BlogServiceApi.class);
        this.batcher = batchers.open("front_page", MAX_BATCH, this::fetch);
    }

    public static boolean answers(ServerWebExchange exchange) {
        String query = exchange.getRequest().getURI().getRawQuery();
        return Exchanges.is(exchange, HttpMethod.GET)
                && (query == null || QUERY.matcher(query).matches());
    }

    public Mono<Void> answer(ServerWebExchange exchange) {
        String limit = exchange.getRequest().getQueryParams().getFirst("limit");
        return batcher.submit(limit == null ? DEFAULT_LIMIT : Integer.parseInt(limit))
                .flatMap(page -> {
                    exchange.getResponse()
                            .getHeaders()
                            .setCacheControl(page.getHeaders().getCacheControl());
                    return exchange.checkNotModified(
                                    Objects.requireNonNull(page.getHeaders().getETag()))
                            ? Mono.empty()
                            : Exchanges.replyJson(exchange, 200, Objects.requireNonNull(page.getBody()));
                });
    }

    private Mono<List<ResponseEntity<byte[]>>> fetch(List<Integer> limits) {
        return Flux.fromStream(limits.stream().distinct())
                .flatMap(limit -> blogService.newest(limit).map(page -> Map.entry(limit, page)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .map(pages -> limits.stream().map(pages::get).toList())
                .onErrorMap(error -> Problems.UNAVAILABLE);
    }
}

package dev.thumbs.gateway.proxy;

import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.gateway.batching.Batcher;
import dev.thumbs.gateway.batching.Batchers;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.upstream.BlogServiceApi;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The first page of the newest blogs, which every visit asks for and which is the same for everyone. Requests that wait
 * at one moment share a call that leaves after they came, so nobody gets an older page than a call of their own would.
 */
@Component
public final class FrontPage {

    private static final Pattern URI = Pattern.compile("/api/blogs(\\?limit=[1-9][0-9]?)?");
    private static final int MAX_BATCH = 4096;

    private final BlogServiceApi blogService;
    private final Batcher<Integer, ResponseEntity<byte[]>> batcher;

    FrontPage(Batchers batchers, ServiceClients clients) {
        this.blogService = clients.create(BlogServiceApi.class);
        this.batcher = batchers.open("front_page", MAX_BATCH, this::fetch);
    }

    public static boolean answers(Exchange exchange) {
        return exchange.is(HttpMethod.GET) && URI.matcher(exchange.uri()).matches();
    }

    public Mono<Void> answer(Exchange exchange) {
        int equals = exchange.uri().indexOf('=');
        int limit = equals < 0 ? 20 : Integer.parseInt(exchange.uri().substring(equals + 1));
        return batcher.submit(limit).flatMap(page -> {
            String etag = page.getHeaders().getETag();
            if (etag == null) {
                return Mono.error(Problems.UNAVAILABLE);
            }
            exchange.setHeader("X-Content-Type-Options", "nosniff");
            exchange.setHeader(
                    HttpHeaderNames.CACHE_CONTROL,
                    String.valueOf(page.getHeaders().getCacheControl()));
            exchange.setHeader(HttpHeaderNames.ETAG, etag);
            return exchange.holds(etag)
                    ? exchange.replyEmpty(304)
                    : exchange.reply(200, HttpHeaderValues.APPLICATION_JSON, Unpooled.wrappedBuffer(page.getBody()));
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

package dev.thumbs.gateway.proxy;

import dev.thumbs.common.api.Internal;
import dev.thumbs.gateway.batching.Batcher;
import dev.thumbs.gateway.batching.Lane;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.upstream.InternalClient;
import dev.thumbs.gateway.upstream.InternalClient.Reply;
import dev.thumbs.gateway.upstream.Upstream;
import dev.thumbs.gateway.upstream.Upstreams;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_BATCH = 4096;

    private final InternalClient client;
    private final Upstream blogService;
    private final Batcher<String, Reply> batcher;

    FrontPage(Lane.Road road, Upstreams upstreams) {
        this.client = road.client();
        this.blogService = upstreams.named(Internal.BLOG_SERVICE);
        this.batcher =
                new Batcher<>("front_page", this::fetch, MAX_BATCH, road.capacity(), road.timer(), road.meters());
    }

    public static boolean answers(Exchange exchange) {
        return exchange.is(HttpMethod.GET) && URI.matcher(exchange.uri()).matches();
    }

    public Mono<Void> answer(Exchange exchange) {
        return batcher.submit(exchange.uri()).flatMap(page -> {
            String etag = page.headers().get(HttpHeaderNames.ETAG);
            if (page.status() != 200 || etag == null) {
                return Mono.error(Problems.UNAVAILABLE);
            }
            exchange.setHeader("X-Content-Type-Options", "nosniff");
            exchange.setHeader(
                    HttpHeaderNames.CACHE_CONTROL, page.headers().get(HttpHeaderNames.CACHE_CONTROL, "no-cache"));
            exchange.setHeader(HttpHeaderNames.ETAG, etag);
            return exchange.holds(etag)
                    ? exchange.replyEmpty(304)
                    : exchange.reply(200, HttpHeaderValues.APPLICATION_JSON, Unpooled.wrappedBuffer(page.body()));
        });
    }

    private Mono<List<Reply>> fetch(List<String> uris) {
        return Flux.fromStream(uris.stream().distinct())
                .flatMap(uri -> client.fetch(blogService, uri, TIMEOUT).map(page -> Map.entry(uri, page)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .map(pages -> uris.stream().map(pages::get).toList())
                .onErrorMap(error -> Problems.UNAVAILABLE);
    }
}

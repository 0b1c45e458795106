package dev.thumbs.gateway.door;

import dev.thumbs.common.model.Caller;
import dev.thumbs.gateway.drops.DropRoutes;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.StreamingExchange;
import dev.thumbs.gateway.proxy.FrontPage;
import dev.thumbs.gateway.proxy.Proxy;
import dev.thumbs.gateway.site.Site;
import dev.thumbs.gateway.stream.CountStreams;
import dev.thumbs.gateway.thumbs.ThumbRoutes;
import java.net.InetAddress;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Who answers a request that the front door has let in. */
@Component
final class Handlers {

    private final ThumbRoutes thumbs;
    private final FrontPage frontPage;
    private final CountStreams streams;
    private final DropRoutes drops;
    private final Proxy proxy;
    private final Site site;

    Handlers(ThumbRoutes thumbs, FrontPage frontPage, CountStreams streams, DropRoutes drops, Proxy proxy, Site site) {
        this.thumbs = thumbs;
        this.frontPage = frontPage;
        this.streams = streams;
        this.drops = drops;
        this.proxy = proxy;
        this.site = site;
    }

    Mono<Void> answer(Exchange exchange, Route route, Caller caller, InetAddress client) {
        return switch (route) {
            case THUMB -> thumbs.write(exchange, caller);
            case STATE -> thumbs.read(exchange, caller);
            case FRONT_PAGE -> frontPage.answer(exchange);
            case STREAM -> streams.open(StreamingExchange.of(exchange), client);
            case DROP -> drops.answer(StreamingExchange.of(exchange), caller, client);
            case SIGN_IN, ADMIN, API -> proxy.forward(StreamingExchange.of(exchange), caller, client);
            case SITE, AMBIGUOUS -> site.serve(exchange);
        };
    }
}

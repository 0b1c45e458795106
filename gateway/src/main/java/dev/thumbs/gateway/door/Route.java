package dev.thumbs.gateway.door;

import dev.thumbs.gateway.drops.DropRoutes;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.proxy.FrontPage;
import dev.thumbs.gateway.thumbs.ThumbRoutes;
import io.netty.handler.codec.http.HttpMethod;

/** The kinds of request that the front door tells apart. They are also the metrics' labels. */
enum Route {
    THUMB,
    STATE,
    FRONT_PAGE,
    STREAM,
    /** The routes of a drop that a crowd calls. */
    DROP,
    SIGN_IN,
    ADMIN,
    /** Every other API route. */
    API,
    /** Everything outside the API. It is never forwarded. */
    SITE,
    /** A path that a service might read differently from the gateway. */
    AMBIGUOUS;

    static Route of(Exchange exchange) {
        String path = exchange.path();
        if (!isPlain(path)) {
            return AMBIGUOUS;
        }
        if (ThumbRoutes.isThumbPath(path)) {
            return THUMB;
        }
        return switch (path) {
            case "/api/thumbs" -> STATE;
            case "/api/blogs" -> FrontPage.answers(exchange) ? FRONT_PAGE : API;
            case "/api/thumbs/stream" -> STREAM;
            case "/api/users", "/api/sessions" -> exchange.is(HttpMethod.POST) ? SIGN_IN : API;
            default -> {
                if (path.startsWith("/api/admin/")) {
                    yield ADMIN;
                }
                if (DropRoutes.answers(exchange)) {
                    yield DROP;
                }
                yield path.startsWith("/api/") ? API : SITE;
            }
        };
    }

    /**
     * Whether a path has one reading only. No route needs an escape, a parameter, or a segment that is empty or
     * starts with a dot, and those are what could lead from /api to /internal.
     */
    static boolean isPlain(String path) {
        char previous = 0;
        for (int i = 0; i < path.length(); i++) {
            char c = path.charAt(i);
            boolean word = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
            if (!word && c != '-' && c != '_' && (previous == '/' || (c != '/' && c != '.'))) {
                return false;
            }
            previous = c;
        }
        return path.startsWith("/");
    }
}

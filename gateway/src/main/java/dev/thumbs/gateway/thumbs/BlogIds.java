package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import java.util.Arrays;
import java.util.List;
import org.springframework.web.server.ServerWebExchange;

/** The {@code blogIds} parameter of the state and stream routes. */
public final class BlogIds {

    public static final int MAX = 100;

    private BlogIds() {}

    /** Reads the ids in the order given, or throws a 400 {@link Problem}. */
    public static long[] of(ServerWebExchange exchange) {
        List<String> lists = exchange.getRequest().getQueryParams().get("blogIds");
        if (lists == null) {
            throw Problem.badRequest("invalid_id", "blogIds is required, as in ?blogIds=1,2.");
        }
        String[] ids = String.join(",", lists).split(",", -1);
        if (ids.length > MAX) {
            throw Problem.badRequest("too_many_ids", "blogIds takes at most " + MAX + " ids.");
        }
        return Arrays.stream(ids)
                .mapToLong(id -> Ids.parse("Each of blogIds", id))
                .toArray();
    }
}

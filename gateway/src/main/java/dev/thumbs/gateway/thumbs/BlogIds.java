package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;

/** The {@code blogIds} parameter of the state and stream routes. */
public final class BlogIds {

    public static final int MAX = 100;

    private BlogIds() {}

    /** Reads the ids of a request's URI in the order given, or throws a 400 {@link Problem}. */
    public static long[] parse(String uri) {
        String list = parameter(uri);
        int count = 1;
        for (int comma = list.indexOf(','); comma >= 0; comma = list.indexOf(',', comma + 1)) {
            count++;
        }
        if (count > MAX) {
            throw Problem.badRequest("too_many_ids", "blogIds takes at most " + MAX + " ids.");
        }
        long[] ids = new long[count];
        int from = 0;
        for (int i = 0; i < count; i++) {
            int to = i == count - 1 ? list.length() : list.indexOf(',', from);
            ids[i] = Ids.parse("Each of blogIds", list.substring(from, to));
            from = to + 1;
        }
        return ids;
    }

    private static String parameter(String uri) {
        List<String> values;
        try {
            values = QueryStringDecoder.builder()
                    .semicolonIsNormalChar(true)
                    .build(uri)
                    .parameters()
                    .get("blogIds");
        } catch (IllegalArgumentException badEscape) {
            throw Problem.badRequest("invalid_query", "The query has a broken percent escape.");
        }
        if (values == null) {
            throw Problem.badRequest("invalid_id", "blogIds is required, as in ?blogIds=1,2.");
        }
        return values.size() == 1 ? values.get(0) : String.join(",", values);
    }
}

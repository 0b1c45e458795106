package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Thumb, unthumb and state reads. Their bodies hold only numbers and fixed words, so they need no JSON codec. */
@Component
public final class ThumbRoutes {

    private static final String BEFORE_ID = "/api/blogs/";
    private static final String AFTER_ID = "/thumb";
    private static final int ITEM_CHARS = 72;

    private final Asks asks;

    ThumbRoutes(Asks asks) {
        this.asks = asks;
    }

    /** Whether a path has the form {@code /api/blogs/{id}/thumb}. */
    public static boolean isThumbPath(String path) {
        return path.startsWith(BEFORE_ID)
                && path.endsWith(AFTER_ID)
                && path.indexOf('/', BEFORE_ID.length()) == path.length() - AFTER_ID.length();
    }

    /** Answers {@code PUT} and {@code DELETE /api/blogs/{id}/thumb}. */
    public Mono<Void> write(Exchange exchange, Caller caller) {
        boolean thumbed = exchange.is(HttpMethod.PUT);
        if (!thumbed && !exchange.is(HttpMethod.DELETE)) {
            throw exchange.onlyAllows("PUT, DELETE");
        }
        long userId = caller.requireUser();
        String path = exchange.path();
        long blogId = Ids.parse("The blog id", path.substring(BEFORE_ID.length(), path.length() - AFTER_ID.length()));
        Ask ask = new Ask(thumbed ? Ask.Verb.THUMB : Ask.Verb.UNTHUMB, userId, new long[] {blogId}, 0);
        return asks.ask(ask).flatMap(answer -> written(exchange, blogId, thumbed, answer));
    }

    /** Answers {@code GET /api/thumbs}. */
    public Mono<Void> read(Exchange exchange, Caller caller) {
        if (!exchange.isRead()) {
            throw exchange.onlyAllows("GET, HEAD");
        }
        long[] blogIds = BlogIds.parse(exchange.uri());
        exchange.setHeader(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
        return asks.ask(new Ask(Ask.Verb.READ, caller.userId(), blogIds, 0))
                .flatMap(answer -> exchange.replyJson(200, states(blogIds, caller.isAnonymous(), answer)));
    }

    private static Mono<Void> written(Exchange exchange, long blogId, boolean thumbed, Answer answer) {
        char before = answer.flags().charAt(0);
        long count = answer.counts()[0];
        if (count == BlogCount.GONE) {
            return exchange.refuse(Problem.unknownBlog(blogId));
        }
        StringBuilder json = new StringBuilder(ITEM_CHARS + 16);
        json.append("{\"blogId\":\"").append(blogId).append("\",\"thumbed\":").append(thumbed);
        json.append(",\"changed\":").append(is(before, thumbed ? Answer.NO : Answer.YES));
        endWithCount(json, count);
        boolean known = before != Answer.UNKNOWN && count != Answer.UNKNOWN_COUNT;
        return exchange.replyJson(known ? 200 : 202, json.toString());
    }

    private static String states(long[] blogIds, boolean anonymous, Answer answer) {
        StringBuilder json = new StringBuilder(16 + ITEM_CHARS * blogIds.length).append("{\"items\":[");
        String separator = "";
        for (int i = 0; i < blogIds.length; i++) {
            if (answer.counts()[i] != BlogCount.GONE) {
                char flag = anonymous ? Answer.NO : answer.flags().charAt(i);
                json.append(separator).append("{\"blogId\":\"").append(blogIds[i]);
                json.append("\",\"thumbed\":").append(is(flag, Answer.YES));
                endWithCount(json, answer.counts()[i]);
                separator = ",";
            }
        }
        return json.append("]}").toString();
    }

    private static String is(char flag, char wanted) {
        return flag == Answer.UNKNOWN ? "null" : Boolean.toString(flag == wanted);
    }

    private static void endWithCount(StringBuilder json, long count) {
        if (count == Answer.UNKNOWN_COUNT) {
            json.append(",\"count\":null}");
        } else {
            json.append(",\"count\":").append(count).append('}');
        }
    }
}

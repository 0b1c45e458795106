package dev.thumbs.gateway.thumbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Thumb, unthumb and state reads. Their bodies hold only numbers and fixed words, so they need no JSON codec. */
@Component
public final class ThumbRoutes {

    private static final int ITEM_CHARS = 72;

    private final Asks asks;

    ThumbRoutes(Asks asks) {
        this.asks = asks;
    }

    /** Answers {@code PUT} and {@code DELETE /api/blogs/{id}/thumb}. */
    public Mono<Void> write(ServerWebExchange exchange) {
        boolean thumbed = Exchanges.is(exchange, HttpMethod.PUT);
        long userId = Exchanges.caller(exchange).requireUser();
        long blogId = Ids.parse("The blog id", Exchanges.segment(exchange, 2));
        Ask ask = new Ask(thumbed ? Ask.Verb.THUMB : Ask.Verb.UNTHUMB, userId, new long[] {blogId}, 0);
        return asks.ask(ask).flatMap(answer -> written(exchange, blogId, thumbed, answer));
    }

    /** Answers {@code GET /api/thumbs}. */
    public Mono<Void> read(ServerWebExchange exchange) {
        Caller caller = Exchanges.caller(exchange);
        long[] blogIds = BlogIds.of(exchange);
        return asks.ask(new Ask(Ask.Verb.READ, caller.userId(), blogIds, 0))
                .map(answer -> states(blogIds, caller.isAnonymous(), answer))
                .flatMap(json -> Exchanges.replyJson(exchange, 200, json.getBytes(UTF_8)));
    }

    private static Mono<Void> written(ServerWebExchange exchange, long blogId, boolean thumbed, Answer answer) {
        char before = answer.flags().charAt(0);
        long count = answer.counts()[0];
        if (count == BlogCount.GONE) {
            throw Problem.unknownBlog(blogId);
        }
        StringBuilder json = new StringBuilder(ITEM_CHARS + 16);
        json.append("{\"blogId\":\"").append(blogId).append("\",\"thumbed\":").append(thumbed);
        json.append(",\"changed\":").append(is(before, thumbed ? Answer.NO : Answer.YES));
        endWithCount(json, count);
        boolean known = before != Answer.UNKNOWN && count != Answer.UNKNOWN_COUNT;
        return Exchanges.replyJson(exchange, known ? 200 : 202, json.toString().getBytes(UTF_8));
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

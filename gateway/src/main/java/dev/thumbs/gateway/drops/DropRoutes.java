package dev.thumbs.gateway.drops;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.bodies.Bodies;
import dev.thumbs.gateway.http.Exchange;
import dev.thumbs.gateway.http.StreamingExchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The three routes of a drop that a crowd calls in the same second: looking, getting a ticket and claiming. */
@Component
public final class DropRoutes {

    private static final String BEFORE_ID = "/api/drops/";
    private static final String TICKET = "/ticket";
    private static final String CLAIMS = "/claims";

    private static final Problem MALFORMED = Problem.badRequest("malformed_json", "The body is not valid JSON.");
    private static final Problem NO_TICKET =
            Problem.badRequest("ticket_required", "Send {\"ticket\": ...} with what the ticket route gave you.");

    private final KnownDrops drops;
    private final Sales sales;
    private final Bodies bodies;

    DropRoutes(KnownDrops drops, Sales sales, Bodies bodies) {
        this.drops = drops;
        this.sales = sales;
        this.bodies = bodies;
    }

    public static boolean answers(Exchange exchange) {
        String path = exchange.path();
        if (!path.startsWith(BEFORE_ID)) {
            return false;
        }
        String rest = path.substring(endOfId(path));
        return rest.isEmpty() || rest.equals(TICKET) || (rest.equals(CLAIMS) && exchange.is(HttpMethod.POST));
    }

    public Mono<Void> answer(StreamingExchange exchange, Caller caller, InetAddress client) {
        String path = exchange.path();
        int end = endOfId(path);
        long dropId = Ids.parse("The drop id", path.substring(BEFORE_ID.length(), end));
        if (end == path.length()) {
            if (!exchange.isRead()) {
                throw exchange.onlyAllows("GET, HEAD");
            }
            return drops.get(dropId).flatMap(sales::view).flatMap(view -> reply(exchange, 200, view));
        }
        if (!exchange.is(HttpMethod.POST)) {
            throw exchange.onlyAllows("POST");
        }
        long userId = caller.requireUser();
        if (path.endsWith(TICKET)) {
            return drops.get(dropId)
                    .flatMap(drop -> sales.ticket(drop, userId))
                    .flatMap(ticket -> reply(exchange, 200, ticket));
        }
        return bodies.read(exchange, caller, client, body -> {
            String ticket = ticketIn(body);
            return drops.get(dropId)
                    .flatMap(drop -> sales.claim(drop, userId, ticket))
                    .flatMap(granted -> reply(exchange, granted.fresh() ? 201 : 200, granted.claim()));
        });
    }

    private static int endOfId(String path) {
        int slash = path.indexOf('/', BEFORE_ID.length());
        return slash < 0 ? path.length() : slash;
    }

    private static String ticketIn(byte[] body) {
        JsonNode ticket;
        try {
            ticket = JsonMapper.shared().readTree(body).path("ticket");
        } catch (JacksonException e) {
            throw MALFORMED;
        }
        if (!ticket.isString()) {
            throw NO_TICKET;
        }
        return ticket.stringValue();
    }

    private static Mono<Void> reply(Exchange exchange, int status, Object body) {
        exchange.setHeader(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
        return exchange.replyJson(status, JsonMapper.shared().writeValueAsString(body));
    }
}

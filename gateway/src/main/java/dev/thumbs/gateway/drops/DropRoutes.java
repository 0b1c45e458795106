package dev.thumbs.gateway.drops;

import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The three routes of a drop that a crowd calls in the same second: looking, getting a ticket and claiming. */
@Component
public final class DropRoutes {

    private static final Problem NO_TICKET =
            Problem.badRequest("ticket_required", "Send {\"ticket\": ...} with what the ticket route gave you.");

    private final KnownDrops drops;
    private final Sales sales;

    DropRoutes(KnownDrops drops, Sales sales) {
        this.drops = drops;
        this.sales = sales;
    }

    public Mono<Void> view(ServerWebExchange exchange) {
        return drops.get(dropId(exchange)).flatMap(sales::view).flatMap(view -> reply(exchange, 200, view));
    }

    public Mono<Void> ticket(ServerWebExchange exchange) {
        long dropId = dropId(exchange);
        long userId = Exchanges.caller(exchange).requireUser();
        return drops.get(dropId)
                .flatMap(drop -> sales.ticket(drop, userId))
                .flatMap(ticket -> reply(exchange, 200, ticket));
    }

    public Mono<Void> claim(ServerWebExchange exchange, JsonNode body) {
        long dropId = dropId(exchange);
        long userId = Exchanges.caller(exchange).requireUser();
        String ticket = body.path("ticket").stringValueOpt().orElseThrow(() -> NO_TICKET);
        return drops.get(dropId)
                .flatMap(drop -> sales.claim(drop, userId, ticket))
                .flatMap(granted -> reply(exchange, granted.fresh() ? 201 : 200, granted.claim()));
    }

    private static long dropId(ServerWebExchange exchange) {
        return Ids.parse("The drop id", Exchanges.segment(exchange, 2));
    }

    private static Mono<Void> reply(ServerWebExchange exchange, int status, Object body) {
        return Exchanges.replyJson(exchange, status, JsonMapper.shared().writeValueAsBytes(body));
    }
}

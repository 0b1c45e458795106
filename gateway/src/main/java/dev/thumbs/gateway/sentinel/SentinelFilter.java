package dev.thumbs.gateway.sentinel;

import com.alibaba.csp.sentinel.adapter.gateway.sc.SentinelGatewayFilter;
import com.alibaba.csp.sentinel.adapter.gateway.sc.ServerWebExchangeItemParser;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.flow.FlowException;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowException;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.http.Problems;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Function;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Puts every route under Sentinel's rules, with its id as the resource. */
@Component
public final class SentinelFilter implements GlobalFilter, Ordered {

    private final SentinelRules rules;
    private final Counter refusals;
    private final SentinelGatewayFilter sentinel = new SentinelGatewayFilter(new ServerWebExchangeItemParser() {
        @Override
        public String getRemoteAddress(ServerWebExchange exchange) {
            return Exchanges.client(exchange).getHostAddress();
        }
    });

    SentinelFilter(SentinelRules rules, MeterRegistry meters) {
        this.rules = rules;
        this.refusals = meters.counter("thumbs.gateway.refusals", "limit", "sentinel");
    }

    @Override
    public int getOrder() {
        return sentinel.getOrder();
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return guard(exchange, chain::filter);
    }

    /** Answers a request whose route attribute is set, unless a rule refuses it. */
    public Mono<Void> guard(ServerWebExchange exchange, Function<ServerWebExchange, Mono<Void>> answer) {
        if (!rules.inUse()) {
            return answer.apply(exchange); // Nobody would read the statistics.
        }
        // Sentinel subscribes first and decides afterwards, by which time a thumb would be in its batch. This Mono
        // starts the answer only on demand, and a refusal cancels it before that.
        return sentinel.filter(exchange, admitted -> Mono.just(admitted).hide().flatMap(answer))
                .onErrorMap(BlockException.class, blocked -> {
                    refusals.increment();
                    boolean overRate = blocked instanceof FlowException || blocked instanceof ParamFlowException;
                    return overRate ? Problems.RATE_LIMITED : Problems.OVERLOADED;
                });
    }
}

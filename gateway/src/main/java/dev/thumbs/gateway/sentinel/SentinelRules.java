package dev.thumbs.gateway.sentinel;

import com.alibaba.csp.sentinel.Constants;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayFlowRule;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParameterMetricStorage;
import com.alibaba.csp.sentinel.slots.clusterbuilder.ClusterBuilderSlot;
import com.alibaba.csp.sentinel.slots.system.SystemRule;
import com.alibaba.csp.sentinel.slots.system.SystemRuleManager;
import dev.thumbs.common.limits.RuleFile;
import dev.thumbs.gateway.limits.LiveLimits;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import tools.jackson.databind.json.JsonMapper;

/** Keeps Sentinel's rules in step with their Nacos configs. */
@Component
final class SentinelRules {

    private static final Duration CLOCK_CHECK = Duration.ofMillis(500);

    private final Set<RuleFile> withRules = ConcurrentHashMap.newKeySet();
    private final boolean dashboard;
    private final Disposable clockChecks;

    SentinelRules(LiveLimits limits, Optional<Dashboard> dashboard) {
        this.dashboard = dashboard.isPresent();
        follow(limits, RuleFile.FLOW, FlowRule.class, FlowRuleManager::loadRules);
        follow(limits, RuleFile.SYSTEM, SystemRule.class, SystemRuleManager::loadRules);
        follow(
                limits,
                RuleFile.GATEWAY_FLOW,
                GatewayFlowRule.class,
                rules -> GatewayRuleManager.loadRules(new HashSet<>(rules)));
        this.clockChecks = Flux.interval(CLOCK_CHECK)
                .map(tick -> System.currentTimeMillis())
                .buffer(2, 1)
                .filter(times -> times.get(1) < times.get(0))
                .subscribe(steppedBack -> forgetCounts());
    }

    boolean inUse() {
        return dashboard || !withRules.isEmpty();
    }

    @PreDestroy
    void stop() {
        clockChecks.dispose();
    }

    private <R> void follow(LiveLimits limits, RuleFile file, Class<R> type, Consumer<List<R>> manager) {
        limits.follow(file.dataId(), text -> {
            List<R> rules = file.parse(text).stream()
                    .map(rule -> JsonMapper.shared().treeToValue(rule, type))
                    .toList();
            manager.accept(rules);
            if (rules.isEmpty()) {
                withRules.remove(file);
            } else {
                withRules.add(file);
            }
        });
    }

    /** Sentinel's windows are on the wall clock. After a step back they would stay full until it had caught up. */
    private static void forgetCounts() {
        ClusterBuilderSlot.resetClusterNodes();
        Constants.ENTRY_NODE.reset();
        GatewayRuleManager.getRules()
                .forEach(rule -> ParameterMetricStorage.clearParamMetricForResource(rule.getResource()));
    }
}

package dev.thumbs.common.service;

import com.alibaba.csp.sentinel.AsyncEntry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.context.ContextUtil;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Sentinel circuit breaker. It opens for a second when half of a second's calls, at least five, have failed. */
public final class Breaker {

    private final String name;

    public Breaker(String name) {
        this.name = name;
        DegradeRuleManager.setRulesForResource(
                name,
                Set.of(new DegradeRule(name)
                        .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO)
                        .setCount(0.5)
                        .setMinRequestAmount(5)
                        .setStatIntervalMs(1000)
                        .setTimeWindow(1)));
    }

    /** Begins a call, which any thread may end; null while the breaker is open. */
    public @Nullable Call begin() {
        ContextUtil.enter("calls");
        try {
            return new Call(SphU.asyncEntry(name));
        } catch (BlockException open) {
            return null;
        } finally {
            ContextUtil.exit();
        }
    }

    /** A call that the breaker let through. */
    public static final class Call {

        private final AsyncEntry entry;

        private Call(AsyncEntry entry) {
            this.entry = entry;
        }

        public void end(@Nullable Throwable failure) {
            entry.setError(failure);
            entry.exit();
        }
    }
}

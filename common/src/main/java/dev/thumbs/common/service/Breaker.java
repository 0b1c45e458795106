package dev.thumbs.common.service;

import com.alibaba.csp.sentinel.AsyncEntry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.context.ContextUtil;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A Sentinel circuit breaker. It opens for a second when half of a second's calls, at least five, have failed. */
public final class Breaker {

    /** Sentinel reopens by the wall clock. After that has stepped back, a breaker would stay open for as long. */
    private static final long LONGEST_OPEN_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final String name;
    private volatile long passedAt = System.nanoTime();

    public Breaker(String name) {
        this.name = name;
        reset();
    }

    /** Begins a call, which any thread may end; null while the breaker is open. */
    public @Nullable Call begin() {
        ContextUtil.enter("calls");
        try {
            Call call = new Call(SphU.asyncEntry(name));
            passedAt = System.nanoTime();
            return call;
        } catch (BlockException open) {
            if (System.nanoTime() - passedAt > LONGEST_OPEN_NANOS) {
                reset();
            }
            return null;
        } finally {
            ContextUtil.exit();
        }
    }

    /** Sentinel keeps the state of a rule that is set again, so the rule is removed first. */
    private void reset() {
        DegradeRuleManager.setRulesForResource(name, null);
        DegradeRuleManager.setRulesForResource(
                name,
                Set.of(new DegradeRule(name)
                        .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO)
                        .setCount(0.5)
                        .setMinRequestAmount(5)
                        .setStatIntervalMs(1000)
                        .setTimeWindow(1)));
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

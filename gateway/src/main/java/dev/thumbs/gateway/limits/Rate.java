package dev.thumbs.gateway.limits;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRuleManager;
import dev.thumbs.common.limits.Limits;
import java.util.Arrays;

/** The rate limits. Each is a Sentinel resource with one token bucket for each user or address. */
enum Rate {
    USER_WRITES(1),
    USER_READS(1),
    ADDRESS_REQUESTS(1),
    SIGN_INS(60),
    TOTAL(1);

    private final int seconds;

    Rate(int seconds) {
        this.seconds = seconds;
    }

    static void enforce(Limits limits) {
        ParamFlowRuleManager.loadRules(Arrays.stream(values())
                .filter(rate -> rate.allowance(limits) > 0)
                .map(rate -> new ParamFlowRule(rate.name())
                        .setParamIdx(0)
                        .setCount(rate.allowance(limits))
                        .setDurationInSec(rate.seconds))
                .toList());
    }

    int seconds() {
        return seconds;
    }

    /** Takes a token from the bucket of this user or address, if it has one. */
    boolean admits(Object who) {
        try {
            SphU.entry(name(), EntryType.IN, 1, who).exit();
            return true;
        } catch (BlockException spent) {
            return false;
        }
    }

    private int allowance(Limits limits) {
        return switch (this) {
            case USER_WRITES -> limits.userWritesPerSecond();
            case USER_READS -> limits.userReadsPerSecond();
            case ADDRESS_REQUESTS -> limits.addressRequestsPerSecond();
            case SIGN_INS -> limits.signInsPerMinute();
            case TOTAL -> limits.totalRequestsPerSecond();
        };
    }
}

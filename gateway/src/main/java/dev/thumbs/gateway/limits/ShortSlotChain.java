package dev.thumbs.gateway.limits;

import com.alibaba.csp.sentinel.slotchain.DefaultProcessorSlotChain;
import com.alibaba.csp.sentinel.slotchain.ProcessorSlotChain;
import com.alibaba.csp.sentinel.slotchain.SlotChainBuilder;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeSlot;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowSlot;

/**
 * Sentinel's checks, cut down to the two that the gateway has rules for: rates by caller, and breakers. The stock
 * chain would also keep statistics and write a block log. Sentinel finds this class through META-INF/services.
 */
public final class ShortSlotChain implements SlotChainBuilder {

    @Override
    public ProcessorSlotChain build() {
        ProcessorSlotChain chain = new DefaultProcessorSlotChain();
        chain.addLast(new ParamFlowSlot());
        chain.addLast(new DegradeSlot());
        return chain;
    }
}

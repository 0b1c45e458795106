package dev.thumbs.system.faults;

import dev.thumbs.deploy.platform.RedisTopology;

class SentinelTest extends FailoverTest {

    @Override
    RedisTopology topology() {
        return RedisTopology.SENTINEL;
    }
}

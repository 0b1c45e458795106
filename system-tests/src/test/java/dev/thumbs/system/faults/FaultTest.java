package dev.thumbs.system.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.SystemTest;
import java.util.List;
import org.junit.jupiter.api.Order;

/** The base of fault tests on the shared platform, which run after all others. */
@Order(FaultTest.LATE)
abstract class FaultTest extends SystemTest {

    static final int LATE = Order.DEFAULT + 1;
    static final Keys KEYS = new Keys("thumbs:", new Partitions(Partitions.DEFAULT));

    /** A process, or all of a module's. Skips the test if it is XXL-Job admin and none was given. */
    List<Member> named(String name) {
        assumeTrue(
                !name.equals("xxl-job-admin") || site.platform().xxlAdminUrl().isPresent(),
                "THUMBS_XXL_ADMIN_JAR is not set");
        return site.members(name);
    }
}

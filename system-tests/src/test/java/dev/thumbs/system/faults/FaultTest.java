package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.system.harness.SystemTest;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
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

    /** Failures are when libraries quote requests. Some keep log files of their own. */
    @AfterEach
    void noTokenWasLogged() throws IOException {
        for (File log : FileUtils.listFiles(site.platform().home().toFile(), new String[] {"log"}, true)) {
            assertThat(Files.readAllLines(log.toPath(), StandardCharsets.ISO_8859_1))
                    .filteredOn(line -> line.contains("eyJhbGci"))
                    .as(log.toString())
                    .isEmpty();
        }
    }
}

package dev.thumbs.deploy.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.api.Http;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisTest {

    @Test
    void eachComponentThatIsNotUpGetsItsSentenceWhateverTheOverallStatus() {
        String report = """
                {"status": "UP", "components": {
                  "clock": {"status": "DEGRADED", "details": {"seconds": 3, "reason": "Redis's clock is 3 s ahead."}},
                  "ping": {"status": "UP"},
                  "refreshScope": {"status": "UNKNOWN"},
                  "upstreams": {"status": "DOWN", "components": {"blogs": {"status": "DOWN", "details": {"instances": 0}}}}
                }}""";

        assertThat(HealthReport.problems(Http.JSON.readTree(report)))
                .containsExactly(
                        "clock is DEGRADED: Redis's clock is 3 s ahead.", "upstreams/blogs is DOWN: instances 0");
    }

    @Test
    void aFullDiskComesFirstInAFailure(@TempDir Path home) {
        PlatformException failure = new PlatformException("redis failed to start: No space left on device");

        assertThat(new Disk(home).explain(failure))
                .hasMessageStartingWith("the disk of " + home + " is full")
                .hasMessageContaining("redis failed to start");
    }
}

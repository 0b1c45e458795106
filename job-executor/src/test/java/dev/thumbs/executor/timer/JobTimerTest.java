package dev.thumbs.executor.timer;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.cloud.nacos.NacosDiscoveryProperties;
import com.alibaba.cloud.nacos.registry.NacosRegistration;
import dev.thumbs.executor.jobs.Peers;
import dev.thumbs.executor.jobs.Run;
import dev.thumbs.executor.jobs.TestJob;
import dev.thumbs.executor.xxljob.XxlSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.client.discovery.simple.InstanceProperties;
import org.springframework.cloud.client.discovery.simple.SimpleDiscoveryClient;
import org.springframework.cloud.client.discovery.simple.SimpleDiscoveryProperties;

class JobTimerTest {

    @Test
    void aDailyJobWaitsForItsHourAndNeitherAStuckNorAFailingJobStopsTheTimer() throws InterruptedException {
        AtomicInteger dailyRuns = new AtomicInteger();
        BlockingQueue<Run> failedRuns = new LinkedBlockingQueue<>();
        Optional<Duration> often = Optional.of(Duration.ofMillis(20));
        Clock noon =
                Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2030-01-01T12:00:00Z")));
        JobTimer timer = new JobTimer(
                TestJob.jobs(
                        new TestJob("daily", Optional.of(Duration.ofDays(1)), run -> "" + dailyRuns.incrementAndGet()),
                        new TestJob("stuck", often, run -> "" + new CountDownLatch(1).await(1000, SECONDS)),
                        new TestJob("throws", often, run -> {
                            failedRuns.add(run);
                            throw new IllegalStateException("as the test wants");
                        })),
                secondOfTwo(),
                noon,
                new XxlSettings(List.of(), "", "", 0, "", 0));

        timer.start();
        try {
            for (int i = 0; i < 3; i++) {
                assertThat(failedRuns.poll(60, SECONDS)).matches(run -> run.owns(3) && !run.owns(2));
            }
        } finally {
            timer.stop();
        }
        assertThat(dailyRuns).hasValue(0);
    }

    private static Peers secondOfTwo() {
        SimpleDiscoveryProperties listed = new SimpleDiscoveryProperties();
        listed.setInstances(Map.of("job-executor", List.of(instance(7002), instance(7001))));
        NacosDiscoveryProperties self = new NacosDiscoveryProperties();
        self.setIp("127.0.0.1");
        self.setPort(7002);
        return new Peers(new SimpleDiscoveryClient(listed), new NacosRegistration(List.of(), self, null));
    }

    private static InstanceProperties instance(int port) {
        InstanceProperties instance = new InstanceProperties();
        instance.setHost("127.0.0.1");
        instance.setPort(port);
        instance.setServiceId("job-executor");
        return instance;
    }
}

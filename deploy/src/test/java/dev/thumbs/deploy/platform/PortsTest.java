package dev.thumbs.deploy.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PortsTest {

    @Test
    void platformsAtAnyMultipleOfAHundredApartShareNoPort() {
        List<Integer> all = new ArrayList<>();
        IntStream.range(0, 50).forEach(hundreds -> all.addAll(portsOf(new Ports(8080 + 100 * hundreds))));
        assertThat(all).doesNotHaveDuplicates();
    }

    private static List<Integer> portsOf(Ports ports) {
        List<Integer> all = new ArrayList<>(ports.allOfNacos());
        all.addAll(List.of(ports.gateway(), ports.gateway() + 1, ports.blogService(), ports.blogService() + 1));
        all.addAll(List.of(ports.mysql(), ports.xxlAdmin()));
        IntStream.rangeClosed(1, 6).forEach(n -> all.addAll(List.of(ports.redis(n), ports.clusterBus(n))));
        IntStream.rangeClosed(1, 3).forEach(n -> all.add(ports.sentinel(n)));
        for (int n = 1; n <= Ports.MAX_INSTANCES; n++) {
            all.addAll(List.of(ports.thumbService(n), ports.thumbService(n) + 1));
            all.addAll(List.of(ports.executor(n), ports.executor(n) + 1, ports.executor(n) + 2));
        }
        IntStream.range(0, 20).forEach(index -> all.add(ports.spare(index)));
        return all;
    }
}

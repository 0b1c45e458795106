package dev.thumbs.system.bench.sides;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * CPU time and memory, from Linux's {@code /proc}.
 *
 * @param availableSeconds the time of all cores together
 * @param processSeconds by the name of each of the platform's processes
 * @param residentMegabytes of the platform's processes together
 */
public record Usage(
        double availableSeconds, double busySeconds, Map<String, Double> processSeconds, double residentMegabytes) {

    private static final double TICKS_PER_SECOND = 100;
    private static final int IDLE = 3;
    private static final int WAITING_FOR_DISK = 4;
    private static final int STOLEN = 7;

    /** Totals since each process began. */
    public static Usage of(Platform platform) throws IOException {
        Map<String, Double> processes = new LinkedHashMap<>();
        double resident = 0;
        for (Member member : platform.members()) {
            long millis = ProcessHandle.of(member.pid())
                    .flatMap(process -> process.info().totalCpuDuration())
                    .orElseThrow(() -> new IOException(member.name() + " is not running."))
                    .toMillis();
            processes.put(member.name(), millis / 1000.0);
            resident += numbers("/proc/" + member.pid() + "/status", "VmRSS:")[0] / 1024.0;
        }
        long[] ticks = numbers("/proc/stat", "cpu ");
        long all = Arrays.stream(ticks, 0, STOLEN + 1).sum();
        long busy = all - ticks[IDLE] - ticks[WAITING_FOR_DISK];
        return new Usage(all / TICKS_PER_SECOND, busy / TICKS_PER_SECOND, processes, resident);
    }

    /** What was added after {@code earlier}. */
    public Usage since(Usage earlier) {
        Map<String, Double> added = new LinkedHashMap<>(processSeconds);
        added.replaceAll((name, seconds) -> seconds - earlier.processSeconds.getOrDefault(name, 0.0));
        return new Usage(
                availableSeconds - earlier.availableSeconds,
                busySeconds - earlier.busySeconds,
                added,
                residentMegabytes - earlier.residentMegabytes);
    }

    public double platformSeconds() {
        return processSeconds.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static long[] numbers(String file, String label) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .filter(line -> line.startsWith(label))
                .flatMap(line -> Arrays.stream(line.split("\\D+")))
                .filter(digits -> !digits.isEmpty())
                .mapToLong(Long::parseLong)
                .toArray();
    }
}

package dev.thumbs.system.bench.sides;

import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.bench.load.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a leak would make grow: each service's live heap, threads and open files, and Redis's memory. */
public final class Footprint {

    private static final List<String> SERVICES = List.of("gateway", "thumb-service", "blog-service", "job-executor");

    private Footprint() {}

    public static Map<String, Double> of(Platform platform) throws IOException, InterruptedException {
        Map<String, Double> figures = new LinkedHashMap<>();
        for (String module : SERVICES) {
            for (Member service : platform.members(module)) {
                String metrics = afterCollection(service);
                figures.put(service + ": live heap, MB", value(metrics, "jvm_gc_live_data_size_bytes") / 1e6);
                figures.put(service + ": threads", value(metrics, "jvm_threads_live_threads"));
                figures.put(service + ": connections and files", value(metrics, "process_files_open_files"));
            }
        }
        try (Cache cache = new Cache(platform)) {
            figures.put("Redis: MB", cache.usedMegabytes());
        }
        return figures;
    }

    private static String afterCollection(Member service) throws IOException, InterruptedException {
        Path jcmd = Path.of(Installation.java()).resolveSibling("jcmd");
        Programs.run(new ProcessBuilder(jcmd.toString(), "" + service.pid(), "GC.run"));
        return new Http(URI.create("http://127.0.0.1:" + service.managementPort()))
                .send("GET", "/actuator/prometheus", Http.ANONYMOUS, null)
                .body();
    }

    private static double value(String metrics, String name) throws IOException {
        String line = metrics.lines()
                .filter(each -> each.startsWith(name + "{"))
                .findFirst()
                .orElseThrow(() -> new IOException("There is no metric " + name + "."));
        return Double.parseDouble(line.substring(line.lastIndexOf(' ')));
    }
}

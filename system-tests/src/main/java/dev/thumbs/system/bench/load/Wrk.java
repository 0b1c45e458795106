package dev.thumbs.system.bench.load;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs wrk with {@code load.lua} against one server.
 *
 * @param wrote text found only in the answer to a write that changed the state
 * @param read text found only in the answer to a read that has items
 */
public record Wrk(URI url, String wrote, String read) {

    /** How long the last answers may take. A run normally ends with its last answer. */
    private static final int GRACE_SECONDS = 15;

    public Tally run(Load load, Crowd crowd, Catalog catalog) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("thumbs-wrk");
        try (InputStream script = Objects.requireNonNull(Wrk.class.getResourceAsStream("/bench/load.lua"))) {
            ProcessBuilder wrk = new ProcessBuilder(
                    "wrk",
                    "--threads=1",
                    "--connections=" + load.connections(),
                    "--duration=" + ((int) load.seconds() + GRACE_SECONDS),
                    "--timeout=" + GRACE_SECONDS,
                    "--script=" + Files.write(folder.resolve("load.lua"), script.readAllBytes()),
                    url.toString());
            Map<String, String> settings = wrk.environment();
            settings.put("CREDENTIALS", write(folder, "credentials", String.join("", crowd.credentials())));
            settings.put("BLOGS", write(folder, "blogs", catalog.ids("")));
            settings.put(
                    "SEQUENCE",
                    ""
                            + Files.write(
                                    folder.resolve("sequence"), crowd.sequence().bytes()));
            settings.put("USERS", "" + crowd.credentials().size());
            settings.put("RUN_SECONDS", "" + load.seconds());
            settings.put("RATE", "" + load.rate());
            settings.put("PAGE_SIZE", "" + load.pageSize());
            settings.put("WROTE", wrote);
            settings.put("READ", read);
            for (int i = 0; i < load.steps().size(); i++) {
                settings.put("STEP_" + i, load.steps().get(i));
            }
            return tallyOf(wrk.redirectErrorStream(true).start());
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static String write(Path folder, String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static Tally tallyOf(Process wrk) throws IOException, InterruptedException {
        List<String> lines = new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        if (wrk.waitFor() != 0) {
            throw new IOException("wrk failed: " + String.join(" ", lines));
        }
        return JsonMapper.shared().readValue(lines.get(lines.size() - 1), Tally.class);
    }
}

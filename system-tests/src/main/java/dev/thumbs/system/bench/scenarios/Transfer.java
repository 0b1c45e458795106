package dev.thumbs.system.bench.scenarios;

import dev.thumbs.deploy.cli.Thumbs;
import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import dev.thumbs.system.bench.sides.Await;
import dev.thumbs.system.bench.sides.Cache;
import dev.thumbs.system.bench.sides.Ours;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;

/** The real {@code import} and {@code export} commands, each in a heap far smaller than its file. */
final class Transfer {

    private static final String HEAP = "-Xmx96m";
    private static final int THUMBS_PER_USER = 50;

    private Transfer() {}

    static void measure(Session session) throws Exception {
        Ours ours = session.ours;
        int users = session.sizes.rows / THUMBS_PER_USER;
        int rows = users * THUMBS_PER_USER;
        Catalog blogs = ours.newCatalog(session.sizes.blogs);
        Path file = ours.platform().home().resolve("bench-thumbs.csv");
        try (Cache cache = new Cache(ours.platform())) {
            write(file, ours.store().newUsers(users), users, blogs);
            double before = cache.usedMegabytes();
            double seconds = command(ours, "import", file);
            ours.store().expectRows(blogs, rows, rows);
            session.add("Importing %,d thumbs with %s: thumbs/s".formatted(rows, HEAP), rows / seconds);
            session.add("Importing: Redis MB added", cache.usedMegabytes() - before);

            seconds = command(ours, "export", file);
            long stored = ours.store().allThumbs();
            try (Stream<String> lines = Files.lines(file)) {
                if (lines.count() != stored + 1) {
                    throw new IOException("The export does not have one line for each of the " + stored + " thumbs.");
                }
            }
            session.add("Exporting with " + HEAP + ": thumbs/s", stored / seconds);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** Ordered by user, as an export is. */
    private static void write(Path file, long firstUser, int users, Catalog blogs) throws IOException {
        Sequence sequence = Sequence.zipf(new Population(users, blogs.size()), THUMBS_PER_USER);
        Instant time = Instant.parse("2020-01-01T00:00:00Z");
        try (Writer csv = Files.newBufferedWriter(file)) {
            csv.write("user_id,blog_id,thumbed_at\n");
            for (int user = 0; user < users; user++) {
                for (int pass = 0; pass < THUMBS_PER_USER; pass++) {
                    time = time.plusSeconds(1);
                    long blogId = blogs.id(sequence.rank(pass * users + user));
                    csv.write(Population.userId(firstUser + user) + "," + blogId + "," + time + "\n");
                }
            }
        }
    }

    /** Answers the seconds that it took. An import ends only when everything is in MySQL. */
    private static double command(Ours ours, String name, Path file) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Installation.java(),
                        HEAP,
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Thumbs.class.getName(),
                        name,
                        "--thumbs",
                        file.toString())
                .inheritIO();
        command.environment().put("THUMBS_HOME", ours.platform().home().toString());
        long began = System.nanoTime();
        if (command.start().waitFor() != 0) {
            throw new IOException(name + " failed.");
        }
        return Await.secondsSince(began);
    }
}

package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** A deliberate bug in the sync's transaction: its source is edited, compiled and swapped into the running service. */
enum Mutant {
    NO_FENCE("held.fence == chunk.fence()", "true"),

    /** Every entry moves the count by one, whether or not it changes a row. */
    DELTAS("} else if (entry.thumbed == (entry.rowTime == Entry.NO_ROW)) {", """
            } else if (entry.thumbed && entry.rowTime != Entry.NO_ROW) {
                tally.add(entry.at);
            } else if (!entry.thumbed && entry.rowTime == Entry.NO_ROW) {
                tally.remove(entry.at);
            } else {""");

    private static final String TYPE = "dev.thumbs.blog.ledger.Apply";
    private static final String FILE = TYPE.replace('.', '/');
    private static final Path CLASSES = Path.of("../blog-service/target/classes");
    private static final Path SOURCES = Path.of("../blog-service/src/main/java");

    private final String sound;
    private final String broken;

    Mutant(String sound, String broken) {
        this.sound = sound;
        this.broken = broken;
    }

    /** Needs {@link Debugger#allow} for blog-service. Closing puts the real class back. */
    AutoCloseable install(Site site) throws Exception {
        swap(site, compile());
        return () -> swap(site, CLASSES);
    }

    Path compile() throws Exception {
        String source = Files.readString(SOURCES.resolve(FILE + ".java"));
        assertThat(source).as("the code that %s edits", this).containsOnlyOnce(sound);
        Path folder = Files.createDirectories(Path.of("target", "mutants", name()));
        Path file = Files.writeString(folder.resolve("Apply.java"), source.replace(sound, broken));
        String classPath = CLASSES + ":" + System.getProperty("java.class.path");
        String[] arguments = {"-proc:none", "--release", "17", "-cp", classPath, "-d", "" + folder, "" + file};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return folder;
    }

    private static void swap(Site site, Path classes) throws Exception {
        try (Debugger debugger = Debugger.attach(site, site.platform().member("blog-service"))) {
            debugger.swap(TYPE, Files.readAllBytes(classes.resolve(FILE + ".class")));
        }
    }
}

package dev.thumbs.deploy.setup;

import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs Maven in a checkout, when sources are newer than what was built from them. */
public final class Build {

    private static final List<String> BUILT =
            List.of("nacos", "gateway", "blog-service", "thumb-service", "job-executor");
    private static final String TESTS = "system-tests";

    private final Installation installation;
    private final Consumer<String> progress;

    public Build(Installation installation, Consumer<String> progress) {
        this.installation = installation;
        this.progress = progress;
    }

    /** Brings the jars of those of {@code modules} that this project builds up to date. */
    public void jars(Collection<String> modules) {
        List<String> stale = BUILT.stream()
                .filter(modules::contains)
                .filter(module -> installation.isCheckout())
                .filter(module -> isStale(installation.jar(module), sourcesOf(module)))
                .toList();
        if (!stale.isEmpty()) {
            build(stale, stale.stream().map(installation::jar).toList());
        }
    }

    /** Builds the benchmark and the services that it starts, and returns its class path. */
    public String benchmark() throws IOException {
        requireCheckout();
        jars(BUILT);
        Path target = installation.root().resolve(TESTS).resolve("target");
        Path libraries = target.resolve("classpath");
        if (isStale(libraries, List.of("common", "deploy", TESTS))) {
            build(
                    List.of(TESTS),
                    List.of(libraries),
                    "dependency:build-classpath",
                    "-Dmdep.outputFile=target/classpath",
                    "-DincludeScope=runtime");
        }
        return target.resolve("classes")
                + File.pathSeparator
                + Files.readString(libraries).strip();
    }

    public void requireCheckout() {
        if (!installation.isCheckout()) {
            throw new PlatformException("this command needs a checkout; a release has no tests");
        }
    }

    /** Returns whether Maven succeeded. */
    public boolean maven(List<String> arguments) {
        return run(List.of("sh", "-c", "exec ${THUMBS_MAVEN:-./mvnw} -B \"$@\"", "maven"), arguments);
    }

    private boolean run(List<String> program, List<String> arguments) {
        List<String> command = new ArrayList<>(program);
        command.addAll(arguments);
        ProcessBuilder maven =
                new ProcessBuilder(command).directory(installation.root().toFile());
        maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return Programs.runAttached(maven) == 0;
    }

    private void build(List<String> modules, List<Path> products, String... more) {
        progress.accept("Building " + String.join(", ", modules));
        String folders = modules.stream().map(Installation::folder).collect(Collectors.joining(","));
        List<String> arguments = new ArrayList<>(List.of("-Dmaven.test.skip", "-pl", folders, "-am", "package"));
        arguments.addAll(List.of(more));
        FileTime began = FileTime.from(Instant.now());
        if (!run(List.of("sh", "deploy/build"), arguments)) {
            throw new PlatformException("the build failed; Maven's errors are above");
        }
        try {
            // Dated back, so that a file edited during the build still counts as newer.
            for (Path product : products) {
                Files.setLastModifiedTime(product, began);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> sourcesOf(String module) {
        return module.equals("nacos") ? List.of(Installation.folder(module)) : List.of("", "common", module);
    }

    /** Folders count too, because deleting a file changes nothing else. */
    private boolean isStale(Path product, List<String> folders) {
        if (!Files.exists(product)) {
            return true;
        }
        long built = product.toFile().lastModified();
        return PlatformOptions.variable("THUMBS_BUILD").filter("no"::equals).isEmpty()
                && folders.stream()
                        .map(installation.root()::resolve)
                        .flatMap(folder -> Stream.of(folder.resolve("pom.xml"), folder.resolve("src/main")))
                        .filter(Files::exists)
                        .anyMatch(source -> changedSince(source, built));
    }

    private static boolean changedSince(Path source, long time) {
        try (Stream<Path> files = Files.walk(source)) {
            return files.anyMatch(file -> file.toFile().lastModified() > time);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

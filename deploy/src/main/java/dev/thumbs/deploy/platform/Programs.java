package dev.thumbs.deploy.platform;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds and runs the programs of the system. */
public final class Programs {

    public static final List<String> REDIS = List.of("redis-server", "valkey-server");
    public static final List<String> MYSQL = List.of("mariadbd", "mysqld");

    private Programs() {}

    /** Searches {@code first}, then PATH, then the sbin folders that an ordinary user's PATH leaves out. */
    public static Optional<Path> find(List<String> names, @Nullable Path first) {
        List<String> folders = new ArrayList<>();
        if (first != null) {
            if (!Files.isDirectory(first)) {
                throw new PlatformException("THUMBS_SERVER_BIN names no folder: " + first);
            }
            folders.add(first.toString());
        }
        folders.addAll(List.of(PlatformOptions.variable("PATH").orElse("").split(File.pathSeparator, -1)));
        folders.addAll(List.of("/usr/local/sbin", "/usr/sbin", "/usr/libexec"));
        return folders.stream()
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder ->
                        names.stream().map(name -> Path.of(folder, name).toAbsolutePath()))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    public static Optional<Path> find(String name) {
        return find(List.of(name), null);
    }

    public static boolean runAsRoot() {
        return "root".equals(System.getProperty("user.name"));
    }

    static Path require(List<String> names, @Nullable Path first) {
        return find(names, first)
                .orElseThrow(() -> new PlatformException(String.join(" or ", names) + " is not installed"));
    }

    /** Runs a program to its end, and returns what it printed. */
    public static String run(ProcessBuilder program) {
        String name = program.command().get(0);
        try {
            Process process = program.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new PlatformException(name + " failed: " + Logs.cause(output));
            }
            return output;
        } catch (IOException e) {
            throw new PlatformException("can't run " + name + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            throw PlatformException.interrupted(e);
        }
    }

    /** Runs a program on this terminal, and returns its exit status. */
    public static int runAttached(ProcessBuilder program) {
        try {
            return program.inheritIO().start().waitFor();
        } catch (IOException e) {
            throw new PlatformException("can't run " + program.command().get(0) + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            throw PlatformException.interrupted(e);
        }
    }
}

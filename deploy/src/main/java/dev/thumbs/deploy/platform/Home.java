package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** {@code THUMBS_HOME}: a platform's secrets, data, logs and pid files. */
final class Home {

    final Path path;
    final EnvFile env;
    final SettingsFile settings;
    private final Map<Secret, String> secrets = new ConcurrentHashMap<>();

    Home(Path folder) {
        try {
            path = Files.createDirectories(folder).toRealPath();
            for (String name : List.of("data", "logs", "run")) {
                Files.createDirectories(
                        path.resolve(name),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
        } catch (IOException e) {
            throw new PlatformException("can't use " + folder + " as THUMBS_HOME: " + e, e);
        }
        env = new EnvFile(path.resolve("env"));
        settings = new SettingsFile(path.resolve(SettingsFile.NAME));
        if (Arrays.stream(Secret.values())
                .anyMatch(secret -> env.get(secret.variable()).isEmpty())) {
            exclusively(env::completeSecrets);
        }
    }

    /** Replaces a file in one step, with mode 600. */
    static void writePrivately(Path file, String text) {
        try {
            Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".draft", "");
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
                channel.force(true);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            // The new name, too, must outlast a power cut.
            try (FileChannel folder = FileChannel.open(draft.resolveSibling(""), StandardOpenOption.READ)) {
                folder.force(true);
            }
        } catch (IOException e) {
            throw new PlatformException("can't write " + file + ": " + e, e);
        }
    }

    String secret(Secret secret) {
        return secrets.computeIfAbsent(
                secret,
                unread -> env.get(secret.variable())
                        .orElseThrow(
                                () -> new PlatformException(secret.variable() + " is missing from " + path + "/env")));
    }

    void replace(Secret secret, String value) {
        env.update(Map.of(secret.variable(), value));
        secrets.put(secret, value);
    }

    Path data(String name) {
        return path.resolve("data").resolve(name);
    }

    Path log(String name) {
        return path.resolve("logs").resolve(name + ".log");
    }

    Path pidFile(String name) {
        return path.resolve("run").resolve(name + ".pid");
    }

    Phase phase(String name) {
        return new Phase(path.resolve("run"), name);
    }

    /** It exists from the moment that a restore touches the database until all is carried forward. */
    Path unfinishedRestore() {
        return path.resolve("data/restore.json");
    }

    /** Runs {@code action} once no other command is starting or stopping this platform. */
    void exclusively(Runnable action) {
        try (FileChannel channel =
                FileChannel.open(path.resolve("run/lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.lock();
            action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

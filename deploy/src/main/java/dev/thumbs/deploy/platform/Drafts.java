package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Folders that appear whole or not at all, however the command that fills them ends. */
final class Drafts {

    private static final String PREFIX = "draft";

    /** Creates and fills a folder. Its parent is free for temporary files. */
    interface Filler {
        void fill(Path folder) throws IOException;
    }

    private Drafts() {}

    /** Each attempt has a place of its own, because a program that a killed command started may still be writing. */
    static void create(Path folder, Filler filler) throws IOException {
        Path parent = folder.toAbsolutePath().resolveSibling("");
        try (DirectoryStream<Path> abandoned = Files.newDirectoryStream(parent, PREFIX + "*")) {
            abandoned.forEach(draft -> FileUtils.deleteQuietly(draft.toFile()));
        }
        Path place = Files.createTempDirectory(parent, PREFIX);
        try {
            Path draft = place.resolve(PREFIX);
            filler.fill(draft);
            if (Files.exists(folder)) {
                Files.move(folder, place.resolve("replaced"));
            }
            Files.move(draft, folder);
        } finally {
            FileUtils.deleteQuietly(place.toFile());
        }
    }
}

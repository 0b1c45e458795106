package dev.thumbs.system.transfer;

import static dev.thumbs.system.harness.Site.freshId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.deploy.cli.Thumbs;
import dev.thumbs.system.harness.SystemTest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that run {@code import} and {@code export} against the shared platform. */
abstract class TransferCommands extends SystemTest {

    static final String THUMBS = "user_id,blog_id,thumbed_at\n";
    static final String BLOGS = "id,author_id,title,content,created_at\n";

    record Result(int status, String output) {}

    @TempDir
    Path folder;

    final long blog = freshId() | 1;
    final long user = freshId() | 1;

    static String rows(LongStream users, long blogId) {
        return users.mapToObj(id -> id + "," + blogId + ",2024-01-13T00:00:00Z\n")
                .collect(Collectors.joining());
    }

    Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "rows", ".csv"), text);
    }

    String export(String kind) throws IOException {
        Path file = file("");
        succeed("export", kind, file);
        return Files.readString(file);
    }

    void succeed(Object... arguments) {
        Result result = thumbs(arguments);
        assertThat(result.status()).as(result.output()).isZero();
    }

    Result thumbs(Object... arguments) {
        return run(site.admin().token(), arguments);
    }

    Result run(String token, Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        String[] line = Stream.of(List.of(arguments), List.of("--url", site.url(), "--token", token))
                .flatMap(List::stream)
                .map(String::valueOf)
                .toArray(String[]::new);
        return new Result(Thumbs.commandLine().setOut(writer).setErr(writer).execute(line), output.toString());
    }
}

package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.cli.Target;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.transfer.Kind.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** The {@code export} command. The file appears whole or not at all, so an interrupted export spoils no earlier one. */
@Command(name = "export", description = "Exports blogs or thumbs as CSV that `import` reads.", sortOptions = false)
public final class Export implements Callable<Integer> {

    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    @ArgGroup(multiplicity = "1")
    private Choice choice = new Choice();

    @Mixin
    private Target target = new Target();

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        Path file = choice.file();
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new PlatformException(file + " is not a regular file");
        }
        Progress progress = new Progress(command.commandLine().getErr());
        Remote remote = new Remote(target.api(), progress);
        try {
            Path real = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path draft = Files.createTempFile(real.getParent(), real.getFileName() + ".", ".part");
            draft.toFile().deleteOnExit();
            try (CSVPrinter csv = FORMAT.print(Files.newBufferedWriter(draft))) {
                write(csv, remote, progress);
            }
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new PlatformException("can't write " + file + ": " + e, e);
        }
        command.commandLine().getOut().printf("Exported %,d %s.%n", progress.rows(), choice.kind());
        return 0;
    }

    private void write(CSVPrinter csv, Remote remote, Progress progress) throws IOException, InterruptedException {
        Kind kind = choice.kind();
        List<Column> columns = kind.columns();
        if (kind == Kind.THUMBS) {
            remote.awaitSynced();
        }
        csv.printRecord(kind.header());
        String first = "/api/admin/export/" + kind + "?limit=" + kind.batchRows;
        for (Optional<String> next = Optional.of(first); next.isPresent(); ) {
            String path = next.get();
            JsonNode page = remote.call(api -> api.get(path));
            for (JsonNode item : page.required("items")) {
                csv.printRecord(
                        columns.stream().map(column -> cell(column, item)).toList());
            }
            progress.add(page.required("items").size());
            next = page.required("nextCursor").stringValueOpt().map(cursor -> first + "&cursor=" + Http.encode(cursor));
        }
    }

    private static String cell(Column column, JsonNode item) {
        String value = item.required(column.member()).stringValue("");
        return column.type() == Kind.Type.TEXT ? Formulas.guard(value) : value;
    }
}

package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.cli.Target;
import dev.thumbs.deploy.platform.PlatformException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code import} command. Rows set states, so it is safe to interrupt and to repeat. */
@Command(
        name = "import",
        description = "Imports blogs, then thumbs, from CSV or a database's own files. Safe to interrupt and repeat.",
        footer = "%nThe status is 0 if every row was imported, 3 if some were rejected, and 1 if the import stopped.",
        sortOptions = false)
public final class Import implements Callable<Integer> {

    private static final int SOME_REJECTED = 3;

    @ArgGroup(multiplicity = "1")
    private Choice choice = new Choice();

    @Option(
            names = "--format",
            paramLabel = "csv|mysql|postgres",
            description = "What wrote the file. Default: CSV, stopping at signs of a database's own format.")
    private @Nullable Format format;

    @Mixin
    private Selection selection = new Selection();

    @Option(names = "--rejects", paramLabel = "FILE", description = "Default: NAME.rejects.csv beside the input.")
    private @Nullable Path rejectsFile;

    @Option(names = "--zone", description = "Of times that have no offset, such as Europe/Berlin. Default: UTC.")
    private @Nullable ZoneId zone;

    @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read 01/02/2026.")
    private TimeCells.@Nullable DateOrder dateOrder;

    @Option(names = "--encoding", description = "Of a file with no byte-order mark. Default: UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Option(names = "--round-ids", description = "The long ids really do all end in zeros; no spreadsheet cut them.")
    private boolean roundIds;

    @Option(
            names = "--max-backlog",
            paramLabel = "N",
            description = "Thumbs wait while N changes are unsynced. Default: ${DEFAULT-VALUE}.")
    private long maxBacklog = 30_000;

    @Mixin
    private Target target = new Target();

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        if (maxBacklog < 1) {
            throw new PlatformException("--max-backlog must be 1 or more");
        }
        try (InputStream bytes = new FileInputStream(choice.file().toFile())) {
            CsvFile file = new CsvFile(bytes, encoding, format, choice.kind(), selection.wanted(choice.kind()));
            nameColumns(file.header());
            return send(file);
        } catch (CharacterCodingException e) {
            throw new PlatformException(
                    choice.file() + " is not " + encoding + " text: save it as \"CSV UTF-8\", or name its encoding,"
                            + " as in --encoding windows-1252",
                    e);
        } catch (FileNotFoundException e) {
            throw new PlatformException("can't read " + e.getMessage(), e);
        } catch (IOException e) {
            throw new PlatformException("the import stopped: " + e, e);
        }
    }

    private void nameColumns(Header header) {
        PrintWriter err = command.commandLine().getErr();
        selection.requireAcknowledged(header.unused());
        if (!header.unused().isEmpty()) {
            err.println("Ignoring these columns: " + String.join(", ", header.unused()));
        }
        if (header.line() == 0) {
            err.println("The file has no header, so its columns are read as " + String.join(", ", header.names()));
        }
    }

    private int send(CsvFile file) throws IOException, InterruptedException {
        Kind kind = choice.kind();
        PrintWriter err = command.commandLine().getErr();
        Progress progress = new Progress(err);
        TimeCells times = new TimeCells(dateOrder, zone);
        Remote remote = new Remote(target.api(), progress);
        Sender sender = new Sender(kind, new Items(kind, times), remote);
        Predicate<Row> wanted = selection.filter(kind);
        long skipped = 0;
        try (Rejects rejects = new Rejects(rejectsFile(), file.layout())) {
            for (List<Row> batch = file.nextBatch(); !batch.isEmpty(); batch = file.nextBatch()) {
                List<Row> rows = batch.stream().filter(wanted).toList();
                skipped += batch.size() - rows.size();
                if (progress.rows() == 0 && !roundIds) {
                    refuseRoundedIds(rows);
                }
                if (kind == Kind.THUMBS) {
                    remote.awaitBacklogBelow(maxBacklog);
                }
                rejects.add(sender.send(rows));
                progress.add(rows.size());
            }
            if (skipped > 0 && progress.rows() == 0) {
                throw new PlatformException("none of the %,d rows has the values of --where".formatted(skipped));
            } else if (skipped > 0) {
                err.printf("Left out %,d rows by --where.%n", skipped);
            }
            if (kind == Kind.THUMBS) {
                remote.awaitSynced();
            }
            if (times.assumedUtc()) {
                err.println("Times without an offset were read as UTC (see --zone).");
            }
            if (!file.header().unused().isEmpty()) {
                err.println("These columns were ignored: "
                        + String.join(", ", file.header().unused()));
            }
            command.commandLine().getOut().printf("Imported %,d %s.%n", progress.rows() - rejects.count(), kind);
            if (rejects.count() > 0) {
                err.println("thumbs: " + rejects.summary());
                return SOME_REJECTED;
            }
            return 0;
        }
    }

    private void refuseRoundedIds(List<Row> rows) {
        List<Kind.Column> columns = choice.kind().columns();
        for (Kind.Column column : columns) {
            int position = columns.indexOf(column);
            List<String> cells = rows.stream()
                    .map(row -> Items.trim(row.cells().get(position)))
                    .toList();
            if (column.type() == Kind.Type.ID && IdCells.lookRounded(cells)) {
                throw new PlatformException("every long " + column.name() + " has only zeros after its 15th digit, as"
                        + " when a spreadsheet rounds it: take the ids from their source again, or pass --round-ids");
            }
        }
    }

    private Path rejectsFile() throws IOException {
        Path input = choice.file();
        Path file = rejectsFile != null
                ? rejectsFile
                : Path.of(FilenameUtils.removeExtension(input.toString()) + ".rejects.csv");
        if (Files.exists(file) && Files.isSameFile(file, input)) {
            throw new PlatformException("--rejects names the file to import");
        }
        return file;
    }
}

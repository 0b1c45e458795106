package dev.thumbs.system.bench.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.bench.report.Report;
import dev.thumbs.system.bench.sides.Ours;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {

    @Test
    void aRoundInWhichWeFailedHasNoRatio(@TempDir Path out) throws IOException {
        Comparison comparison = new Comparison(new Report(out, new PrintStream(OutputStream.nullOutputStream())));

        comparison.beginRound(1);
        comparison.add(Ours.NAME, "Thumbs/s", 300);
        comparison.add("peer", "Thumbs/s", 100);
        comparison.beginRound(2);
        comparison.add(Ours.NAME, "Thumbs/s (DOES NOT COUNT)", 10);
        comparison.add("peer", "Thumbs/s", 50);

        assertThat(Files.readAllLines(out.resolve("results.tsv")))
                .filteredOn(line -> line.contains("Thumbs / peer"))
                .singleElement()
                .asString()
                .endsWith("\t3.0");
    }
}

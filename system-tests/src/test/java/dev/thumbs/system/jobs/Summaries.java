package dev.thumbs.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class Summaries {

    private static final Pattern SYNCED = Pattern.compile("synced \\d+ entries of partitions \\[([\\d, ]*)]");

    private Summaries() {}

    /** The partitions that a run of the sync says it synced. */
    static List<Integer> partitions(String log) {
        Matcher summary = SYNCED.matcher(log);
        assertThat(summary.find()).as("a summary in %s", log).isTrue();
        return Pattern.compile("\\d+")
                .matcher(summary.group(1))
                .results()
                .map(number -> Integer.valueOf(number.group()))
                .toList();
    }
}

package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.load.Sequence;
import picocli.CommandLine.Option;

/** How long and how large the scenarios are. */
public final class Sizes {

    /** No run on a machine that also hosts its load generator comes near this; one that did would end early. */
    private static final int MAX_THUMBS_PER_SECOND = 100_000;

    static final int PAGE = 20;

    @Option(names = "--headline-seconds", description = "Length of the `thumbs` scenario.")
    int headlineSeconds = 60;

    @Option(names = "--seconds", description = "Length of every other load.")
    int seconds = 6;

    @Option(names = "--warm-up", description = "Seconds of unrecorded load on each side before the first round.")
    int warmUpSeconds = 40;

    @Option(names = "--users", description = "Signed-in users. Also the thumbs of a large blog or user.")
    int users = 100_000;

    @Option(names = "--blogs", description = "Blogs that one run spreads over.")
    int blogs = 10_000;

    @Option(
            names = "--rows",
            description = "Thumbs that `transfer` imports; `scale` stores a fifth, then twice as many.")
    int rows = 10_000_000;

    @Option(names = "--soak-minutes", description = "Length of `soak`.")
    int soakMinutes = 30;

    @Option(names = "--peak", description = "Our thumbs/s, for paced loads. With 0, the last closed loop's rate.")
    double peak;

    public void validate() {
        if (Math.min(headlineSeconds, seconds) < 1 || soakMinutes < 1 || warmUpSeconds < 0 || peak < 0) {
            throw new IllegalArgumentException("loads must last a second or more, and no option may be negative");
        }
        if (users < 1_000 || rows < 1_000 || blogs < 100 || blogs > Sequence.MAX_BLOGS) {
            throw new IllegalArgumentException(
                    "--users and --rows must be 1000 or more, and --blogs from 100 to " + Sequence.MAX_BLOGS);
        }
    }

    public Population population() {
        return new Population(users, blogs);
    }

    public Sequence sequence() {
        long longest = Math.max(Math.max(headlineSeconds, 2L * seconds), warmUpSeconds);
        long depth = Math.max(PAGE, longest * MAX_THUMBS_PER_SECOND / users);
        return Sequence.zipf(population(), (int) Math.min(depth, blogs / 2));
    }
}

package dev.thumbs.system.bench.report;

import java.util.Collection;
import java.util.Locale;

/** Some measurements of one thing, in rising order. */
public final class Spread {

    private final double[] sorted;

    public Spread(Collection<Double> values) {
        sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    }

    public double median() {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The smallest value that at least this share of the values don't exceed. */
    public double percentile(double percent) {
        return sorted[(int) Math.ceil(sorted.length * percent / 100) - 1];
    }

    /** The median, and the range if there is more than one value. */
    @Override
    public String toString() {
        String range = " (" + format(sorted[0]) + " to " + format(sorted[sorted.length - 1]) + ")";
        return format(median()) + (sorted.length > 1 ? range : "");
    }

    /** At least three significant digits of anything from 1 up. */
    public static String format(double value) {
        double size = Math.abs(value);
        return String.format(Locale.ROOT, size >= 100 ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f", value);
    }
}

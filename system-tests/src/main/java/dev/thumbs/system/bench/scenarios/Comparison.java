package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.report.Report;
import dev.thumbs.system.bench.sides.Ours;
import java.util.HashMap;
import java.util.Map;

/** The figures that both sides have. A peer's also gets its ratio to ours in the same row and round. */
final class Comparison {

    private static final String TABLE = "Against the peer";

    private final Report report;
    private final Map<String, Double> oursThisRound = new HashMap<>();

    Comparison(Report report) {
        this.report = report;
    }

    void beginRound(int round) {
        report.progress("Round " + round);
        oursThisRound.clear();
    }

    void add(String side, String row, double value) {
        report.add(TABLE, row, side, value);
        Double ours = oursThisRound.get(row);
        if (side.equals(Ours.NAME)) {
            oursThisRound.put(row, value);
        } else if (ours != null) {
            report.add(TABLE, row, Ours.NAME + " / " + side, ours / value);
        }
    }
}

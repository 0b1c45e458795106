package dev.thumbs.executor.reconcile;

import dev.thumbs.executor.jobs.Run;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.TimeUnit;

/** One check's part of a reconcile run: its pace, and what it has found. */
public final class Inspection {

    static final String DRIFT = "thumbs.reconcile.drift";
    static final String REPAIRS = "thumbs.reconcile.repairs";

    private static final int MOST_LOGGED = 1000;

    private final String kind;
    private final Run run;
    private final boolean repairing;
    private final MeterRegistry meters;
    private long restedAt = System.nanoTime();
    private long checked;
    private long drifts;
    private String first = "";

    Inspection(String kind, Run run, boolean repairing, MeterRegistry meters) {
        this.kind = kind;
        this.run = run;
        this.repairing = repairing;
        this.meters = meters;
    }

    public Run run() {
        return run;
    }

    /** Counts a finished batch, and rests as long as it took, so a check slows down when the stores are busy. */
    public void checked(int items) throws InterruptedException {
        checked += items;
        Thread.sleep(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - restedAt));
        restedAt = System.nanoTime();
    }

    /** Reports certain drift, and makes the repair if the operator asked for repairs. */
    public void drift(String description, Runnable repair) {
        if (drifts++ == 0) {
            first = description;
        }
        meters.counter(DRIFT, "kind", kind).increment();
        if (repairing) {
            repair.run();
            meters.counter(REPAIRS, "kind", kind).increment();
            run.log().accept("Repaired: " + description);
        } else if (drifts <= MOST_LOGGED) {
            run.log().accept("Drift: " + description);
        }
    }

    long drifts() {
        return drifts;
    }

    String firstDrift() {
        return first;
    }

    String summary() {
        return checked + " " + kind + (drifts == 0 ? "" : " (" + drifts + (repairing ? " repaired)" : " wrong)"));
    }
}

package dev.thumbs.executor.reconcile;

/** One comparison that {@code reconcile} makes. It runs under live traffic, and work in flight is not drift. */
public interface Check {

    /** What is compared, in the plural, for logs and as the metrics' {@code kind}. */
    String kind();

    /** Compares what the inspection's shard owns. */
    void run(Inspection inspection) throws InterruptedException;

    /** Makes Redis agree with a MySQL that has lost transactions. The inspection repairs, and owns everything. */
    default void recoverFromRewind(Inspection inspection) throws InterruptedException {
        run(inspection);
    }
}

package dev.thumbs.executor.jobs;

import java.time.Duration;
import java.util.Optional;

/**
 * Work that XXL-Job admin, the executor's timer or an operator can start. Every bean of this type is a handler.
 * A job must be safe to repeat, to interrupt and to run twice at once. It refuses a bad parameter with
 * {@link Run#badParam}.
 */
public interface Job {

    String name();

    /** How often the timer runs it, and a takeover if no scheduler does; empty for a job that is only run by hand. */
    Optional<Duration> period();

    /** Returns a one-line summary; throws to fail the run. */
    String run(Run run) throws InterruptedException;
}

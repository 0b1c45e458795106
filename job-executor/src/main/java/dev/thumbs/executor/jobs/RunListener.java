package dev.thumbs.executor.jobs;

/** Hears of the runs that XXL-Job admin or the timer starts. It must not block. */
public interface RunListener {

    Started started(Job job, Run run);

    /** A run that is under way. */
    interface Started {

        /** Says that the run is over, and whether it was cut short by a kill, a time-out or a shutdown. */
        void ended(boolean stopped);
    }
}

package dev.thumbs.executor.jobs;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads that run jobs for as long as the application runs. Shutting down interrupts them. */
public abstract class JobThreads implements SmartLifecycle {

    /** Work that ends when its thread is interrupted. */
    protected interface Task {
        void run() throws InterruptedException;
    }

    private final ExecutorService threads;
    private volatile boolean running;

    protected JobThreads(String namePrefix) {
        threads = Executors.newCachedThreadPool(new CustomizableThreadFactory(namePrefix));
    }

    protected abstract void startThreads();

    /** Runs the task on a thread of its own, unless the application is shutting down. */
    protected final void fork(Task task) {
        try {
            threads.execute(() -> {
                try {
                    task.run();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
        } catch (RejectedExecutionException e) {
            if (running) {
                throw e;
            }
        }
    }

    @Override
    public void start() {
        running = true;
        startThreads();
    }

    @Override
    public void stop() {
        running = false;
        threads.shutdownNow();
        try {
            threads.awaitTermination(3, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}

package dev.thumbs.common.service;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.NestedExceptionUtils;

/**
 * Ends a service that has run out of direct buffers or of threads, so that it is restarted instead of limping on. The
 * JVM's {@code ExitOnOutOfMemoryError} sees only the heap and the class space. Netty, Reactor and Tomcat catch the
 * other kinds and log them, so the log is the one place that all of them pass.
 */
class ExitOnOutOfMemory extends UnsynchronizedAppenderBase<ILoggingEvent>
        implements ApplicationListener<ApplicationPreparedEvent> {

    /** The JVM's own, for a full heap. */
    private static final int EXIT_STATUS = 3;

    /** By this event Spring has set up the logging, which removes earlier appenders. */
    @Override
    public void onApplicationEvent(ApplicationPreparedEvent event) {
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        setContext(root.getLoggerContext());
        start();
        root.addAppender(this);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, error) -> root.error("The thread {} ended", thread.getName(), error));
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (event.getThrowableProxy() instanceof ThrowableProxy logged
                && NestedExceptionUtils.getMostSpecificCause(logged.getThrowable()) instanceof OutOfMemoryError error) {
            System.err.println("Terminating due to " + error);
            Runtime.getRuntime().halt(EXIT_STATUS);
        }
    }
}

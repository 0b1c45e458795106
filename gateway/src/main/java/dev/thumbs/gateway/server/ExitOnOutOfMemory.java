package dev.thumbs.gateway.server;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/**
 * Ends the process when direct memory runs out, so that it is restarted. The JVM's ExitOnOutOfMemoryError covers only
 * the heap. Netty and Reactor catch the error in many places and carry on, but they log it, so this reads the log.
 */
@Component
final class ExitOnOutOfMemory extends AppenderBase<ILoggingEvent> {

    /** The status that the JVM's own option exits with. */
    private static final int STATUS = 3;

    ExitOnOutOfMemory() {
        start();
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(this);
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (event.getThrowableProxy() instanceof ThrowableProxy logged
                && NestedExceptionUtils.getMostSpecificCause(logged.getThrowable()) instanceof OutOfMemoryError) {
            Runtime.getRuntime().halt(STATUS);
        }
    }
}

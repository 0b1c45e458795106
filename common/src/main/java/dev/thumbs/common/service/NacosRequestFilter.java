package dev.thumbs.common.service;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import com.alibaba.nacos.api.remote.request.Request;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/**
 * Drops log lines that quote a request to Nacos, as its headers hold the access token. The Nacos client writes one for
 * each failed try, and reports the failure itself in other lines.
 */
final class NacosRequestFilter extends TurboFilter {

    static void install() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).addTurboFilter(new NacosRequestFilter());
    }

    @Override
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            @Nullable Object @Nullable [] arguments,
            @Nullable Throwable error) {
        boolean quotesRequest = arguments != null && Arrays.stream(arguments).anyMatch(Request.class::isInstance);
        return quotesRequest ? FilterReply.DENY : FilterReply.NEUTRAL;
    }
}

package dev.thumbs.common.model;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/** Reads the times that callers send. */
public final class Times {

    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

    private Times() {}

    public static Instant parse(String field, String text) {
        Instant time;
        try {
            // In a query string, the plus of an offset that was not escaped arrives as a space.
            time = OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
        } catch (DateTimeParseException e) {
            throw invalid(field);
        }
        if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
            throw invalid(field);
        }
        return time;
    }

    private static Problem invalid(String field) {
        return Problem.badRequest(
                "invalid_time", field + " must be an RFC 3339 time from 1970 on, such as 2025-01-31T09:30:00Z.");
    }
}

package dev.thumbs.deploy.transfer;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as databases and spreadsheets write them. A date with two readings is refused, never guessed. */
final class TimeCells {

    enum DateOrder {
        DMY,
        MDY
    }

    static final List<String> ABSENT = List.of("", "NULL", "null", "\\N");
    /** Not 12 digits, which are far more often 202605311304 or 260531130405 than milliseconds before 2001. */
    private static final Pattern EPOCH = Pattern.compile("(\\d{9,10})|\\d{13}");

    private static final Pattern TIME = Pattern.compile("""
            (?:[a-z]{3,9},\\ )?                               # a weekday
            (?<first>\\d{1,4}|[a-z]{3,9}) (?<mark>[-/.\\ ])\\ ? (?<second>\\d{1,2}|[a-z]{3,9}) [-/.,\\ ]\\ ? (?<third>\\d{1,4})
            (?: (?:T|,?\\ +) (?<hour>\\d{1,2}) : (?<minute>\\d\\d) (?: : (?<seconds>\\d\\d) (?:[.,](?<fraction>\\d{1,9}))? )?
                (?:\\h?(?<half>[ap])m)? \\ ? (?<zone>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)? )?
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);
    private static final DateTimeFormatter MONTH_NAME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[MMMM][MMM]")
            .toFormatter(Locale.ENGLISH);

    private final @Nullable DateOrder order;
    private final @Nullable ZoneId zone;
    private boolean assumedUtc;

    TimeCells(@Nullable DateOrder order, @Nullable ZoneId zone) {
        this.order = order;
        this.zone = zone;
    }

    /** Null if the cell says that there is no time. */
    @Nullable
    Instant read(String column, String cell) {
        try {
            Matcher time = TIME.matcher(cell);
            if (time.matches()) {
                return LocalDateTime.of(date(time), timeOfDay(time))
                        .atZone(zoneOf(time.group("zone")))
                        .toInstant();
            }
        } catch (DateTimeException | NumberFormatException e) {
            throw new BadRow(column, cell, "can't be read: " + e.getMessage());
        }
        Matcher epoch = EPOCH.matcher(cell);
        if (epoch.matches()) {
            return Instant.ofEpochMilli(Long.parseLong(cell) * (epoch.group(1) == null ? 1 : 1000));
        }
        if (ABSENT.contains(cell)) {
            return null;
        }
        throw new BadRow(column, cell, "is not a time: write it as 2026-05-01 12:00:00 or 2026-05-01T12:00:00Z");
    }

    boolean assumedUtc() {
        return assumedUtc;
    }

    private LocalDate date(Matcher time) {
        String first = time.group("first");
        String second = time.group("second");
        String third = time.group("third");
        if (isName(first)) {
            return date(third, first, second);
        }
        if (first.length() == 4) {
            return date(first, second, third);
        }
        return isName(second) || isDayFirst(time) ? date(third, second, first) : date(third, first, second);
    }

    private boolean isDayFirst(Matcher time) {
        if (order != null) {
            return order == DateOrder.DMY;
        }
        int first = Integer.parseInt(time.group("first"));
        int second = Integer.parseInt(time.group("second"));
        // With a year of two digits, 24/01/05 could also begin with the year.
        if (time.group("third").length() == 4) {
            if (time.group("mark").equals(".") || first > 12 || first == second) {
                return true;
            }
            if (second > 12) {
                return false;
            }
        }
        throw new DateTimeException("day and month could be either way round; pass --date-order dmy or mdy");
    }

    private static LocalDate date(String year, String month, String day) {
        int number = Integer.parseInt(year);
        if (year.length() % 2 != 0) {
            throw new DateTimeException("a year has two or four digits");
        }
        return LocalDate.of(
                year.length() == 4 ? number : number + (number < 70 ? 2000 : 1900),
                isName(month) ? MONTH_NAME.parse(month).get(ChronoField.MONTH_OF_YEAR) : Integer.parseInt(month),
                Integer.parseInt(day));
    }

    private static boolean isName(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static LocalTime timeOfDay(Matcher time) {
        int hour = number(time, "hour");
        String half = time.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String fraction = time.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt(fraction + "0".repeat(9 - fraction.length()));
        return LocalTime.of(hour, number(time, "minute"), number(time, "seconds"), nanos);
    }

    private static int number(Matcher time, String group) {
        return Integer.parseInt(Objects.requireNonNullElse(time.group(group), "0"));
    }

    private ZoneId zoneOf(@Nullable String written) {
        if (written != null) {
            return isName(written) ? ZoneOffset.UTC : ZoneOffset.of(written);
        }
        assumedUtc |= zone == null;
        return zone == null ? ZoneOffset.UTC : zone;
    }
}

package dev.thumbs.deploy.transfer;

import org.apache.commons.csv.CSVFormat;

/** What wrote a file, which decides what its quotes and backslashes mean. */
enum Format {
    /** RFC 4180, with any separator. */
    CSV,
    /** {@code mysql --batch} and {@code SELECT ... INTO OUTFILE}. */
    MYSQL,
    /** The text format of {@code COPY}. */
    POSTGRES;

    CSVFormat standard() {
        return switch (this) {
            case CSV -> CSVFormat.RFC4180;
            case MYSQL -> CSVFormat.MYSQL;
            case POSTGRES -> CSVFormat.POSTGRESQL_TEXT;
        };
    }

    CSVFormat forRowsUnder(Header header) {
        CSVFormat.Builder rows = standard()
                .builder()
                .setDelimiter(header.separator())
                .setIgnoreSurroundingSpaces(this == CSV && header.isPadded())
                .setNullString(null); // Escapes has dealt with \N.
        if (this == MYSQL && header.isEnclosed()) {
            rows.setQuote('"');
        }
        return rows.get();
    }
}

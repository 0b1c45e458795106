package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.platform.PlatformException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stops an import without {@code --format} at what means one thing in CSV and another in a database's own format. Such
 * a file is often valid both ways, so nothing else would notice.
 */
record DumpSigns(Header header, Kind kind) {

    static final String ADVICE = "pass --format mysql for a file from mysql --batch or INTO OUTFILE, --format postgres"
            + " for one from COPY, or --format csv for one from a spreadsheet";

    private static final Pattern ESCAPE = Pattern.compile("\\\\[\\\\0bfnrtv\t\n]");
    private static final Pattern ESCAPED_SEPARATOR = Pattern.compile("\\\\[,;|\t\n]");
    /** CSV would take these quotes off. The field holds nothing that shows them to be CSV's. */
    private static final Pattern QUOTED_FIELD = Pattern.compile("(?m)(?:^|\t)(\"[^\"\t\r\n]*+\")[\t\r\n]");

    private static final Pattern OUTFILE_ESCAPE = Pattern.compile("\\\\[\\\\0\"\n]");

    /** Checks a record, in all of its columns: a quote that opens in any of them takes in the rows up to the next. */
    void checkFields(long line, List<String> fields) {
        if (header.separator() == '\t'
                && fields.stream().anyMatch(each -> each.contains("\t") && each.contains("\n"))) {
            throw ambiguous(line, "quotes around what may be several rows");
        }
    }

    /** @param raw the text that the rows were read from */
    void checkBatch(List<Row> rows, CharSequence raw) {
        boolean tabs = header.separator() == '\t';
        boolean escapesSeparators = ESCAPED_SEPARATOR.matcher(raw).find();
        Matcher quoted = QUOTED_FIELD.matcher(raw);
        String quotedField = kind.hasText() && tabs && !header.isEnclosed() && quoted.find() ? quoted.group(1) : null;
        for (Row row : rows) {
            if (row.flaw() != null && escapesSeparators) {
                throw ambiguous(row.line(), "the wrong number of fields, near a backslash that may be an escape");
            }
            for (String text : kind.textsOf(row)) {
                if (text.equals("\\N") || (tabs && text.equals("NULL"))) {
                    throw ambiguous(row.line(), text + ", which may be a text or SQL's null");
                }
                if ((tabs && ESCAPE.matcher(text).find())
                        || (header.isEnclosed() && OUTFILE_ESCAPE.matcher(text).find())) {
                    throw ambiguous(row.line(), "a backslash that may be text or an escape");
                }
            }
        }
        if (quotedField != null) {
            throw new PlatformException("the quotes in %.60s may or may not be part of the text: %s"
                    .formatted(quotedField.replaceAll("\\p{Cc}", " "), ADVICE));
        }
    }

    private static PlatformException ambiguous(long line, String what) {
        return new PlatformException("line " + line + " has " + what + ": " + ADVICE);
    }
}

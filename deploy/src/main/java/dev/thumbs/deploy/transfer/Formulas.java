package dev.thumbs.deploy.transfer;

import java.util.regex.Pattern;

/** Keeps text from running as a spreadsheet formula, by an apostrophe that an import takes off again. */
final class Formulas {

    /** A spreadsheet set to another separator ignores the quotes, and starts cells inside the text too. */
    private static final String CELL_START = "(?<![^;\\t\\r\\n])";

    private static final String FORMULA = "(?='*+[\" ]*+[-+=@\uFF0D\uFF0B\uFF1D\uFF20])";
    private static final Pattern UNGUARDED = Pattern.compile(CELL_START + FORMULA);
    private static final Pattern GUARD = Pattern.compile(CELL_START + "'" + FORMULA);

    private Formulas() {}

    static String guard(String text) {
        return UNGUARDED.matcher(text).replaceAll("'");
    }

    static String unguard(String text) {
        return GUARD.matcher(text).replaceAll("");
    }
}

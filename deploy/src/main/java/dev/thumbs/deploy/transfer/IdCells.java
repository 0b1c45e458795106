package dev.thumbs.deploy.transfer;

import dev.thumbs.common.model.Ids;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ids as spreadsheets write them. A spreadsheet's numbers keep 15 digits, which is too few for many ids. */
final class IdCells {

    private static final int EXACT_DIGITS = 15;
    /** Two ways to mark a cell as text, and a number short enough to be exact with an empty fraction. */
    private static final Pattern DRESSED = Pattern.compile("'(\\d+)|=\"(\\d+)\"|(\\d{1,15})[.,]00?");

    private static final Pattern SCIENTIFIC = Pattern.compile("\\d([.,]\\d+)?[eE]\\+?\\d+|\\d{16,}[.,]0+");
    /** So many zeros past the 15th digit are no coincidence. */
    private static final int TELLING_ZEROS = 12;

    private IdCells() {}

    static String read(String column, String cell) {
        if (isId(cell)) {
            return cell;
        }
        Matcher dressed = DRESSED.matcher(cell);
        String digits = dressed.matches() ? dressed.replaceFirst("$1$2$3") : "";
        if (isId(digits)) {
            return digits;
        }
        throw new BadRow(
                column,
                cell,
                SCIENTIFIC.matcher(cell).matches()
                        ? "was rounded by a spreadsheet: take the ids from their source again, as text"
                        : "is not an id: plain digits with no leading zero, from 1 to " + Long.MAX_VALUE);
    }

    /** Whether a column was rounded and then written out in full, as 1234567890123450000. No one id can show that. */
    static boolean lookRounded(Collection<String> cells) {
        List<String> tails = cells.stream()
                .filter(cell -> cell.length() > EXACT_DIGITS && isId(cell))
                .distinct()
                .map(id -> id.substring(EXACT_DIGITS))
                .toList();
        return String.join("", tails).matches("0{" + TELLING_ZEROS + ",}");
    }

    private static boolean isId(String text) {
        return Ids.parseOrZero(text, 0, text.length()) != 0;
    }
}

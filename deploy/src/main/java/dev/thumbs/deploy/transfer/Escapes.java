package dev.thumbs.deploy.transfer;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;

/**
 * Rewrites the few things in a database's file that Commons CSV's formats would misread. They end a row at a carriage
 * return, which MySQL leaves bare; they don't know {@code \0} and {@code \v}; and they take the text {@code \\N} for
 * the null {@code \N}.
 */
final class Escapes extends Reader {

    private static final int NONE = -1;
    private static final char VERTICAL_TAB = 0x0B;

    private final PushbackReader in;
    /** The second character of an escape that is being passed on. */
    private int held = NONE;

    private boolean sawNull;

    Escapes(Reader text) {
        in = new PushbackReader(text);
    }

    /** Whether the file has written a null as {@code \N}. It was read as an empty field. */
    boolean sawNull() {
        return sawNull;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        for (int count = 0; count < length; count++) {
            int next = next();
            if (next < 0) {
                return count == 0 ? -1 : count;
            }
            buffer[offset + count] = (char) next;
        }
        return length;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private int next() throws IOException {
        while (held == NONE) {
            int first = in.read();
            if (first != '\\' && first != '\r') {
                return first;
            }
            int second = in.read();
            if (first == '\r') {
                return afterCarriageReturn(second);
            } else if (second == '0' || second == 'v') {
                return second == '0' ? 0 : VERTICAL_TAB;
            } else if (second != 'N') {
                held = second;
                return first;
            }
            sawNull = true;
        }
        int second = held;
        held = NONE;
        return second;
    }

    private int afterCarriageReturn(int following) throws IOException {
        if (following == '\n' || following < 0) {
            return '\n'; // A line ending of Windows.
        }
        in.unread(following);
        held = 'r';
        return '\\';
    }
}

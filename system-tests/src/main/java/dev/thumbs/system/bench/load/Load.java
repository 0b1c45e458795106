package dev.thumbs.system.bench.load;

import java.util.List;

/**
 * What to send, how hard and for how long.
 *
 * @param steps raw HTTP requests, sent in a cycle. {@code <who>} stands for a user's credential, {@code <blog>} for the
 *     blog of the sequence's next pair, and {@code <page>} for {@code pageSize} blog ids
 * @param rate requests offered each second; 0 to send each connection's next request as soon as it is answered
 */
public record Load(List<String> steps, int pageSize, int connections, double seconds, double rate) {

    public static Load closed(List<String> steps, int connections, double seconds) {
        return new Load(steps, 0, connections, seconds, 0);
    }

    public static Load open(List<String> steps, int connections, double seconds, double rate) {
        return new Load(steps, 0, connections, seconds, rate);
    }

    public Load withPagesOf(int blogs) {
        return new Load(steps, blogs, connections, seconds, rate);
    }

    public static String request(String method, String path) {
        return head(method, path) + "\r\n";
    }

    /** The request line and common headers, without the blank line that ends them. */
    public static String head(String method, String path) {
        return method + " " + path + " HTTP/1.1\r\nHost: localhost\r\n<who>\r\n";
    }
}

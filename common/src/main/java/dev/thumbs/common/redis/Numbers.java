package dev.thumbs.common.redis;

import java.util.List;

/** Reads a script's reply of one string of comma-separated integers, which is far cheaper to pass than a table. */
public final class Numbers {

    private final String text;
    private int position;

    public Numbers(List<Object> reply) {
        this.text = (String) reply.get(0);
    }

    public long next() {
        int end = text.indexOf(',', position);
        if (end < 0) {
            end = text.length();
        }
        long number = Long.parseLong(text, position, end, 10);
        position = end + 1;
        return number;
    }
}

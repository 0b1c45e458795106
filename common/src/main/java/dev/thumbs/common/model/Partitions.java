package dev.thumbs.common.model;

/** The fixed number of partitions that users are spread over. */
public record Partitions(int count) {

    public static final int DEFAULT = 16;
    public static final int MAX = 256;

    public Partitions {
        if (count < 1 || count > MAX) {
            throw new IllegalArgumentException("thumbs.partitions must be from 1 to " + MAX + ", not " + count);
        }
    }

    /** Mixes first, as time-ordered ids have skewed low bits. Stored data depends on this function. */
    public int of(long id) {
        long mixed = (id ^ (id >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return Math.floorMod(mixed ^ (mixed >>> 31), count);
    }
}

package dev.thumbs.system.bench.load;

/**
 * Numbered users and blogs. Their ids have 19 digits and empty low bits, like Snowflake ids.
 *
 * @param users how many users take turns
 * @param blogs how many blogs one run spreads over
 */
public record Population(int users, int blogs) {

    public static final long FIRST_USER = 1_800_000_000_000_000_000L;
    public static final long FIRST_BLOG = 1_900_000_000_000_000_000L;
    public static final long ID_STEP = 1L << 22;

    public static long userId(long number) {
        return FIRST_USER + number * ID_STEP;
    }

    public static long blogId(long number) {
        return FIRST_BLOG + number * ID_STEP;
    }
}

package dev.thumbs.thumb.state;

/** Reads the number that the scripts give for a pair's live state; see {@code lua/live.lua}. */
public final class LiveState {

    /** Neither a bucket nor the user's record has the pair. */
    public static final long UNKNOWN = -1;
    /** Not thumbed, and no count has ever said otherwise. */
    public static final long NEVER = 0;

    private static final long UNSYNCED_THUMB = -3;

    private LiveState() {}

    public static boolean thumbed(long state) {
        return state < 0 ? state == UNSYNCED_THUMB : (state & 1) == 1;
    }

    /** Whether a count of this version, read before the state, includes exactly this state of the user. */
    public static boolean isCountedIn(long state, long countVersion) {
        return state >= 0 && state >> 1 <= countVersion;
    }
}

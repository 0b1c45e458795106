package dev.thumbs.common.api;

import java.util.List;

/** What a user may no longer do. */
public enum Restriction {
    NONE,
    /** May not write. */
    BLOCKED,
    /** Is gone for good. */
    ERASED;

    /** blog-service: GET {@code ?after=version}, get an {@link Update}. */
    public static final String PATH = "/internal/restrictions";

    /** One user's restriction now. */
    public record Change(long userId, Restriction state) {}

    /** The changes up to a version, and whether later ones follow. */
    public record Update(long version, boolean more, List<Change> users) {}
}

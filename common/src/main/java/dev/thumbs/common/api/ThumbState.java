package dev.thumbs.common.api;

/**
 * A state that the platform sets for a user, as an import does.
 *
 * @param at epoch milliseconds, or 0 for now. A time in the future counts as now
 */
public record ThumbState(long userId, long blogId, boolean thumbed, long at) {}

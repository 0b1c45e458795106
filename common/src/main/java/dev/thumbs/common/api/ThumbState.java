package dev.thumbs.common.api;

/**
 * A state that the platform sets for a user, as a purge or an import does.
 *
 * @param at epoch milliseconds, or 0 for now
 */
public record ThumbState(long userId, long blogId, boolean thumbed, long at) {}

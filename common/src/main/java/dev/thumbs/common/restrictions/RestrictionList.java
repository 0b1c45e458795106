package dev.thumbs.common.restrictions;

import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.api.Restriction.EndedToken;
import dev.thumbs.common.api.Restriction.Position;
import dev.thumbs.common.api.Restriction.Update;
import dev.thumbs.common.api.Restriction.User;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The restrictions that a series of updates adds up to. Looking one up takes no lock. */
public final class RestrictionList {

    private final Map<Long, User> users = new ConcurrentHashMap<>();
    private final Map<Long, EndedToken> endedTokens = new ConcurrentHashMap<>();
    private volatile Position position = Position.START;
    private long expiredBefore;

    public Restriction stateOf(long userId) {
        User user = users.get(userId);
        return user == null ? Restriction.NONE : user.state();
    }

    /** Whether a token was signed out, or is older than its user's password. */
    public boolean hasEnded(long userId, long generation, long fingerprint) {
        User user = users.get(userId);
        return (user != null && generation < user.tokenGeneration()) || endedTokens.containsKey(fingerprint);
    }

    /** The whole list, as one update that another reader can start from. */
    public synchronized Update asUpdate() {
        return new Update(
                position, true, false, expiredBefore, List.copyOf(users.values()), List.copyOf(endedTokens.values()));
    }

    Position position() {
        return position;
    }

    Map<String, Integer> sizes() {
        return Map.of("users", users.size(), "endedTokens", endedTokens.size());
    }

    synchronized void apply(Update update) {
        for (User user : update.users()) {
            if (user.state() == Restriction.NONE && user.tokenGeneration() == 0) {
                users.remove(user.userId());
            } else {
                users.put(user.userId(), user);
            }
        }
        update.endedTokens().forEach(token -> endedTokens.put(token.fingerprint(), token));
        if (update.expiredBefore() > expiredBefore) {
            expiredBefore = update.expiredBefore();
            endedTokens.values().removeIf(token -> token.expiresAt() < update.expiredBefore());
        }
        position = update.position();
    }
}

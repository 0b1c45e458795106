package dev.thumbs.gateway.auth;

import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.restrictions.RestrictionApi;
import dev.thumbs.common.restrictions.RestrictionConfiguration;
import dev.thumbs.common.restrictions.RestrictionFollower;
import dev.thumbs.common.restrictions.RestrictionList;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** What blocked and erased users may still do. */
@Component
@Import(RestrictionConfiguration.class)
public final class Restrictions {

    /** A blocked user may take back what they did, and look after their account. */
    private static final Pattern ALWAYS_ALLOWED = Pattern.compile(
            "DELETE /api/(blogs/[^/]+/thumb|drops/[^/]+/claims/me|users/me|sessions)|PUT /api/users/me/password");

    /** Not for a blocked admin, who could remove anyone's by these routes. */
    private static final Pattern AUTHORS_REMOVAL = Pattern.compile("DELETE /api/(blogs|drops)/[^/]+");

    private static final Problem ERASED = new Problem(401, "user_erased", "This account has been erased.");
    private static final Problem NO_LIST = Problem.unavailable(
            "service_unavailable", "The list of blocked users is out of reach. Nothing was done; try again.");

    private final RestrictionFollower follower;
    private final RestrictionApi api;

    Restrictions(RestrictionFollower follower, RestrictionApi api) {
        this.follower = follower;
        this.api = api;
    }

    /** Throws 401 for an erased user, 403 for a blocked user's write, and 503 for any user while there is no list. */
    public void check(Caller caller, HttpMethod method, String path) {
        boolean read = method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
        RestrictionList list = follower.list();
        // An admin must be able to look at a platform that is half up.
        if (list == null && !caller.isAnonymous() && !(caller.admin() && read)) {
            throw NO_LIST;
        }
        Restriction state = list == null ? Restriction.NONE : list.stateOf(caller.userId());
        if (state == Restriction.ERASED) {
            throw ERASED;
        }
        if (state == Restriction.BLOCKED && !read && !isAllowedWhileBlocked(caller, method + " " + path)) {
            throw Problem.BLOCKED;
        }
    }

    /** Catches up with blog-service now, and has thumb-service's copy do so too. It never fails. */
    public Mono<Void> refresh() {
        return follower.refresh().and(Mono.defer(api::refreshCopy).onErrorComplete());
    }

    private static boolean isAllowedWhileBlocked(Caller caller, String request) {
        return ALWAYS_ALLOWED.matcher(request).matches()
                || (!caller.admin() && AUTHORS_REMOVAL.matcher(request).matches());
    }
}

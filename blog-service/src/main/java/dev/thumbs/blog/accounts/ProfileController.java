package dev.thumbs.blog.accounts;

import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.blog.web.TextId;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What anyone may know of a user. */
@RestController
final class ProfileController {

    record Profile(@TextId long id, @Nullable String username, long thumbsReceived) {}

    private final AccountMapper mapper;
    private final Restrictions restrictions;
    private final SharedAnswers answers;

    ProfileController(AccountMapper mapper, Restrictions restrictions, SharedAnswers answers) {
        this.mapper = mapper;
        this.restrictions = restrictions;
        this.answers = answers;
    }

    @GetMapping("/api/users/{id}")
    ResponseEntity<byte[]> profile(@PathVariable String id) {
        long userId = Ids.parse("id", id);
        return answers.get(() -> find(userId).orElseThrow(() -> unknown(userId)), "user", userId);
    }

    @GetMapping("/api/users/me")
    ResponseEntity<Profile> me(Caller caller) {
        long userId = caller.requireUser();
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                .body(find(userId).orElse(new Profile(userId, null, 0)));
    }

    /** A user is known by an account, a blog or a thumb. */
    private Optional<Profile> find(long userId) {
        Account account = mapper.find(userId).orElse(null);
        Long received = mapper.thumbsReceived(userId);
        boolean known = account != null || received != null || mapper.hasThumbs(userId);
        if (!known || restrictions.of(userId) == Restriction.ERASED) {
            return Optional.empty();
        }
        return Optional.of(
                new Profile(userId, account == null ? null : account.username(), received == null ? 0 : received));
    }

    private static Problem unknown(long userId) {
        return new Problem(404, "user_not_found", "There is no user " + userId + ".");
    }
}

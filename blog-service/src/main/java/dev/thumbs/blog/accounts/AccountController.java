package dev.thumbs.blog.accounts;

import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.blog.web.TextId;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class AccountController {

    record Session(@TextId long userId, String token) {}

    private final Accounts accounts;
    private final Tokens tokens;
    private final SiteSettings site;

    AccountController(Accounts accounts, Tokens tokens, SiteSettings site) {
        this.accounts = accounts;
        this.tokens = tokens;
        this.site = site;
    }

    @PostMapping("/api/users")
    ResponseEntity<Session> signUp(@RequestBody Credentials credentials) {
        site.requireAccounts();
        return session(HttpStatus.CREATED, accounts.signUp(credentials));
    }

    @PostMapping("/api/sessions")
    ResponseEntity<Session> signIn(@RequestBody Credentials credentials) {
        site.requireAccounts();
        return session(HttpStatus.OK, accounts.signIn(credentials));
    }

    private ResponseEntity<Session> session(HttpStatus status, long userId) {
        return ResponseEntity.status(status)
                .cacheControl(CacheControl.noStore())
                .body(new Session(userId, tokens.issue(userId)));
    }
}

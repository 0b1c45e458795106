package dev.thumbs.blog.accounts;

import dev.thumbs.blog.idempotency.IdempotencyKeys;
import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.blog.web.TextId;
import dev.thumbs.common.model.BearerToken;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class AccountController {

    record Credentials(String username, String password) {
        Credentials {
            if (username == null || password == null) {
                throw Problem.badRequest("credentials_required", "username and password are required.");
            }
        }

        @Override
        public String toString() {
            return "Credentials[hidden]";
        }
    }

    record PasswordChange(String password, String newPassword) {
        PasswordChange {
            if (password == null || newPassword == null) {
                throw Problem.badRequest("credentials_required", "password and newPassword are required.");
            }
        }

        @Override
        public String toString() {
            return "PasswordChange[hidden]";
        }
    }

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
    ResponseEntity<Session> signUp(
            @RequestBody Credentials given,
            @RequestHeader(name = IdempotencyKeys.HEADER, required = false) @Nullable String key) {
        site.requireAccounts();
        return session(
                HttpStatus.CREATED,
                accounts.signUp(new Username(given.username()), new Password(given.password()), key));
    }

    @PostMapping("/api/sessions")
    ResponseEntity<Session> signIn(@RequestBody Credentials given) {
        site.requireAccounts();
        return session(HttpStatus.OK, accounts.signIn(new Username(given.username()), new Password(given.password())));
    }

    /** Ends the token that the gateway checked, which is the first if the header is repeated. Any issuer's will do. */
    @DeleteMapping("/api/sessions")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void signOut(Caller caller, @RequestHeader HttpHeaders headers) {
        long userId = caller.requireUser();
        accounts.signOut(userId, BearerToken.of(Objects.toString(headers.getFirst(HttpHeaders.AUTHORIZATION), "")));
    }

    @PutMapping("/api/users/me/password")
    ResponseEntity<Session> changePassword(Caller caller, @RequestBody PasswordChange given) {
        site.requireAccounts();
        return session(
                HttpStatus.OK,
                accounts.changePassword(
                        caller.requireUser(), new Password(given.password()), new Password(given.newPassword())));
    }

    private ResponseEntity<Session> session(HttpStatus status, Account account) {
        return ResponseEntity.status(status)
                .cacheControl(CacheControl.noStore())
                .body(new Session(account.id(), tokens.issue(account)));
    }
}

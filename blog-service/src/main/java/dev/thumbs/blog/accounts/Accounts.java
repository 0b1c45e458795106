package dev.thumbs.blog.accounts;

import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.idempotency.IdempotencyKeys;
import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.BearerToken;
import dev.thumbs.common.model.Problem;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The built-in accounts. A user who comes from a site's own login has none. */
@Service
public final class Accounts {

    /** Nothing of an erased account is kept, so it can't be told from a name that never had one. */
    private static final Problem WRONG_CREDENTIALS = new Problem(
            401, "wrong_credentials", "No account has that username and password. An erased account can't sign in.");

    private static final Problem WRONG_PASSWORD = new Problem(403, "wrong_password", "That is not your password.");

    private final AccountMapper mapper;
    private final NewIds ids;
    private final Restrictions restrictions;
    private final IdempotencyKeys idempotencyKeys;
    private final Transactions transactions;

    Accounts(
            AccountMapper mapper,
            NewIds ids,
            Restrictions restrictions,
            IdempotencyKeys idempotencyKeys,
            Transactions transactions) {
        this.mapper = mapper;
        this.ids = ids;
        this.restrictions = restrictions;
        this.idempotencyKeys = idempotencyKeys;
        this.transactions = transactions;
    }

    /** The usernames of those users that have an account. */
    public Map<Long, String> usernames(Collection<Long> userIds) {
        return userIds.isEmpty()
                ? Map.of()
                : mapper.names(userIds).stream()
                        .collect(Collectors.toMap(AccountMapper.Named::id, AccountMapper.Named::username));
    }

    public void erase(long userId) {
        mapper.delete(userId);
    }

    /** A stored key would outlive an erasure, so it holds the id alone, and a repeat must match the account itself. */
    Account signUp(Username name, Password password, @Nullable String idempotencyKey) {
        name.requireValid();
        String hash = password.hash("password");
        long id = idempotencyKeys.once(0, idempotencyKey, "sign-up", Long.class, () -> create(name, hash));
        return mapper.find(id)
                .filter(account -> account.username().equals(name.text()))
                .filter(account -> account.passwordHash().equals(hash) || password.opens(account))
                .orElseThrow(() -> new Problem(
                        422, "idempotency_key_reused", "This Idempotency-Key was already used for another sign-up."));
    }

    /** Usernames are public, so an unknown one may be refused sooner than a wrong password. */
    Account signIn(Username name, Password password) {
        return Optional.of(name)
                .filter(Username::isWellFormed)
                .flatMap(this::named)
                .filter(password::opens)
                .orElseThrow(() -> WRONG_CREDENTIALS);
    }

    /** Past the limit of ended tokens that are kept for one user, an account is signed out everywhere instead. */
    void signOut(long userId, BearerToken token) {
        Restriction.EndedToken ended = new Restriction.EndedToken(token.fingerprint(), Tokens.expiryOf(token));
        transactions.run(() -> {
            if (restrictions.endToken(userId, ended)) {
                return;
            }
            // A site's own tokens may lack iat, and would then be refused for ever.
            if (mapper.find(userId).isEmpty()) {
                throw new Problem(429, "too_many_sign_outs", "Too many of this user's tokens are signed out already.");
            }
            restrictions.endAllTokens(userId);
        });
    }

    Account changePassword(long userId, Password password, Password newPassword) {
        Account account = mapper.find(userId)
                .orElseThrow(() -> new Problem(403, "no_account", "This user has no password here."));
        String newHash = newPassword.hash("newPassword");
        if (!password.opens(account)) {
            throw WRONG_PASSWORD;
        }
        return transactions.call(() -> {
            restrictions.endAllTokens(userId);
            if (!mapper.replacePassword(userId, account.passwordHash(), newHash)) {
                throw WRONG_PASSWORD; // Another change came first.
            }
            return mapper.find(userId).orElseThrow();
        });
    }

    private long create(Username name, String passwordHash) {
        // This locks the ids' counter until the commit, so no other sign-up comes between the check and the insert.
        long id = ids.next();
        if (named(name).isPresent()) {
            throw new Problem(409, "username_taken", "That username, or one that looks like it, is taken.");
        }
        mapper.insert(id, name.text(), name.key(), name.skeleton(), name.typedSkeleton(), passwordHash);
        return id;
    }

    private Optional<Account> named(Username name) {
        return mapper.withKey(name.key()).or(() -> mapper.lookingLike(name.skeleton(), name.typedSkeleton()));
    }
}

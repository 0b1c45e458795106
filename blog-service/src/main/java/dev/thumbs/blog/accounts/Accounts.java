package dev.thumbs.blog.accounts;

import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.model.Problem;
import java.util.Objects;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Service;

/** The built-in accounts. A user who comes from a site's own login has none. */
@Service
public final class Accounts {

    private final PasswordEncoder passwords = new BCryptPasswordEncoder();
    private final AccountMapper mapper;
    private final NewIds ids;
    private final Transactions transactions;

    Accounts(AccountMapper mapper, NewIds ids, Transactions transactions) {
        this.mapper = mapper;
        this.ids = ids;
        this.transactions = transactions;
    }

    long signUp(Credentials credentials) {
        credentials.requireValid();
        String hash = Objects.requireNonNull(passwords.encode(credentials.password()));
        try {
            return transactions.call(() -> {
                long id = ids.next();
                mapper.insert(new Account(id, credentials.username(), credentials.usernameKey(), hash));
                return id;
            });
        } catch (DuplicateKeyException e) {
            throw new Problem(409, "username_taken", "That username is taken.");
        }
    }

    /** Usernames are public, so an unknown one may be refused sooner than a wrong password. */
    long signIn(Credentials credentials) {
        return Optional.of(credentials)
                .filter(given -> given.hasValidUsername() && given.hasValidPassword())
                .flatMap(given -> mapper.named(given.usernameKey()))
                .filter(account -> passwords.matches(credentials.password(), account.passwordHash()))
                .orElseThrow(() -> new Problem(401, "wrong_credentials", "The username or password is wrong."))
                .id();
    }

    public void erase(long userId) {
        mapper.deleteById(userId);
    }
}

package dev.thumbs.deploy.platform;

import dev.thumbs.common.api.Restriction;
import dev.thumbs.deploy.api.Api;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What a restore must not undo: blocks, unblocks and erasures, new passwords, and sign-outs. */
record Revocations(List<User> users, List<Password> passwords, List<SignOut> signOuts) {

    record User(long id, Restriction state) {}

    /** Tokens of an earlier generation are refused. */
    record Password(long userId, String hash, long tokenGeneration) {}

    record SignOut(long fingerprint, long userId, long expiresAt) {}

    /** The database may be new and empty, or not yet migrated to the present tables. */
    static Revocations read(Sql sql) throws SQLException {
        List<String> tables = sql.tables(MySqlServer.DATABASE);
        List<User> users = tables.contains("restriction") ? users(sql) : List.of();
        if (!tables.contains("ended_token")) {
            return new Revocations(users, List.of(), List.of());
        }
        return new Revocations(
                users,
                sql.list("""
                        SELECT a.id, a.password_hash, r.token_generation
                        FROM thumbs.restriction r JOIN thumbs.account a ON a.id = r.user_id
                        WHERE r.token_generation > 0""", row -> new Password(row.getLong(1), row.getString(2), row.getLong(3))),
                sql.list(
                        "SELECT fingerprint, user_id, expires_at FROM thumbs.ended_token",
                        row -> new SignOut(row.getLong(1), row.getLong(2), row.getLong(3))));
    }

    private static List<User> users(Sql sql) throws SQLException {
        return sql.list(
                "SELECT user_id, state FROM thumbs.restriction ORDER BY version",
                row -> new User(row.getLong(1), Restriction.valueOf(row.getString(2))));
    }

    /** Applies them to a restored and migrated database that no gateway is reading, and says what that changed. */
    String apply(Sql sql, Api blogService) throws SQLException {
        int newPasswords = applyPasswordsAndSignOuts(sql);
        Map<Long, Restriction> restored = users(sql).stream().collect(Collectors.toMap(User::id, User::state));
        List<User> changed = users.stream()
                .filter(user -> {
                    Restriction inBackup = restored.getOrDefault(user.id(), Restriction.NONE);
                    return inBackup != user.state() && inBackup != Restriction.ERASED;
                })
                .toList();
        // Through blog-service, which alone knows all that an erasure removes.
        for (User user : changed) {
            String path = "/api/admin/users/" + user.id();
            switch (user.state()) {
                case BLOCKED -> blogService.put(path + "/block", null);
                case NONE -> blogService.delete(path + "/block");
                case ERASED -> blogService.delete(path);
            }
        }
        return "%d erasures, %d blocks, %d unblocks, %d password changes and %d sign-outs"
                .formatted(
                        count(changed, Restriction.ERASED),
                        count(changed, Restriction.BLOCKED),
                        count(changed, Restriction.NONE),
                        newPasswords,
                        signOuts.size());
    }

    /** These have no admin route, which would have to take a password's hash. Returns how many passwords changed. */
    private int applyPasswordsAndSignOuts(Sql sql) throws SQLException {
        sql.run("START TRANSACTION");
        long version = sql.number("SELECT number FROM thumbs.counter WHERE name = 'RESTRICTIONS' FOR UPDATE");
        int changed = 0;
        for (Password password : passwords) {
            long restored = sql.number(
                    "SELECT MAX(token_generation) FROM thumbs.restriction WHERE user_id = ?", password.userId());
            if (restored < password.tokenGeneration()) {
                sql.run("UPDATE thumbs.account SET password_hash = ? WHERE id = ?", password.hash(), password.userId());
                sql.run("""
                        INSERT INTO thumbs.restriction (user_id, state, token_generation, version) VALUES (?, 'NONE', ?, ?)
                        ON DUPLICATE KEY UPDATE token_generation = VALUES(token_generation), version = VALUES(version)""", password.userId(), password.tokenGeneration(), ++version);
                changed++;
            }
        }
        for (SignOut signOut : signOuts) {
            sql.run(
                    "REPLACE INTO thumbs.ended_token (fingerprint, user_id, expires_at, version) VALUES (?, ?, ?, ?)",
                    signOut.fingerprint(),
                    signOut.userId(),
                    signOut.expiresAt(),
                    ++version);
        }
        sql.run("UPDATE thumbs.counter SET number = ? WHERE name = 'RESTRICTIONS'", version);
        sql.run("COMMIT");
        return changed;
    }

    private static long count(List<User> users, Restriction state) {
        return users.stream().filter(user -> user.state() == state).count();
    }
}

package dev.thumbs.blog.restrictions;

import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.api.Restriction;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The gateways and thumb-services poll this to learn of blocks, erasures and ended tokens. */
@RestController
final class RestrictionController {

    private static final int PAGE = 2000;

    private final RestrictionMapper mapper;
    private final ExpiredTokens expiredTokens;
    private final Transactions transactions;

    RestrictionController(RestrictionMapper mapper, ExpiredTokens expiredTokens, Transactions transactions) {
        this.mapper = mapper;
        this.expiredTokens = expiredTokens;
        this.transactions = transactions;
    }

    /** The transaction keeps the statements on one connection, so that no failover comes between them. */
    @GetMapping(Restriction.PATH)
    Restriction.Update changes(@RequestParam long after, @RequestParam(defaultValue = "0") long mark) {
        return transactions.call(() -> mapper.hasMark(mark) ? page(after, false) : page(0, true));
    }

    private Restriction.Update page(long after, boolean restart) {
        List<RestrictionMapper.Change> changes = mapper.after(after, PAGE);
        List<Restriction.User> users = new ArrayList<>();
        List<Restriction.EndedToken> endedTokens = new ArrayList<>();
        long version = after;
        for (RestrictionMapper.Change change : changes) {
            Restriction state = change.state();
            if (state == null) {
                endedTokens.add(new Restriction.EndedToken(change.fingerprint(), change.expiresAt()));
            } else {
                users.add(new Restriction.User(change.userId(), state, change.tokenGeneration()));
            }
            version = change.version();
        }
        // The mark is read last, so a MySQL that has it also has every change on this page.
        Restriction.Position position = new Restriction.Position(version, mapper.newestMark());
        return new Restriction.Update(
                position, restart, changes.size() == PAGE, expiredTokens.before(), users, endedTokens);
    }
}

package dev.thumbs.blog.accounts;

import dev.thumbs.blog.db.Transactions;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/**
 * Gives skeletons to the accounts that lack them, before the port opens. A start that is cut short loses one batch at
 * most. It runs at every start, as an older instance may have made accounts during a rolling upgrade.
 */
@Component
@DependsOnDatabaseInitialization
final class SkeletonBackfill implements InitializingBean {

    private static final Logger LOG = LoggerFactory.getLogger(SkeletonBackfill.class);
    private static final int BATCH = 500;

    private final AccountMapper mapper;
    private final Transactions transactions;

    SkeletonBackfill(AccountMapper mapper, Transactions transactions) {
        this.mapper = mapper;
        this.transactions = transactions;
    }

    @Override
    public void afterPropertiesSet() {
        List<AccountMapper.Named> batch = mapper.withoutSkeletons(BATCH);
        if (!batch.isEmpty()) {
            LOG.info("Indexing stored usernames by what they look like");
        }
        while (!batch.isEmpty()) {
            fill(batch);
            batch = mapper.withoutSkeletons(BATCH);
        }
    }

    private void fill(List<AccountMapper.Named> batch) {
        transactions.run(() -> batch.forEach(account -> {
            Username name = new Username(account.username());
            mapper.setSkeletons(account.id(), name.skeleton(), name.typedSkeleton());
        }));
    }
}

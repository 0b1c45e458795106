package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.PacedClock;
import dev.thumbs.blog.db.Transactions;
import java.time.Duration;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/**
 * Works a blog's {@link Heat} out afresh from its rows. A thumb from a clock that was ahead moves the blog's heat to a
 * day that has not come, which wipes out the weight of all its real thumbs. That is put right here within seconds.
 */
@Service
public final class Heats {
    private static final Logger LOG = LoggerFactory.getLogger(Heats.class);
    private static final int BATCH = 100;

    /** Clocks that work differ by less than this. */
    private static final Duration TOLERANCE = Duration.ofMinutes(1);

    @Mapper
    interface HeatsMapper {
        @Select("SELECT blog_id FROM blog_count WHERE active_day > #{day} LIMIT #{limit}")
        List<Long> activeAfter(long day, int limit);

        @Select("SELECT blog_id FROM blog_count WHERE blog_id = #{blogId} FOR UPDATE")
        List<Long> lock(long blogId);

        @Select("SELECT " + Heat.OF_ROWS + " FROM blog_count c WHERE blog_id = #{blogId} AND NOT deleted")
        List<Long> ofRows(long blogId, long day);

        @Update("UPDATE blog_count SET heat = #{heat}, active_day = #{day} WHERE blog_id = #{blogId}")
        void set(long blogId, long heat, long day);
    }

    private final HeatsMapper mapper;
    private final Transactions transactions;
    private final PacedClock clock;

    Heats(HeatsMapper mapper, Transactions transactions, PacedClock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** A stored time that is later than this came from a wrong clock. */
    public long latestTime() {
        return clock.latest() + TOLERANCE.toMillis();
    }

    /** Under the row lock that the sync takes, so no thumb is missed or weighed twice. */
    public void recompute(long blogId) {
        transactions.run(() -> {
            mapper.lock(blogId);
            long day = Heat.dayOf(latestTime());
            mapper.set(blogId, mapper.ofRows(blogId, day).stream().findAny().orElse(0L), day);
        });
    }

    @Scheduled(fixedDelay = 2000)
    void bringBackFromTheFuture() {
        try {
            List<Long> blogIds = mapper.activeAfter(Heat.dayOf(latestTime()), BATCH);
            blogIds.forEach(this::recompute);
            if (!blogIds.isEmpty()) {
                LOG.warn("{} blogs had thumbs from a clock that was ahead. Run reconcile repair", blogIds.size());
            }
        } catch (RuntimeException away) {
            LOG.debug("Heat from the future was not looked for", away);
        }
    }
}

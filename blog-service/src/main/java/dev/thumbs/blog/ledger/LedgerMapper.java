package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.JsonRows;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;

/** Thumb rows and counts in bulk. String parameters are {@link JsonRows}; each result row is an array of numbers. */
@Mapper
interface LedgerMapper {

    /** For each pair that has a row or an erased user: its position, the row's time or -1, and 1 if erased. */
    List<long[]> priorStates(String pairs);

    /** Rows for {@link Tally}. */
    List<long[]> lockCounts(String blogIds);

    void insertThumbs(String rows);

    void deleteThumbs(String pairs);

    void updateCounts(String rows);

    /** For each pair whose blog ever existed: its position, the count, the version, and 1 if it has a row. */
    List<long[]> countsAndRows(String pairs);

    List<Long> usersWithThumbs(String userIds);

    /** User and blog, in no certain order. */
    List<long[]> highestBlogIds(List<Long> userIds, int limit);

    List<Long> likers(long blogId, int limit);
}

package dev.thumbs.blog.feed;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The rows behind the change feed. Each partition numbers its changes from 0, without gaps. */
@Mapper
public interface Outbox {

    /**
     * Consecutive changes of one partition.
     *
     * @param mark random, so it tells this run from one that took its place after MySQL went back
     * @param previousMark the mark of the run before it
     */
    record Run(int partition, long firstChange, int mark, int previousMark, byte[] changes) {
        public static Run of(int partition, long firstChange, int previousMark, Changes changes) {
            int mark = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
            return new Run(partition, firstChange, mark, previousMark, changes.bytes());
        }
    }

    /** A place in a partition: the number of the next change, and the mark of the run with the change before that. */
    record Place(long next, long mark) {}

    /** A run's key. */
    record Key(int partition, long firstChange) {}

    @Insert("""
            <script>
            INSERT INTO outbox (partition_no, first_change, mark, previous_mark, written_at, changes) VALUES
            <foreach collection="runs" item="run" separator=",">
              (#{run.partition}, #{run.firstChange}, #{run.mark}, #{run.previousMark}, #{now}, #{run.changes})
            </foreach>
            </script>""")
    void append(List<Run> runs, long now);

    /** The place after each partition's newest change. */
    @Select("SELECT changes AS next, mark FROM sync_fence ORDER BY partition_no")
    List<Place> ends();

    /** The place before each partition's oldest change that is still kept. */
    @Select("""
            SELECT COALESCE(o.first_change, f.changes) AS next, COALESCE(o.previous_mark, f.mark) AS mark
            FROM sync_fence f
            LEFT JOIN (SELECT partition_no, MIN(first_change) AS oldest FROM outbox GROUP BY partition_no) m
              ON m.partition_no = f.partition_no
            LEFT JOIN outbox o ON o.partition_no = m.partition_no AND o.first_change = m.oldest
            ORDER BY f.partition_no""")
    List<Place> starts();

    /** Where the run that holds a change begins, unless that run and all before it have expired. */
    @Select("SELECT MAX(first_change) FROM outbox WHERE partition_no = #{partition} AND first_change <= #{change}")
    @Nullable
    Long runOf(int partition, long change);

    /** The runs that begin at {@code firstRun} or later, with only their changes from {@code from} up to {@code to}. */
    @Select("SELECT partition_no AS `partition`, first_change, mark, previous_mark,"
            + " SUBSTRING(changes, 1 + GREATEST(#{from} - first_change, 0) * " + Changes.BYTES_EACH + ","
            + " (#{to} - GREATEST(first_change, #{from})) * " + Changes.BYTES_EACH + ") AS changes"
            + " FROM outbox o FORCE INDEX (PRIMARY)"
            + " WHERE partition_no = #{partition} AND first_change >= #{firstRun} AND first_change < #{to}"
            + " ORDER BY o.first_change")
    List<Run> read(int partition, long firstRun, long from, long to);

    /** Of the runs that were written longest before a time, the last in each partition. */
    @Select("""
            SELECT partition_no AS `partition`, MAX(first_change) AS first_change FROM (
              SELECT partition_no, first_change FROM outbox WHERE written_at < #{before}
              ORDER BY written_at LIMIT #{limit}) expired
            GROUP BY partition_no""")
    List<Key> expired(long before, int limit);

    /** Removes the oldest of the runs up to this one, whatever their times: a wrong clock must leave no gap. */
    @Delete("""
            DELETE FROM outbox WHERE partition_no = #{last.partition} AND first_change <= #{last.firstChange}
            ORDER BY partition_no, first_change LIMIT #{limit}""")
    int removeUpTo(Key last, int limit);
}

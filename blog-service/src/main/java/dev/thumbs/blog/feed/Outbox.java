package dev.thumbs.blog.feed;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The rows behind the change feed. Each partition numbers its changes from 0, without gaps. */
@Mapper
public interface Outbox {

    /** Consecutive changes of one partition. */
    record Run(int partition, long firstChange, byte[] changes) {

        public static Run of(int partition, long firstChange, Changes changes) {
            return new Run(partition, firstChange, changes.bytes());
        }
    }

    @Insert("""
            <script>
            INSERT INTO outbox (partition_no, first_change, written_at, changes) VALUES
            <foreach collection="runs" item="run" separator=",">
              (#{run.partition}, #{run.firstChange}, #{now}, #{run.changes})
            </foreach>
            </script>""")
    void append(List<Run> runs, long now);

    /** The number of each partition's next change. */
    @Select("SELECT changes FROM sync_fence ORDER BY partition_no")
    List<Long> ends();

    /** The number of each partition's oldest change that is still kept. */
    @Select("""
            SELECT COALESCE(o.oldest, f.changes) FROM sync_fence f
            LEFT JOIN (SELECT partition_no, MIN(first_change) AS oldest FROM outbox GROUP BY partition_no) o
              ON o.partition_no = f.partition_no
            ORDER BY f.partition_no""")
    List<Long> starts();

    /** Where the run that holds a change begins, unless that run and all before it have expired. */
    @Select("SELECT MAX(first_change) FROM outbox WHERE partition_no = #{partition} AND first_change <= #{change}")
    @Nullable
    Long runOf(int partition, long change);

    /** The changes from {@code from} up to {@code to}, in the runs that begin at {@code firstRun} or later. */
    @Select("SELECT partition_no AS `partition`, GREATEST(first_change, #{from}) AS first_change,"
            + " SUBSTRING(changes, 1 + GREATEST(#{from} - first_change, 0) * " + Changes.BYTES_EACH + ","
            + " (#{to} - GREATEST(first_change, #{from})) * " + Changes.BYTES_EACH + ") AS changes"
            + " FROM outbox o FORCE INDEX (PRIMARY)"
            + " WHERE partition_no = #{partition} AND first_change >= #{firstRun} AND first_change < #{to}"
            + " ORDER BY o.first_change")
    List<Run> read(int partition, long firstRun, long from, long to);

    @Delete("DELETE FROM outbox WHERE written_at < #{before} ORDER BY written_at LIMIT #{limit}")
    int expire(long before, int limit);
}

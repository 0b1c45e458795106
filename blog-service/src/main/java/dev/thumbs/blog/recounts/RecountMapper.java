package dev.thumbs.blog.recounts;

import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.ledger.Heat;
import dev.thumbs.common.api.BlogCount;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface RecountMapper {
    String COUNT = "SELECT blog_id, IF(deleted, -1, thumbs) AS count, version FROM blog_count WHERE ";

    /** A site may register a post ahead of its date. One that was posted here has its date in its id, too. */
    String POSTED_IN_FUTURE = "b.created_at > #{latest} AND (b.id >> " + NewIds.SEQUENCE_BITS
            + ") BETWEEN b.created_at - 60000 AND b.created_at + 60000";

    @Select(COUNT + "blog_id > #{after} AND NOT deleted ORDER BY blog_id LIMIT #{limit}")
    List<BlogCount> liveAfter(long after, int limit);

    /** One statement, and so one snapshot: a sync that commits meanwhile is seen in all numbers or in none. */
    @Select("<script>SELECT " + Heat.OF_ROWS + " AS row_heat,"
            + " EXISTS (SELECT 1 FROM blog b WHERE b.id = c.blog_id AND " + POSTED_IN_FUTURE + ") AS created_in_future,"
            + """
                c.blog_id, c.thumbs AS stored_count, c.heat AS stored_heat, c.active_day - #{day} AS days_ahead,
                (SELECT COUNT(*) FROM thumb t WHERE t.blog_id = c.blog_id) AS row_count,
                (SELECT COUNT(*) FROM thumb t WHERE t.blog_id = c.blog_id AND t.thumbed_at > #{latest}) AS future_rows
            FROM blog_count c
            WHERE NOT c.deleted AND c.blog_id IN
            <foreach collection="blogIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Recounted> recount(List<Long> blogIds, long latest, long day);

    @Select(COUNT + "blog_id = #{blogId} FOR UPDATE")
    @Nullable
    BlogCount lock(long blogId);

    @Update("UPDATE blog_count SET thumbs = #{thumbs}, version = version + 1 WHERE blog_id = #{blogId}")
    void setCount(long blogId, long thumbs);

    @Update("UPDATE thumb SET thumbed_at = #{now} WHERE blog_id = #{blogId} AND thumbed_at > #{latest} LIMIT #{limit}")
    int redateThumbs(long blogId, long latest, long now, int limit);

    @Update("UPDATE blog b SET created_at = #{now} WHERE id = #{blogId} AND " + POSTED_IN_FUTURE)
    void redateBlog(long blogId, long latest, long now);
}

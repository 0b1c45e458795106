package dev.thumbs.blog.recounts;

import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Recount;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface RecountMapper {

    String COUNT = "SELECT blog_id, IF(deleted, -1, thumbs) AS count, version FROM blog_count WHERE ";

    @Select(COUNT + "blog_id > #{after} AND NOT deleted ORDER BY blog_id LIMIT #{limit}")
    List<BlogCount> liveAfter(long after, int limit);

    /** One statement, and so one snapshot: a sync that commits meanwhile is seen in both numbers or in neither. */
    @Select("""
            <script>
            SELECT blog_id, thumbs AS stored_count,
                (SELECT COUNT(*) FROM thumb t WHERE t.blog_id = c.blog_id) AS row_count
            FROM blog_count c
            WHERE NOT deleted AND blog_id IN
            <foreach collection="blogIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Recount.Drift> recount(List<Long> blogIds);

    @Select(COUNT + "blog_id = #{blogId} FOR UPDATE")
    @Nullable
    BlogCount lock(long blogId);

    @Update("UPDATE blog_count SET thumbs = #{thumbs}, version = version + 1 WHERE blog_id = #{blogId}")
    void setCount(long blogId, long thumbs);
}

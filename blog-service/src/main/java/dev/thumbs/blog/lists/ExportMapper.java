package dev.thumbs.blog.lists;

import dev.thumbs.blog.web.TextId;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** Everything, in key order. */
@Mapper
interface ExportMapper {

    record Post(@TextId long id, @TextId long authorId, String title, String content, Instant createdAt) {}

    /** Id and bytes of content. */
    @Select("SELECT id, LENGTH(content) FROM blog WHERE id > #{after} ORDER BY id LIMIT #{limit}")
    List<long[]> blogSizes(long after, int limit);

    @Select("""
            SELECT id, author_id, title, content, created_at FROM blog
            WHERE id > #{after} ORDER BY id LIMIT #{limit}""")
    List<Post> blogs(long after, int limit);

    /** User, blog and time. */
    @Select("""
            SELECT t.user_id, t.blog_id, t.thumbed_at
            FROM thumb t FORCE INDEX (PRIMARY) STRAIGHT_JOIN blog_count c FORCE INDEX (PRIMARY) ON c.blog_id = t.blog_id
            WHERE (t.user_id > #{userId} OR (t.user_id = #{userId} AND t.blog_id > #{blogId})) AND NOT c.deleted
            ORDER BY t.user_id, t.blog_id LIMIT #{limit}""")
    List<long[]> thumbs(long userId, long blogId, int limit);
}

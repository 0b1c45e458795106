package dev.thumbs.blog.lists;

import dev.thumbs.blog.web.TextId;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/**
 * Thumb rows, newest first, from just after a time and id. Each page is one range of an index, so it costs the same
 * wherever it lies, and rows added meanwhile move nothing. Rows that deleted blogs left behind are never shown.
 */
@Mapper
public interface ThumbLists {

    /** Someone who thumbed a blog. */
    record Liker(@TextId long userId, @Nullable String username, Instant thumbedAt) {}

    /** A blog that someone thumbed. */
    record Thumbed(@TextId long blogId, String title, Instant thumbedAt) {}

    @Select("SELECT COUNT(*) FROM blog WHERE id = #{blogId}")
    boolean exists(long blogId);

    @Select("""
            SELECT t.user_id, a.username, t.thumbed_at
            FROM thumb t FORCE INDEX (by_blog) LEFT JOIN account a ON a.id = t.user_id
            WHERE t.blog_id = #{blogId}
              AND (t.thumbed_at < #{time} OR (t.thumbed_at = #{time} AND t.user_id < #{userId}))
            ORDER BY t.thumbed_at DESC, t.user_id DESC LIMIT #{limit}""")
    List<Liker> ofBlog(long blogId, long time, long userId, int limit);

    @Select("""
            SELECT t.blog_id, b.title, t.thumbed_at
            FROM thumb t FORCE INDEX (by_user) STRAIGHT_JOIN blog b ON b.id = t.blog_id
            WHERE t.user_id = #{userId} AND t.thumbed_at >= #{since}
              AND (t.thumbed_at < #{time} OR (t.thumbed_at = #{time} AND t.blog_id < #{blogId}))
            ORDER BY t.thumbed_at DESC, t.blog_id DESC LIMIT #{limit}""")
    List<Thumbed> ofUser(long userId, long since, long time, long blogId, int limit);
}

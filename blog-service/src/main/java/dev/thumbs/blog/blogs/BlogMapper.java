package dev.thumbs.blog.blogs;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface BlogMapper extends BaseMapper<BlogRow> {

    record Ownership(long blogId, long authorId, boolean deleted) {}

    Optional<Blog> one(long id);

    /** Newest first, from just after a time and id. */
    List<Summary> newest(long time, long id, int limit);

    List<Summary> newestOf(long authorId, long time, long id, int limit);

    Optional<String> authorName(long authorId);

    long databaseMillis();

    List<Summary> summaries(List<Long> ids);

    /** Locks the count rows of those blogs that ever existed. */
    List<Ownership> lock(Collection<Long> ids);

    void insertBlogs(List<BlogRow> rows);

    void insertCounts(List<BlogRow> rows);

    /** Sets what the row names, and raises the revision if that changes the title or the content. */
    void revise(BlogRow row);

    void setAuthor(long id, long authorId);

    void markDeleted(long id);

    List<Long> liveIdsOf(long authorId, int limit);

    default void create(List<BlogRow> rows) {
        insertCounts(rows);
        insertBlogs(rows);
    }
}

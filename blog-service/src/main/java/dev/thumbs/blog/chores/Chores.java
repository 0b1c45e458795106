package dev.thumbs.blog.chores;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.thumbs.blog.web.TextId;
import dev.thumbs.common.api.Chore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** Removals that are too large for one transaction. Each is stored by the transaction that promises it. */
@Mapper
public interface Chores {

    /** A stored chore. A purge takes the thumbs from {@code since} on. */
    record Row(
            @TextId long id,
            Chore.Kind kind,
            @TextId long subjectId,
            Instant since,
            Instant requestedAt,
            @JsonIgnore long mark) {}

    @Insert("""
            INSERT INTO chore (kind, subject_id, since, requested_at)
            VALUES (#{kind}, #{subjectId}, #{since}, #{requestedAt})""")
    void add(Chore.Kind kind, long subjectId, Instant since, Instant requestedAt);

    @Insert("""
            INSERT INTO chore (kind, subject_id, since, requested_at, mark)
            VALUES ('PURGE_THUMBS', #{userId}, #{since}, #{requestedAt}, #{mark})""")
    void addPurge(Chore.Purge purge);

    @Select("SELECT * FROM chore WHERE id > #{id} ORDER BY id LIMIT #{limit}")
    List<Row> after(long id, int limit);

    @Select("SELECT * FROM chore WHERE id = #{id}")
    Optional<Row> find(long id);

    @Delete("DELETE FROM chore WHERE id = #{id}")
    void remove(long id);
}

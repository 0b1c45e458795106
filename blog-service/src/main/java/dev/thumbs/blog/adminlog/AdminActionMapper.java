package dev.thumbs.blog.adminlog;

import dev.thumbs.blog.web.TextId;
import dev.thumbs.common.api.AdminAction;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface AdminActionMapper {

    record Item(
            @TextId long id,
            Instant at,
            @TextId long adminId,
            AdminAction.Kind action,
            @TextId long subjectId,
            String detail) {}

    @Insert("""
            INSERT INTO admin_action (done_at, admin_id, action, subject_id, detail)
            VALUES (#{at}, #{action.adminId}, #{action.kind}, #{action.subjectId}, LEFT(#{action.detail}, 255))""")
    void add(Instant at, AdminAction action);

    @Select("""
            SELECT id, done_at AS at, admin_id, action, subject_id, detail FROM admin_action
            WHERE id < #{before} ORDER BY id DESC LIMIT #{limit}""")
    List<Item> newest(long before, int limit);
}

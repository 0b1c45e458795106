package dev.thumbs.blog.restrictions;

import dev.thumbs.common.api.Restriction;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface RestrictionMapper {

    record Row(long userId, Restriction state, long version) {}

    @Select("""
            <script>
            SELECT user_id, state, version FROM restriction WHERE user_id IN
            <foreach collection="userIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Row> of(Collection<Long> userIds);

    @Select(
            "SELECT user_id, state, version FROM restriction WHERE version > #{version} ORDER BY version LIMIT #{limit}")
    List<Row> after(long version, int limit);

    @Insert("""
            INSERT INTO restriction (user_id, state, version) VALUES (#{userId}, #{state}, #{version})
            ON DUPLICATE KEY UPDATE state = #{state}, version = #{version}""")
    void put(Row row);
}

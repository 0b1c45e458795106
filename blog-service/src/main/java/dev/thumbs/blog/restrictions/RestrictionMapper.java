package dev.thumbs.blog.restrictions;

import dev.thumbs.common.api.Restriction;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface RestrictionMapper {

    /** A row of {@code restriction}, or of {@code ended_token} if it has no state. */
    record Change(
            long version,
            long userId,
            @Nullable Restriction state,
            long tokenGeneration,
            long fingerprint,
            long expiresAt) {}

    @Select("""
            <script>
            SELECT user_id, state, token_generation FROM restriction WHERE user_id IN
            <foreach collection="userIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Restriction.User> of(Collection<Long> userIds);

    /** One statement, so that both tables are read as of one moment. */
    @Select("""
            (SELECT version, user_id, state, token_generation, 0 AS fingerprint, 0 AS expires_at
             FROM restriction WHERE version > #{version} ORDER BY version LIMIT #{limit})
            UNION ALL
            (SELECT version, user_id, NULL, 0, fingerprint, expires_at
             FROM ended_token WHERE version > #{version} ORDER BY version LIMIT #{limit})
            ORDER BY version LIMIT #{limit}""")
    List<Change> after(long version, int limit);

    @Insert("""
            INSERT INTO restriction (user_id, state, version) VALUES (#{userId}, #{state}, #{version})
            ON DUPLICATE KEY UPDATE state = #{state}, version = #{version}""")
    void setState(long userId, Restriction state, long version);

    @Insert("""
            INSERT INTO restriction (user_id, state, token_generation, version)
            VALUES (#{userId}, 'NONE', #{least}, #{version})
            ON DUPLICATE KEY UPDATE token_generation = GREATEST(token_generation + 1, #{least}), version = #{version}""")
    void raiseTokenGeneration(long userId, long least, long version);

    @Insert("""
            INSERT INTO ended_token (fingerprint, user_id, expires_at, version)
            VALUES (#{token.fingerprint}, #{userId}, #{token.expiresAt}, #{version})
            ON DUPLICATE KEY UPDATE version = #{version}""")
    void endToken(long userId, Restriction.EndedToken token, long version);

    @Select("SELECT COUNT(*) FROM ended_token WHERE user_id = #{userId}")
    int endedTokensOf(long userId);

    @Delete("DELETE FROM ended_token WHERE expires_at < #{second} LIMIT #{limit}")
    int deleteTokensExpiredBefore(long second, int limit);

    @Select("SELECT COUNT(*) > 0 FROM restriction_mark WHERE mark = #{mark}")
    boolean hasMark(long mark);

    @Select("SELECT mark FROM restriction_mark ORDER BY version DESC LIMIT 1")
    long newestMark();

    @Insert("INSERT INTO restriction_mark (version, mark) VALUES (#{version}, #{mark})")
    void addMark(long version, long mark);

    @Delete("DELETE FROM restriction_mark WHERE version < #{version}")
    void deleteMarksBefore(long version);
}

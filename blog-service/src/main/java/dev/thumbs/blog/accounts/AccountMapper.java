package dev.thumbs.blog.accounts;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface AccountMapper {

    /** One statement reads both, so a sign-in that races with a new password gets a token of the old generation. */
    String ACCOUNTS = """
            SELECT a.id, a.username, a.password_hash, COALESCE(r.token_generation, 0) AS token_generation
            FROM account a LEFT JOIN restriction r ON r.user_id = a.id
            """;

    record Named(long id, String username) {}

    @Select(ACCOUNTS + "WHERE a.id = #{id}")
    Optional<Account> find(long id);

    @Select(ACCOUNTS + "WHERE a.username_key = #{key}")
    Optional<Account> withKey(byte[] key);

    @Select(ACCOUNTS + """
            WHERE a.skeleton IN (#{skeleton}, #{typedSkeleton}) OR a.typed_skeleton IN (#{skeleton}, #{typedSkeleton})
            ORDER BY a.skeleton = #{skeleton} DESC, a.id LIMIT 1""")
    Optional<Account> lookingLike(byte[] skeleton, byte[] typedSkeleton);

    @Select("""
            <script>
            SELECT id, username FROM account WHERE id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Named> names(Collection<Long> ids);

    @Insert("""
            INSERT INTO account (id, username, username_key, skeleton, typed_skeleton, password_hash)
            VALUES (#{id}, #{username}, #{key}, #{skeleton}, #{typedSkeleton}, #{passwordHash})""")
    void insert(long id, String username, byte[] key, byte[] skeleton, byte[] typedSkeleton, String passwordHash);

    @Update("UPDATE account SET password_hash = #{newHash} WHERE id = #{id} AND password_hash = #{oldHash}")
    boolean replacePassword(long id, String oldHash, String newHash);

    @Select("SELECT id, username FROM account WHERE skeleton IS NULL LIMIT #{limit}")
    List<Named> withoutSkeletons(int limit);

    @Update("UPDATE account SET skeleton = #{skeleton}, typed_skeleton = #{typedSkeleton} WHERE id = #{id}")
    void setSkeletons(long id, byte[] skeleton, byte[] typedSkeleton);

    @Delete("DELETE FROM account WHERE id = #{id}")
    void delete(long id);

    /** Null if the user never had a blog. A deleted blog's count is zero. */
    @Select("SELECT SUM(thumbs) FROM blog_count WHERE author_id = #{userId}")
    @Nullable
    Long thumbsReceived(long userId);

    @Select("SELECT COUNT(*) FROM (SELECT 1 FROM thumb WHERE user_id = #{userId} LIMIT 1) one")
    boolean hasThumbs(long userId);
}

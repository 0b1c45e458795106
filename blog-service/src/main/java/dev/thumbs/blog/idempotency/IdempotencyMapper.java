package dev.thumbs.blog.idempotency;

import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface IdempotencyMapper {

    record Key(long callerId, String name, long createdAt) {}

    record Stored(String fingerprint, String result) {}

    /** False if the key is there already. It then can't be removed until the transaction ends. */
    @Insert("""
            INSERT IGNORE INTO idempotency_key (caller_id, name, fingerprint, result, created_at)
            VALUES (#{callerId}, #{name}, #{fingerprint}, '', #{now})""")
    boolean insertIfAbsent(long callerId, String name, String fingerprint, Instant now);

    @Update("UPDATE idempotency_key SET result = #{result} WHERE caller_id = #{callerId} AND name = #{name}")
    void setResult(long callerId, String name, String result);

    @Select("SELECT fingerprint, result FROM idempotency_key WHERE caller_id = #{callerId} AND name = #{name}")
    Stored stored(long callerId, String name);

    @Select("SELECT caller_id, name, created_at FROM idempotency_key WHERE created_at < #{time} LIMIT #{limit}")
    List<Key> olderThan(Instant time, int limit);

    @Select("""
            SELECT caller_id, name, created_at FROM idempotency_key WHERE caller_id = #{callerId}
            ORDER BY created_at DESC LIMIT #{limit} OFFSET #{kept}""")
    List<Key> beyondNewest(long callerId, int kept, int limit);

    /** Spares a key of the same name that was stored anew since this one was read. */
    @Delete("""
            DELETE FROM idempotency_key
            WHERE caller_id = #{callerId} AND name = #{name} AND created_at = #{createdAt}""")
    void delete(Key key);
}

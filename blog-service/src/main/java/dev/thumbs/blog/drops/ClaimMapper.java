package dev.thumbs.blog.drops;

import dev.thumbs.common.drops.Claim;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** Rows of JSON are {@link dev.thumbs.blog.db.JsonRows}. Every change needs the lock of the drop's row. */
@Mapper
interface ClaimMapper {

    String CLAIMS = "SELECT c.drop_id, c.user_id, c.claimed_at, c.status FROM ";
    String ARRIVALS =
            "JSON_TABLE(#{rows}, '$[*]' COLUMNS (user_id BIGINT PATH '$[0]', claimed_at BIGINT PATH '$[1]')) j ";

    @Select(CLAIMS + """
            JSON_TABLE(#{keys}, '$[*]' COLUMNS (drop_id BIGINT PATH '$[0]', user_id BIGINT PATH '$[1]')) j
            STRAIGHT_JOIN drop_claim c FORCE INDEX (PRIMARY) ON c.drop_id = j.drop_id AND c.user_id = j.user_id""")
    List<Claim> byKeys(String keys);

    @Select(CLAIMS + "drop_claim c WHERE drop_id = #{dropId} AND user_id = #{userId}")
    Claim one(long dropId, long userId);

    @Select(CLAIMS + """
            drop_claim c FORCE INDEX (PRIMARY)
            WHERE drop_id = #{dropId} AND user_id > #{after} ORDER BY user_id LIMIT #{limit}""")
    List<Claim> after(long dropId, long after, int limit);

    @Select(CLAIMS + """
            drop_claim c FORCE INDEX (by_status) WHERE drop_id = #{dropId} AND status = #{status}
                AND (claimed_at > #{afterTime} OR claimed_at = #{afterTime} AND user_id > #{afterUser})
            ORDER BY claimed_at, user_id LIMIT #{limit}""")
    List<Claim> withStatus(long dropId, Claim.Status status, long afterTime, long afterUser, int limit);

    /** For each user and blog, in order, the time of the stored thumb, or -1. */
    @Select("""
            SELECT COALESCE(t.thumbed_at, -1) FROM JSON_TABLE(#{pairs}, '$[*]'
                COLUMNS (place FOR ORDINALITY, user_id BIGINT PATH '$[0]', blog_id BIGINT PATH '$[1]')) j
            LEFT JOIN thumb t FORCE INDEX (PRIMARY) ON t.user_id = j.user_id AND t.blog_id = j.blog_id
            ORDER BY j.place""")
    List<Long> thumbTimes(String pairs);

    /** The arrivals that have a row or are erased: user id, and whether they have a row. */
    @Select("SELECT j.user_id, c.user_id IS NOT NULL FROM " + ARRIVALS + """
            LEFT JOIN drop_claim c FORCE INDEX (PRIMARY) ON c.drop_id = #{dropId} AND c.user_id = j.user_id
            LEFT JOIN restriction r FORCE INDEX (PRIMARY) ON r.user_id = j.user_id AND r.state = 'ERASED'
            WHERE c.user_id IS NOT NULL OR r.user_id IS NOT NULL""")
    List<long[]> storedOrErased(long dropId, String rows);

    @Insert("INSERT INTO drop_claim (drop_id, user_id, claimed_at, status, decided_at) "
            + "SELECT #{dropId}, j.user_id, j.claimed_at, #{status}, #{decidedAt,jdbcType=BIGINT} FROM " + ARRIVALS)
    void insert(long dropId, String rows, Claim.Status status, @Nullable Long decidedAt);

    @Update("""
            UPDATE drop_claim SET status = #{status}, decided_at = #{now}
            WHERE drop_id = #{dropId} AND user_id = #{userId} AND status = 'HELD'""")
    int decide(long dropId, long userId, Claim.Status status, long now);

    @Update("""
            UPDATE drop_claim FORCE INDEX (by_status) SET status = #{status}, decided_at = #{now}
            WHERE drop_id = #{dropId} AND status = 'HELD' AND claimed_at <= #{claimedBy}
            ORDER BY claimed_at LIMIT #{limit}""")
    int endHeld(long dropId, Claim.Status status, long claimedBy, long now, int limit);

    /** Users with a held claim who were erased after that version of the restrictions. */
    @Select("""
            SELECT c.user_id FROM restriction r FORCE INDEX (by_version)
            STRAIGHT_JOIN drop_claim c FORCE INDEX (PRIMARY) ON c.drop_id = #{dropId} AND c.user_id = r.user_id
            WHERE r.version > #{version} AND r.state = 'ERASED' AND c.status = 'HELD'""")
    List<Long> erasedSince(long dropId, long version);
}

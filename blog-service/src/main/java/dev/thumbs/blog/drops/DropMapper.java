package dev.thumbs.blog.drops;

import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface DropMapper {

    String DROPS = """
            SELECT id, blog_id, title, stock, opens_at, closes_at, hold_seconds, held, confirmed, returned, withdrawn
            FROM blog_drop
            """;
    String RESTRICTIONS_VERSION = "(SELECT number FROM counter WHERE name = 'RESTRICTIONS')";
    String ROWS = "(SELECT COUNT(*) FROM drop_claim c WHERE c.drop_id = d.id AND c.status ";

    @Select("SELECT author_id FROM blog_count WHERE blog_id = #{blogId} AND NOT deleted")
    Optional<Long> authorOf(long blogId);

    /** Keeps the blog from being deleted until the transaction ends. */
    @Select("SELECT author_id FROM blog_count WHERE blog_id = #{blogId} AND NOT deleted LOCK IN SHARE MODE")
    Optional<Long> holdAuthorOf(long blogId);

    @Insert("""
            INSERT INTO blog_drop (id, blog_id, title, stock, opens_at, closes_at, hold_seconds, restrictions_seen)
            VALUES (#{drop.id}, #{drop.blogId}, #{drop.title}, #{drop.stock}, #{drop.opensAt}, #{drop.closesAt},
                #{drop.holdSeconds}, #{restrictionsSeen})""")
    void create(Drop drop, long restrictionsSeen);

    @Select("SELECT " + RESTRICTIONS_VERSION)
    long restrictionsVersion();

    @Select("<script>" + DROPS + """
            WHERE id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Drop> byIds(List<Long> ids);

    @Select(DROPS + "WHERE id = #{id} FOR UPDATE")
    Optional<Drop> lock(long id);

    @Select(DROPS + "WHERE blog_id = #{blogId} AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Drop> ofBlog(long blogId, long before, int limit);

    @Select(DROPS + "WHERE id > #{after} ORDER BY id LIMIT #{limit}")
    List<Drop> after(long after, int limit);

    @Select(
            DROPS
                    + "WHERE closes_at > #{now} AND returned > 0 AND NOT withdrawn AND id > #{after} ORDER BY id LIMIT #{limit}")
    List<Drop> openWithReturns(long now, long after, int limit);

    /** Drops with a claim that is overdue, or whose user may have been erased. */
    @Select("SELECT id FROM blog_drop d WHERE held > 0 AND (restrictions_seen < " + RESTRICTIONS_VERSION + """
             OR (SELECT c.claimed_at FROM drop_claim c FORCE INDEX (by_status)
                 WHERE c.drop_id = d.id AND c.status = 'HELD' ORDER BY c.claimed_at LIMIT 1)
                <= #{now} - 1000 * d.hold_seconds)
            LIMIT #{limit}""")
    List<Long> due(long now, int limit);

    @Select("SELECT restrictions_seen FROM blog_drop WHERE id = #{id}")
    long restrictionsSeen(long id);

    @Update("UPDATE blog_drop SET restrictions_seen = #{version} WHERE id = #{id}")
    void sawRestrictions(long id, long version);

    /** The table's check refuses totals above the stock. */
    @Update("""
            UPDATE blog_drop
            SET held = held + #{held}, confirmed = confirmed + #{confirmed}, returned = returned + #{returned}
            WHERE id = #{id}""")
    void add(long id, long held, long confirmed, long returned);

    @Update("UPDATE blog_drop SET withdrawn = TRUE, title = '' WHERE blog_id = #{blogId}")
    void withdraw(long blogId);

    @Select("SELECT held, confirmed, returned, "
            + ROWS + "= 'HELD') AS held_rows, "
            + ROWS + "= 'CONFIRMED') AS confirmed_rows, "
            + ROWS + "NOT IN ('HELD', 'CONFIRMED')) AS returned_rows FROM blog_drop d WHERE id = #{id}")
    DropApi.Recount recount(long id);
}

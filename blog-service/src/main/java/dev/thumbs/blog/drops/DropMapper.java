package dev.thumbs.blog.drops;

import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface DropMapper {

    String DROPS = """
            SELECT id, blog_id, (SELECT b.author_id FROM blog_count b WHERE b.blog_id = d.blog_id) AS author_id,
                title, instructions, stock, opens_at, closes_at, hold_seconds, thumbed_before,
                held, confirmed, returned, withdrawn, called_off, revision, published, pending_stock
            FROM blog_drop d
            """;
    String RESTRICTIONS_VERSION = "(SELECT number FROM counter WHERE name = 'RESTRICTIONS')";
    String ROWS = "(SELECT COUNT(*) FROM drop_claim c WHERE c.drop_id = d.id AND c.status ";

    @Select("SELECT author_id FROM blog_count WHERE blog_id = #{blogId} AND NOT deleted")
    Optional<Long> authorOf(long blogId);

    /** Keeps the blog from being deleted until the transaction ends. */
    @Select("SELECT author_id FROM blog_count WHERE blog_id = #{blogId} AND NOT deleted LOCK IN SHARE MODE")
    Optional<Long> holdAuthorOf(long blogId);

    @Select("SELECT " + RESTRICTIONS_VERSION)
    long restrictionsVersion();

    @Select("<script>" + DROPS + """
            WHERE id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Drop> byIds(List<Long> ids);

    @Select(DROPS + "WHERE id = #{id} FOR UPDATE")
    Optional<Drop> lock(long id);

    default Drop locked(long id) {
        return lock(id).orElseThrow(() -> Drop.unknown(id));
    }

    /** A drop that was called off stays in the list for its winners, and for the author if it has any. */
    @Select(DROPS + """
            WHERE blog_id = #{blogId} AND id < #{before} AND (NOT called_off OR confirmed > 0 AND (#{isAuthor} OR EXISTS
                (SELECT 1 FROM drop_claim c WHERE c.drop_id = d.id AND c.user_id = #{viewerId} AND c.status = 'CONFIRMED')))
            ORDER BY id DESC LIMIT #{limit}""")
    List<Drop> ofBlog(long blogId, long viewerId, boolean isAuthor, long before, int limit);

    @Select("""
            SELECT COUNT(*) FROM blog_drop d JOIN blog_count b ON b.blog_id = d.blog_id
            WHERE b.author_id = #{authorId} AND d.id != #{dropId} AND d.closes_at > #{closedAfter}
                AND NOT d.withdrawn AND NOT d.called_off""")
    int countOthers(long authorId, long dropId, long closedAfter);

    @Select(DROPS + "WHERE published = FALSE AND id > #{after} ORDER BY id LIMIT #{limit}")
    List<Drop> unpublished(long after, int limit);

    @Select(DROPS + "WHERE id > #{after} ORDER BY id LIMIT #{limit}")
    List<Drop> after(long after, int limit);

    @Select(DROPS + """
            WHERE closes_at > #{now} AND returned > 0 AND NOT withdrawn AND NOT called_off AND id > #{after}
            ORDER BY id LIMIT #{limit}""")
    List<Drop> openWithReturns(long now, long after, int limit);

    /** Drops with a claim that is overdue or called off, or whose user may have been erased. */
    @Select("SELECT id FROM blog_drop d WHERE held > 0 AND (called_off OR restrictions_seen < " + RESTRICTIONS_VERSION
            + """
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

    @Select("SELECT held, confirmed, returned, "
            + ROWS + "= 'HELD') AS held_rows, "
            + ROWS + "= 'CONFIRMED') AS confirmed_rows, "
            + ROWS + "NOT IN ('HELD', 'CONFIRMED')) AS returned_rows FROM blog_drop d WHERE id = #{id}")
    DropApi.Recount recount(long id);
}

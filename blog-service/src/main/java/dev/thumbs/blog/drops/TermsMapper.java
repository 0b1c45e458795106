package dev.thumbs.blog.drops;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Writes drops' terms. Every change marks the drop as unpublished, until the expiry job has told Redis of it. */
@Mapper
interface TermsMapper {

    /** Revisions follow the clock, so that one that Redis has seen is not used again after MySQL is restored. */
    String REVISE = "UPDATE blog_drop SET revision = GREATEST(revision + 1, #{now}), published = FALSE, ";

    @Insert("""
            INSERT INTO blog_drop (id, blog_id, title, instructions, stock, opens_at, closes_at, hold_seconds,
                thumbed_before, restrictions_seen, published)
            VALUES (#{id}, #{blogId}, #{terms.title}, #{terms.instructions}, #{terms.stock}, #{terms.opensAt},
                #{terms.closesAt}, #{terms.holdSeconds}, #{terms.thumbedBefore,jdbcType=BIGINT}, #{restrictionsSeen},
                TRUE)""")
    void create(long id, long blogId, Terms terms, long restrictionsSeen);

    @Update(REVISE + """
            title = #{terms.title}, instructions = #{terms.instructions}, stock = #{terms.stock},
                opens_at = #{terms.opensAt}, closes_at = #{terms.closesAt},
                thumbed_before = #{terms.thumbedBefore,jdbcType=BIGINT}, pending_stock = NULL, pending_since = NULL
            WHERE id = #{id}""")
    void change(long id, Terms terms, long now);

    @Update(REVISE + "pending_stock = #{stock}, pending_since = #{now} WHERE id = #{id}")
    void setPendingStock(long id, int stock, long now);

    @Update(REVISE + "pending_stock = NULL, pending_since = NULL WHERE id = #{id} AND pending_stock IS NOT NULL")
    void clearPendingStock(long id, long now);

    @Select("SELECT id FROM blog_drop WHERE published = FALSE AND ABS(#{now} - pending_since) > #{millis}")
    List<Long> pendingLongerThan(long millis, long now);

    @Update(REVISE + "called_off = TRUE, pending_stock = NULL, pending_since = NULL WHERE id = #{id}")
    void callOff(long id, long now);

    @Update(REVISE + "withdrawn = TRUE, title = '', instructions = '' WHERE blog_id = #{blogId}")
    void withdraw(long blogId, long now);

    /** A pending stock stays unpublished, which is how {@link #pendingLongerThan} finds it. */
    @Update(
            "UPDATE blog_drop SET published = TRUE WHERE id = #{id} AND revision = #{revision} AND pending_stock IS NULL")
    void markPublished(long id, long revision);
}

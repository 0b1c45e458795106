package dev.thumbs.blog.ledger;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface FenceMapper {

    @Insert("""
            <script>
            INSERT INTO sync_fence (partition_no) VALUES
            <foreach collection="partitions" item="partition" separator=",">(#{partition})</foreach>
            ON DUPLICATE KEY UPDATE fence = fence
            </script>""")
    void create(List<Integer> partitions);

    @Select("SELECT fence FROM sync_fence ORDER BY partition_no")
    List<Long> fences();

    /** Partition, fence, number of changes and the newest run's mark. */
    @Select("""
            <script>
            SELECT partition_no, fence, changes, mark FROM sync_fence FORCE INDEX (PRIMARY) WHERE partition_no IN
            <foreach collection="partitions" item="partition" open="(" separator="," close=")">#{partition}</foreach>
            ORDER BY partition_no FOR UPDATE
            </script>""")
    List<long[]> lock(List<Integer> partitions);

    @Update("""
            UPDATE JSON_TABLE(#{rows}, '$[*]' COLUMNS (
              partition_no INT PATH '$[0]', fence BIGINT PATH '$[1]', changes BIGINT PATH '$[2]',
              mark INT PATH '$[3]')) j
            STRAIGHT_JOIN sync_fence f FORCE INDEX (PRIMARY) ON f.partition_no = j.partition_no
            SET f.fence = j.fence, f.changes = j.changes, f.mark = j.mark""")
    void update(String rows);
}

package dev.thumbs.blog.accounts;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface AccountMapper extends BaseMapper<Account> {

    @Select("SELECT * FROM account WHERE username_key = #{key}")
    Optional<Account> named(byte[] key);

    /** Null if the user never had a blog. A deleted blog's count is zero. */
    @Select("SELECT SUM(thumbs) FROM blog_count WHERE author_id = #{userId}")
    @Nullable
    Long thumbsReceived(long userId);

    @Select("SELECT COUNT(*) FROM (SELECT 1 FROM thumb WHERE user_id = #{userId} LIMIT 1) one")
    boolean hasThumbs(long userId);
}

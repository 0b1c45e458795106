<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="dev.thumbs.blog.blogs.BlogMapper">

  <sql id="shown">
    b.id, b.author_id, a.username AS author_name, b.title, c.thumbs AS thumb_count, b.created_at
  </sql>

  <sql id="countAndAuthor">
    STRAIGHT_JOIN blog_count c ON c.blog_id = b.id LEFT JOIN account a ON a.id = b.author_id
  </sql>

  <sql id="ids">
    <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
  </sql>

  <sql id="nextPage">
    (b.created_at &lt; #{time} OR (b.created_at = #{time} AND b.id &lt; #{id}))
    ORDER BY b.created_at DESC, b.id DESC LIMIT #{limit}
  </sql>

  <select id="one" resultType="dev.thumbs.blog.blogs.Blog">
    SELECT <include refid="shown"/>, b.content, b.revision FROM blog b <include refid="countAndAuthor"/>
    WHERE b.id = #{id}
  </select>

  <select id="newest" resultType="dev.thumbs.blog.blogs.Summary">
    SELECT <include refid="shown"/>, b.excerpt FROM blog b FORCE INDEX (by_time) <include refid="countAndAuthor"/>
    WHERE <include refid="nextPage"/>
  </select>

  <select id="newestOf" resultType="dev.thumbs.blog.blogs.Summary">
    SELECT <include refid="shown"/>, b.excerpt FROM blog b FORCE INDEX (by_author) <include refid="countAndAuthor"/>
    WHERE b.author_id = #{authorId} AND <include refid="nextPage"/>
  </select>

  <select id="authorName" resultType="string">
    SELECT username FROM account WHERE id = #{authorId}
  </select>

  <select id="databaseMillis" resultType="long">
    SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000
  </select>

  <select id="summaries" resultType="dev.thumbs.blog.blogs.Summary">
    SELECT <include refid="shown"/>, b.excerpt FROM blog b <include refid="countAndAuthor"/>
    WHERE b.id IN <include refid="ids"/>
  </select>

  <select id="lock" resultType="dev.thumbs.blog.blogs.BlogMapper$Ownership">
    SELECT blog_id, author_id, deleted FROM blog_count FORCE INDEX (PRIMARY)
    WHERE blog_id IN <include refid="ids"/> ORDER BY blog_id FOR UPDATE
  </select>

  <insert id="insertBlogs">
    INSERT INTO blog (id, author_id, title, excerpt, content, created_at) VALUES
    <foreach collection="rows" item="row" separator=",">
      (#{row.id}, #{row.authorId}, #{row.title}, #{row.excerpt}, #{row.content}, #{row.createdAt})
    </foreach>
  </insert>

  <insert id="insertCounts">
    INSERT INTO blog_count (blog_id, author_id) VALUES
    <foreach collection="rows" item="row" separator=",">(#{row.id}, #{row.authorId})</foreach>
  </insert>

  <!-- The revision comes first, as it compares with the old text. As bytes, so that a change of case counts. -->
  <update id="revise">
    UPDATE blog SET
      revision = revision + (
        CAST(title AS BINARY) != CAST(COALESCE(#{title}, title) AS BINARY)
        OR CAST(content AS BINARY) != CAST(COALESCE(#{content}, content) AS BINARY)),
      author_id = #{authorId},
      title = COALESCE(#{title}, title),
      excerpt = COALESCE(#{excerpt}, excerpt),
      content = COALESCE(#{content}, content),
      created_at = COALESCE(#{createdAt}, created_at)
    WHERE id = #{id}
  </update>

  <update id="setAuthor">
    UPDATE blog_count SET author_id = #{authorId} WHERE blog_id = #{id}
  </update>

  <update id="markDeleted">
    UPDATE blog_count SET deleted = TRUE, thumbs = 0, heat = 0, version = version + 1 WHERE blog_id = #{id}
  </update>

  <select id="liveIdsOf" resultType="long">
    SELECT blog_id FROM blog_count WHERE author_id = #{authorId} AND deleted = FALSE LIMIT #{limit}
  </select>
</mapper>

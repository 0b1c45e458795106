<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<!--
  Each set of rows arrives as one JSON parameter. Joining from JSON_TABLE through the primary key gives one plan at
  every size on both servers, which long IN lists do not, and visits the rows in the order given.
-->
<mapper namespace="dev.thumbs.blog.ledger.LedgerMapper">

  <sql id="pairs">
    JSON_TABLE(#{pairs}, '$[*]' COLUMNS (
      n FOR ORDINALITY, user_id BIGINT PATH '$[0]', blog_id BIGINT PATH '$[1]')) j
  </sql>

  <sql id="thumbOfPair">
    thumb t FORCE INDEX (PRIMARY) ON t.user_id = j.user_id AND t.blog_id = j.blog_id
  </sql>

  <select id="priorStates" resultType="_long[]">
    SELECT j.n - 1, COALESCE(t.thumbed_at, -1), r.user_id IS NOT NULL
    FROM <include refid="pairs"/>
    LEFT JOIN <include refid="thumbOfPair"/>
    LEFT JOIN restriction r FORCE INDEX (PRIMARY) ON r.user_id = j.user_id AND r.state = 'ERASED'
    WHERE t.user_id IS NOT NULL OR r.user_id IS NOT NULL
  </select>

  <!-- MySQL must be told not to lock the JSON table. MariaDB has no such clause, and skips the comment. -->
  <select id="lockCounts" resultType="_long[]">
    SELECT c.blog_id, c.author_id, c.thumbs, c.version, c.deleted + 0, c.heat, c.active_day
    FROM JSON_TABLE(#{blogIds}, '$[*]' COLUMNS (blog_id BIGINT PATH '$')) j
    STRAIGHT_JOIN blog_count c FORCE INDEX (PRIMARY) ON c.blog_id = j.blog_id
    FOR UPDATE /*!80000 OF c */
  </select>

  <insert id="insertThumbs">
    INSERT INTO thumb (user_id, blog_id, thumbed_at)
    SELECT j.user_id, j.blog_id, j.thumbed_at
    FROM JSON_TABLE(#{rows}, '$[*]' COLUMNS (
      user_id BIGINT PATH '$[0]', blog_id BIGINT PATH '$[1]', thumbed_at BIGINT PATH '$[2]')) j
  </insert>

  <delete id="deleteThumbs">
    DELETE t FROM <include refid="pairs"/> STRAIGHT_JOIN <include refid="thumbOfPair"/>
  </delete>

  <update id="updateCounts">
    UPDATE JSON_TABLE(#{rows}, '$[*]' COLUMNS (
      blog_id BIGINT PATH '$[0]', thumbs BIGINT PATH '$[1]', heat BIGINT PATH '$[2]', active_day INT PATH '$[3]')) j
    STRAIGHT_JOIN blog_count c FORCE INDEX (PRIMARY) ON c.blog_id = j.blog_id
    SET c.thumbs = j.thumbs, c.version = c.version + 1, c.heat = j.heat, c.active_day = j.active_day
  </update>

  <!-- One statement, and so one snapshot. -->
  <select id="countsAndRows" resultType="_long[]">
    SELECT j.n - 1, IF(c.deleted, -1, c.thumbs), c.version, t.user_id IS NOT NULL
    FROM <include refid="pairs"/>
    STRAIGHT_JOIN blog_count c FORCE INDEX (PRIMARY) ON c.blog_id = j.blog_id
    LEFT JOIN <include refid="thumbOfPair"/>
  </select>

  <!-- A scalar subquery stops at a user's first row. As EXISTS, it could be planned as a pass over the table. -->
  <select id="usersWithThumbs" resultType="long">
    SELECT j.user_id
    FROM JSON_TABLE(#{userIds}, '$[*]' COLUMNS (user_id BIGINT PATH '$')) j
    WHERE (SELECT t.blog_id FROM thumb t FORCE INDEX (PRIMARY) WHERE t.user_id = j.user_id LIMIT 1) IS NOT NULL
  </select>

  <select id="highestBlogIds" resultType="_long[]">
    <foreach collection="userIds" item="userId" separator="UNION ALL">
      (SELECT user_id, blog_id FROM thumb FORCE INDEX (PRIMARY)
       WHERE user_id = #{userId} ORDER BY blog_id DESC LIMIT #{limit})
    </foreach>
  </select>

  <select id="likers" resultType="long">
    SELECT user_id FROM thumb FORCE INDEX (by_blog) WHERE blog_id = #{blogId} LIMIT #{limit}
  </select>
</mapper>

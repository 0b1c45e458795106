package dev.thumbs.blog.db;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Named numbers that all instances share. A change holds the counter's lock until its transaction ends. */
@Mapper
public interface Counters {

    /** The rows of the {@code counter} table. */
    enum Name {
        PARTITIONS,
        LAST_ID,
        RESTRICTIONS
    }

    /** Reads a counter, and keeps others from changing it until the transaction ends. */
    @Select("SELECT number FROM counter WHERE name = #{name} LOCK IN SHARE MODE")
    long hold(Name name);

    @Update("UPDATE counter SET number = #{number} WHERE name = #{name} AND number = 0")
    void setOnce(Name name, long number);

    @Update("UPDATE counter SET number = GREATEST(number + 1, #{least}) WHERE name = #{name}")
    void raise(Name name, long least);

    /** The next number, no lower than {@code least}. Call it in a transaction. */
    default long next(Name name, long least) {
        raise(name, least);
        return hold(name);
    }
}

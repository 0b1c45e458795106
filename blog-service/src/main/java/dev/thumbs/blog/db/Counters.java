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
        PACED_TIME,
        PULSE,
        RESTRICTIONS
    }

    /** Reads a counter, and keeps others from changing it until the transaction ends. */
    @Select("SELECT number FROM counter WHERE name = #{name} LOCK IN SHARE MODE")
    long hold(Name name);

    @Update("UPDATE counter SET number = #{number} WHERE name = #{name} AND number = 0")
    void setOnce(Name name, long number);

    /** Reads a counter that the transaction may go on to change. */
    @Select("SELECT number FROM counter WHERE name = #{name} FOR UPDATE")
    long lock(Name name);

    @Update("UPDATE counter SET number = GREATEST(number + #{step}, #{least}) WHERE name = #{name}")
    void raise(Name name, long step, long least);

    /** Raises a counter towards a target, by no more than a step. */
    @Update(
            "UPDATE counter SET number = LEAST(number + #{step}, #{target}) WHERE name = #{name} AND number < #{target}")
    void approach(Name name, long target, long step);

    /** The next number, no lower than {@code least}. Call it in a transaction. */
    default long next(Name name, long least) {
        raise(name, 1, least);
        return hold(name);
    }
}

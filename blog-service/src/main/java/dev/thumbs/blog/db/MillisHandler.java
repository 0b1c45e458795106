package dev.thumbs.blog.db;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.springframework.stereotype.Component;

/** Times are stored as epoch milliseconds, which no server or driver setting can shift or round. */
@Component
final class MillisHandler extends BaseTypeHandler<Instant> {

    @Override
    public void setNonNullParameter(PreparedStatement statement, int index, Instant time, JdbcType type)
            throws SQLException {
        statement.setLong(index, time.toEpochMilli());
    }

    @Override
    public Instant getNullableResult(ResultSet result, String column) throws SQLException {
        return Instant.ofEpochMilli(result.getLong(column));
    }

    @Override
    public Instant getNullableResult(ResultSet result, int column) throws SQLException {
        return Instant.ofEpochMilli(result.getLong(column));
    }

    @Override
    public Instant getNullableResult(CallableStatement call, int column) throws SQLException {
        return Instant.ofEpochMilli(call.getLong(column));
    }
}

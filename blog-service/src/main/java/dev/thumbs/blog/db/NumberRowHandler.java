package dev.thumbs.blog.db;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.springframework.stereotype.Component;

/** Reads a whole result row as a {@code long[]}, which spares the hot statements MyBatis's reflective mapping. */
@Component
final class NumberRowHandler extends BaseTypeHandler<long[]> {

    @Override
    public long[] getNullableResult(ResultSet result, String firstColumn) throws SQLException {
        return getNullableResult(result, 1);
    }

    @Override
    public long[] getNullableResult(ResultSet result, int firstColumn) throws SQLException {
        long[] row = new long[result.getMetaData().getColumnCount()];
        for (int i = 0; i < row.length; i++) {
            row[i] = result.getLong(i + 1);
        }
        return row;
    }

    @Override
    public long[] getNullableResult(CallableStatement call, int column) {
        throw new UnsupportedOperationException("A row of numbers is not a procedure's result");
    }

    @Override
    public void setNonNullParameter(PreparedStatement statement, int index, long[] numbers, JdbcType type) {
        throw new UnsupportedOperationException("Pass numbers as JsonRows");
    }
}

package dev.thumbs.deploy.transfer;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One record of a file.
 *
 * @param line where it begins, from 1
 * @param cells in the order of {@link Selection#wanted}; then any that lie past the end of the header
 * @param flaw what is wrong with its shape, if anything is
 */
record Row(long line, List<String> cells, @Nullable String flaw) {

    Row with(UnaryOperator<String> change) {
        return new Row(line, cells.stream().map(change).toList(), flaw);
    }
}

package dev.thumbs.deploy.transfer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a file.
 *
 * @param line where it begins, from 1
 * @param cells as written, in the order of {@link Kind#columns}; then any that lie past the end of the header
 * @param flaw what is wrong with its shape, if anything is
 */
record Row(long line, List<String> cells, @Nullable String flaw) {

    int characters() {
        return cells.stream().mapToInt(String::length).sum();
    }
}

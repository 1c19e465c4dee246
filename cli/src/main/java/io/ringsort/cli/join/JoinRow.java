package io.ringsort.cli.join;

import io.ringsort.codec.Text;

/**
 * A row taken apart for a join, with its cells as they were written.
 *
 * @param key the cells that it is joined on, with separators between them
 * @param others the other cells, each with a separator in front
 */
public record JoinRow(Text key, Text others) {
    JoinRow copy() {
        return new JoinRow(key.copy(), others.copy());
    }
}

package io.ringsort.table.internal.files;

import java.io.IOException;
import java.nio.channels.Channel;

/** Opens a channel when it is first needed. */
@FunctionalInterface
public interface Opener<C extends Channel> {
    C open() throws IOException;
}

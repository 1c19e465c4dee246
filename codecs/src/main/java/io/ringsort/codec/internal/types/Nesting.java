package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import java.util.ArrayList;
import java.util.List;

/** Watches the types that can contain themselves, so that neither a cycle nor a long chain overflows the stack. */
public final class Nesting {
    /** Writing and reading recurse, at up to 3 KiB a level while they are interpreted. A thread's default stack is 1 MiB. */
    public static final int MAX_DEPTH = 200;

    /** The objects that this thread is in the middle of. It is empty between calls. */
    private static final ThreadLocal<List<Object>> OPEN = ThreadLocal.withInitial(ArrayList::new);

    private Nesting() {}

    public static <T> ValueCodec<T> watching(Codec<T> codec) {
        return ValueCodec.around(codec)
                .writtenBy((value, out) -> {
                    List<Object> open = OPEN.get();
                    int depth = enterToWrite(open, value);
                    try {
                        codec.write(value, out);
                    } finally {
                        leave(open, depth);
                    }
                })
                .readBy(in -> {
                    List<Object> open = OPEN.get();
                    int depth = enterToRead(open);
                    try {
                        return codec.read(in);
                    } finally {
                        leave(open, depth);
                    }
                });
    }

    private static int enterToWrite(List<Object> open, Object value) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i) == value) {
                throw new FieldException("it closes a cycle, back to a "
                        + value.getClass().getName() + " that contains it; make a field on the way transient");
            }
        }
        if (open.size() == MAX_DEPTH) {
            throw new FieldException(
                    "objects are nested more than " + MAX_DEPTH + " deep; keep a long chain in a list");
        }
        open.add(value);
        return open.size() - 1;
    }

    private static int enterToRead(List<Object> open) {
        if (open.size() == MAX_DEPTH) {
            throw new CodecException("the bytes nest objects more than " + MAX_DEPTH + " deep");
        }
        open.add(Nesting.class);
        return open.size() - 1;
    }

    /** Also drops what deeper levels left, if a small stack overflowed before they could. */
    private static void leave(List<Object> open, int depth) {
        while (open.size() > depth) {
            open.remove(open.size() - 1);
        }
    }
}

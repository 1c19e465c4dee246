package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import java.util.ArrayList;
import java.util.List;

/** Watches the types that can contain themselves, so that neither a cycle nor a long chain overflows the stack. */
public final class Nesting {
    /** Writing and reading recurse, and this many levels fit a thread's default stack even while they are interpreted. */
    public static final int MAX_DEPTH = 256;

    /** The objects that this thread is in the middle of. It is empty between calls. */
    private static final ThreadLocal<List<Object>> OPEN = ThreadLocal.withInitial(ArrayList::new);

    private Nesting() {}

    public static <T> ValueCodec<T> watching(Codec<T> codec) {
        return ValueCodec.around(codec)
                .writtenBy((value, out) -> {
                    List<Object> open = enterToWrite(value);
                    try {
                        codec.write(value, out);
                    } finally {
                        open.remove(open.size() - 1);
                    }
                })
                .readBy(in -> {
                    List<Object> open = enterToRead();
                    try {
                        return codec.read(in);
                    } finally {
                        open.remove(open.size() - 1);
                    }
                })
                .hashedBy(null);
    }

    private static List<Object> enterToWrite(Object value) {
        List<Object> open = OPEN.get();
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
        return open;
    }

    private static List<Object> enterToRead() {
        List<Object> open = OPEN.get();
        if (open.size() == MAX_DEPTH) {
            throw new CodecException("the bytes nest objects more than " + MAX_DEPTH + " deep");
        }
        open.add(Nesting.class);
        return open;
    }
}

package io.ringsort.codec.internal.types;

import static java.lang.invoke.MethodType.methodType;

import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the fields of a record or class. Each is one method handle, which the JIT compiles as if it had been
 * written by hand for this class: without a call or a box for each field.
 */
public final class Components {
    private static final MethodType WRITING = methodType(void.class, Object.class, Encoder.class);

    private final Fields fields;
    private final MethodHandle writer;
    private final MethodHandle reader;

    /**
     * @param parts one for each member
     * @param withPaths whether a failure to write is given the path of its field
     */
    public Components(Fields fields, List<Part> parts, boolean withPaths) {
        this.fields = fields;
        List<Fields.Member> members = fields.members();
        List<MethodHandle> writers = new ArrayList<>();
        List<MethodHandle> readers = new ArrayList<>();
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle write = lookup.findVirtual(withPaths ? Named.class : Part.class, "write", WRITING);
            MethodHandle read = lookup.findVirtual(Part.class, "read", methodType(Object.class, Decoder.class));
            for (int i = 0; i < parts.size(); i++) {
                Object target = withPaths ? new Named(members.get(i).name(), parts.get(i)) : parts.get(i);
                writers.add(MethodHandles.filterArguments(write.bindTo(target), 0, fields.getter(i)));
                readers.add(read.bindTo(parts.get(i)));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        writer = Fields.inTurn(WRITING, writers);
        reader = fields.maker(Decoder.class, readers);
    }

    record Named(String name, Part part) {
        void write(@Nullable Object value, Encoder out) throws IOException {
            try {
                part.write(value, out);
            } catch (CodecException e) {
                throw FieldException.from(e).within(name);
            }
        }
    }

    public void write(Object object, Encoder out) throws IOException {
        try {
            writer.invokeExact(object, out);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw fields.unchecked(e);
        }
    }

    public Object read(Decoder in) throws IOException {
        try {
            return (Object) reader.invokeExact(in);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw fields.unchecked(e);
        }
    }
}

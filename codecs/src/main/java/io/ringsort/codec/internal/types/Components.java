package io.ringsort.codec.internal.types;

import static java.lang.invoke.MethodType.methodType;

import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a record apart and puts it together. Writing and reading are one method handle each, which the JIT compiles as if
 * they had been written by hand for this record: without a call or a box for each component.
 */
public final class Components {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final MethodType WRITING = methodType(void.class, Object.class, Encoder.class);

    private final Class<?> type;
    private final List<MethodHandle> getters = new ArrayList<>();
    private final MethodHandle writer;
    private final MethodHandle reader;

    /** @param parts one for each component */
    public Components(Class<?> type, List<Part> parts) {
        this.type = type;
        RecordComponent[] declared = type.getRecordComponents();
        try {
            MethodHandle write = LOOKUP.findVirtual(Part.class, "write", WRITING);
            MethodHandle read = LOOKUP.findVirtual(Part.class, "read", methodType(Object.class, Decoder.class));
            List<MethodHandle> writers = new ArrayList<>();
            MethodHandle[] readers = new MethodHandle[declared.length];
            for (int i = 0; i < declared.length; i++) {
                Method accessor = declared[i].getAccessor();
                accessor.setAccessible(true);
                getters.add(LOOKUP.unreflect(accessor).asType(MethodType.genericMethodType(1)));
                writers.add(MethodHandles.filterArguments(write.bindTo(parts.get(i)), 0, getters.get(i)));
                readers[i] = read.bindTo(parts.get(i));
            }
            Constructor<?> canonical = type.getDeclaredConstructor(
                    Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            MethodHandle constructor =
                    LOOKUP.unreflectConstructor(canonical).asType(MethodType.genericMethodType(declared.length));
            writer = inTurn(writers);
            reader = MethodHandles.permuteArguments(
                    MethodHandles.filterArguments(constructor, 0, readers), // which calls them from left to right
                    methodType(Object.class, Decoder.class),
                    new int[declared.length]);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "cannot reach " + type.getName() + ": open its package to the module io.ringsort.codec", e);
        }
    }

    private static MethodHandle inTurn(List<MethodHandle> steps) {
        if (steps.size() <= 1) {
            return steps.isEmpty() ? MethodHandles.empty(WRITING) : steps.get(0);
        }
        int half = steps.size() / 2;
        return MethodHandles.foldArguments(inTurn(steps.subList(half, steps.size())), inTurn(steps.subList(0, half)));
    }

    public void write(Object record, Encoder out) throws IOException {
        try {
            writer.invokeExact(record, out);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public Object read(Decoder in) throws IOException {
        try {
            return (Object) reader.invokeExact(in);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public @Nullable Object get(int component, Object record) {
        try {
            return (Object) getters.get(component).invokeExact(record);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new CodecException(type.getName() + " threw", thrown);
    }
}

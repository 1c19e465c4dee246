package io.ringsort.buffer.internal.memory;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * The calls of {@code java.lang.foreign}, from code that JDK 17 compiles. Each is a constant method handle, which the JIT
 * inlines as it would a direct call. A segment is an {@code Object} here, and an arena an {@link AutoCloseable}.
 */
final class Foreign {
    private static final MethodHandle NEW_ARENA;
    private static final MethodHandle ALLOCATE;
    private static final MethodHandle MAP;
    private static final MethodHandle AS_BUFFER;
    private static final MethodHandle GET_BYTE;
    private static final MethodHandle GET_LONG;
    private static final MethodHandle SET_LONG;
    private static final MethodHandle COPY;
    private static final MethodHandle COPY_IN;
    private static final MethodHandle COPY_OUT;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.publicLookup();
            Class<?> arena = Class.forName("java.lang.foreign.Arena");
            Class<?> segment = Class.forName("java.lang.foreign.MemorySegment");
            Class<?> layout = Class.forName("java.lang.foreign.ValueLayout");
            Field oneByte = layout.getField("JAVA_BYTE");
            Field oneLong = layout.getField("JAVA_LONG_UNALIGNED");
            NEW_ARENA = erase(lookup.findStatic(arena, "ofShared", methodType(arena)));
            ALLOCATE = erase(lookup.findVirtual(arena, "allocate", methodType(segment, long.class, long.class)));
            MAP = erase(lookup.findVirtual(
                    FileChannel.class,
                    "map",
                    methodType(segment, FileChannel.MapMode.class, long.class, long.class, arena)));
            AS_BUFFER = erase(lookup.findVirtual(segment, "asByteBuffer", methodType(ByteBuffer.class)));
            GET_BYTE = bind(
                    lookup.findVirtual(segment, "get", methodType(byte.class, oneByte.getType(), long.class)),
                    1,
                    oneByte);
            GET_LONG = bind(
                    lookup.findVirtual(segment, "get", methodType(long.class, oneLong.getType(), long.class)),
                    1,
                    oneLong);
            SET_LONG = bind(
                    lookup.findVirtual(
                            segment, "set", methodType(void.class, oneLong.getType(), long.class, long.class)),
                    1,
                    oneLong);
            COPY = erase(lookup.findStatic(
                    segment, "copy", methodType(void.class, segment, long.class, segment, long.class, long.class)));
            COPY_IN = bind(
                    lookup.findStatic(
                            segment,
                            "copy",
                            methodType(void.class, Object.class, int.class, segment, layout, long.class, int.class)),
                    3,
                    oneByte);
            COPY_OUT = bind(
                    lookup.findStatic(
                            segment,
                            "copy",
                            methodType(void.class, segment, layout, long.class, Object.class, int.class, int.class)),
                    1,
                    oneByte);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JVM lacks a part of java.lang.foreign", e);
        }
    }

    private Foreign() {}

    private static MethodHandle erase(MethodHandle handle) {
        return handle.asType(handle.type().erase());
    }

    private static MethodHandle bind(MethodHandle handle, int position, Field constant) throws IllegalAccessException {
        return erase(MethodHandles.insertArguments(handle, position, constant.get(null)));
    }

    static AutoCloseable newArena() {
        try {
            return (AutoCloseable) (Object) NEW_ARENA.invokeExact();
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void close(AutoCloseable arena) {
        try {
            arena.close();
        } catch (Exception e) {
            throw unchecked(e);
        }
    }

    /** Returns zeros, so every page has been touched. */
    static Object allocate(AutoCloseable arena, long bytes, long alignment) {
        try {
            return (Object) ALLOCATE.invokeExact((Object) arena, bytes, alignment);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static Object map(AutoCloseable arena, FileChannel file, long offset, long bytes) throws IOException {
        try {
            return (Object) MAP.invokeExact(
                    (Object) file, (Object) FileChannel.MapMode.READ_ONLY, offset, bytes, (Object) arena);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static ByteBuffer asBuffer(Object segment) {
        try {
            return (ByteBuffer) (Object) AS_BUFFER.invokeExact(segment);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static byte getByte(Object segment, long offset) {
        try {
            return (byte) GET_BYTE.invokeExact(segment, offset);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static long getLong(Object segment, long offset) {
        try {
            return (long) GET_LONG.invokeExact(segment, offset);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void setLong(Object segment, long offset, long value) {
        try {
            SET_LONG.invokeExact(segment, offset, value);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void copy(Object source, Object target, long bytes) {
        try {
            COPY.invokeExact(source, 0L, target, 0L, bytes);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void copyIn(byte[] source, int from, Object segment, long offset, int length) {
        try {
            COPY_IN.invokeExact((Object) source, from, segment, offset, length);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static void copyOut(Object segment, long offset, byte[] target, int to, int length) {
        try {
            COPY_OUT.invokeExact(segment, offset, (Object) target, to, length);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
    }
}

package io.ringsort.buffer.internal.task;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lends out scratch objects, so that there are only as many as there are threads at work. */
public final class ScratchPool<T> {
    private final Supplier<T> factory;
    private final ArrayDeque<T> idle = new ArrayDeque<>();

    public ScratchPool(Supplier<T> factory) {
        this.factory = factory;
    }

    /** Leaves the idle objects to the garbage collector. */
    public void clear() {
        synchronized (idle) {
            idle.clear();
        }
    }

    /** An object whose user throws is not lent again, since it may be in any state. */
    public void use(Consumer<T> user) {
        T item;
        synchronized (idle) {
            item = idle.poll();
        }
        if (item == null) {
            item = factory.get();
        }
        user.accept(item);
        synchronized (idle) {
            idle.push(item);
        }
    }
}

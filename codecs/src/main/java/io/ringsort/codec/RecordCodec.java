package io.ringsort.codec;

import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a Java record as its components, one after another. */
final class RecordCodec<R extends Record> implements Codec<R>, KnownLayout {
    private record Component(String name, Codec<Object> codec, MethodHandle accessor) {
        /** A nested record counts with all its components, whatever order it has as a key. */
        RawComparator order() {
            Codec<?> any = codec;
            return any instanceof RecordCodec<?> nested ? nested.componentOrder() : codec.comparator();
        }

        KeyLayout layout() {
            Codec<?> any = codec;
            return any instanceof RecordCodec<?> nested ? nested.layout : KeyLayout.readBy(codec.comparator());
        }
    }

    private final Class<R> type;
    private final List<Component> components = new ArrayList<>();
    private final MethodHandle constructor;
    private final List<String> orderBy;
    private final KeyLayout layout;

    /** Indexes of the components that order and hash a key, most significant first. */
    private final int[] keyComponents;

    static <R extends Record> Codec<R> of(Class<R> type, String... orderBy) {
        return new RecordCodec<>(type, List.of(orderBy), List.of());
    }

    private RecordCodec(Class<R> type, List<String> orderBy, List<Class<?>> enclosing) {
        if (enclosing.contains(type)) {
            throw new IllegalArgumentException(type.getName() + " contains itself; write its codec with Codecs.of");
        }
        this.type = type;
        this.orderBy = orderBy;
        List<Class<?>> path = Stream.concat(enclosing.stream(), Stream.of(type)).toList();
        RecordComponent[] declared = type.getRecordComponents();
        try {
            for (RecordComponent component : declared) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                MethodHandle getter = MethodHandles.lookup().unreflect(accessor);
                components.add(new Component(
                        component.getName(),
                        codecFor(component, path),
                        getter.asType(MethodType.genericMethodType(1))));
            }
            Constructor<R> canonical = type.getDeclaredConstructor(
                    Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            constructor = MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asType(MethodType.genericMethodType(declared.length))
                    .asSpreader(Object[].class, declared.length);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "cannot reach " + type.getName() + ": open its package to the module io.ringsort.codec", e);
        }
        layout = KeyLayout.concat(components.stream().map(Component::layout).toList());
        keyComponents = orderBy.isEmpty()
                ? IntStream.range(0, declared.length).toArray()
                : orderBy.stream().mapToInt(this::indexOf).toArray();
        if (Arrays.stream(keyComponents).distinct().count() < keyComponents.length) {
            throw new IllegalArgumentException(orderBy + " names a component of " + type.getName() + " twice");
        }
    }

    private int indexOf(String term) {
        List<String> names = components.stream().map(Component::name).toList();
        int index = names.indexOf(term.startsWith("-") ? term.substring(1) : term);
        if (index < 0) {
            throw new IllegalArgumentException(type.getName() + " has no component " + term + ", only " + names);
        }
        return index;
    }

    // The codec is only given values of this component, and an enum's natural order is that of its ordinals.
    @SuppressWarnings({"unchecked", "EnumOrdinal"})
    private static Codec<Object> codecFor(RecordComponent component, List<Class<?>> enclosing) {
        Class<?> boxed = MethodType.methodType(component.getType()).wrap().returnType();
        if (boxed.isRecord()) {
            return (Codec<Object>) (Codec<?>) new RecordCodec<>(boxed.asSubclass(Record.class), List.of(), enclosing);
        }
        if (boxed.isEnum()) {
            Object[] constants = boxed.getEnumConstants();
            return Codecs.<Object>of(
                            Object.class,
                            (value, out) -> out.writeInt(((Enum<?>) value).ordinal()),
                            in -> constant(boxed, constants, in.readInt()))
                    .orderedBy(RawComparators.INT);
        }
        if (boxed == Character.class) {
            return Codecs.<Object>of(
                            Object.class, (value, out) -> out.writeInt((Character) value), in -> (char) in.readInt())
                    .orderedBy(RawComparators.INT);
        }
        return (Codec<Object>) Stream.<Codec<?>>of(
                        Codecs.TEXT,
                        Codecs.STRING,
                        Codecs.BYTES,
                        Codecs.BOOLEAN,
                        Codecs.BYTE,
                        Codecs.SHORT,
                        Codecs.INT,
                        Codecs.LONG,
                        Codecs.FLOAT,
                        Codecs.DOUBLE)
                .filter(codec -> codec.type() == boxed)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no built-in codec for component " + component + " of "
                        + component.getDeclaringRecord().getName() + "; write the record's codec with Codecs.of"));
    }

    private static Object constant(Class<?> type, Object[] constants, int ordinal) {
        if (ordinal < 0 || ordinal >= constants.length) {
            throw new CodecException(type.getName() + " has no constant number " + ordinal);
        }
        return constants[ordinal];
    }

    @Override
    public Class<R> type() {
        return type;
    }

    @Override
    public void write(R value, Encoder out) throws IOException {
        for (Component component : components) {
            component.codec().write(get(component, value), out);
        }
    }

    @Override
    public R read(Decoder in) throws IOException {
        Object[] arguments = new Object[components.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = components.get(i).codec().read(in);
        }
        try {
            return type.cast((Object) constructor.invokeExact(arguments));
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public int hash(R value) {
        int hash = 0;
        for (int index : keyComponents) {
            Component component = components.get(index);
            hash = 31 * hash + component.codec().hash(get(component, value));
        }
        return hash;
    }

    @Override
    public RawComparator comparator() {
        return orderBy.isEmpty() && RawComparators.hasOrder(type) ? RawComparators.lookUp(this) : componentOrder();
    }

    private RawComparator componentOrder() {
        List<RawComparator> fields = new ArrayList<>();
        for (Component component : components) {
            RawComparator field = component.order();
            fields.add(orderBy.contains("-" + component.name()) ? field.reversed() : field);
        }
        return SortKeyOrder.composite(fields, keyComponents);
    }

    @Override
    public KeyLayout layout() {
        return layout;
    }

    /** Names components of the wanted types, with a preference for those that order the key. */
    @Override
    public String suggestOrder(KeyLayout wanted) {
        List<Component> candidates = IntStream.concat(
                        Arrays.stream(keyComponents), IntStream.range(0, components.size()))
                .distinct()
                .mapToObj(components::get)
                .toList();
        List<Component> chosen = new ArrayList<>();
        KeyLayout rest = wanted;
        for (Component candidate : candidates) {
            if (rest.startsWith(candidate.layout())) {
                chosen.add(candidate);
                rest = rest.after(candidate.layout());
            }
        }
        String names = (chosen.isEmpty() ? candidates.stream().limit(1) : chosen.stream())
                .map(component -> ", \"" + component.name() + '"')
                .collect(Collectors.joining());
        return "Codecs.ofRecord(" + type.getSimpleName() + ".class" + names + ").comparator()";
    }

    private Object get(Component component, R record) {
        Object value;
        try {
            value = (Object) component.accessor().invokeExact((Object) record);
        } catch (Throwable e) {
            throw unchecked(e);
        }
        if (value == null) {
            throw new CodecException(component.name() + " is null in " + record);
        }
        return value;
    }

    private RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new CodecException(type.getName() + " threw", thrown);
    }
}

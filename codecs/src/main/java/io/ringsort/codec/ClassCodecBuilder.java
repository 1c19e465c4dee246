package io.ringsort.codec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Describes the codec of a class that needs more than {@link Codecs#ofClass} can find out.
 *
 * <pre>{@code
 * Codecs.classBuilder(Order.class).subclasses(Card.class, Transfer.class).with(Money.class, moneyCodec).build()
 * }</pre>
 *
 * @param <T> the class
 */
public final class ClassCodecBuilder<T> {
    private final Class<T> type;
    private final Map<Class<?>, Codec<?>> given = new HashMap<>();
    private final List<Class<?>> subclasses = new ArrayList<>();
    private List<String> orderBy = List.of();

    ClassCodecBuilder(Class<T> type) {
        this.type = Objects.requireNonNull(type, "type");
    }

    /** Names the fields that order and hash a key, as {@link Codecs#ofClass} does. */
    public ClassCodecBuilder<T> orderBy(String... fields) {
        orderBy = List.of(fields);
        return this;
    }

    /** Lets these classes stand wherever one of your own classes or interfaces that they extend is declared, as if that were sealed. */
    public ClassCodecBuilder<T> subclasses(Class<?>... classes) {
        subclasses.addAll(List.of(classes));
        return this;
    }

    /**
     * Stores every field or element that is declared as {@code declared} with {@code codec}, which never sees a null. To order by
     * the name of such a field, the codec's order must be on the radix path.
     */
    public <F> ClassCodecBuilder<T> with(Class<? super F> declared, Codec<F> codec) {
        given.put(Objects.requireNonNull(declared, "declared"), Objects.requireNonNull(codec, "codec"));
        return this;
    }

    /**
     * Makes the codec.
     *
     * @throws IllegalArgumentException if a name is unknown or repeated, a field cannot be stored, or none can hold a subclass
     */
    @SuppressWarnings("unchecked") // the walk starts at this type
    public Codec<T> build() {
        return (Codec<T>) new ClassWalk(type, given, subclasses, orderBy).codec();
    }
}

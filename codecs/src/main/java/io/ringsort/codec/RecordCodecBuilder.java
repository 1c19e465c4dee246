package io.ringsort.codec;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Describes the codec of a record that needs more than {@link Codecs#ofRecord} offers.
 *
 * <pre>{@code
 * Codecs.recordBuilder(Sale.class).orderBy("day").nullable("discount").with(Currency.class, currencies).build()
 * }</pre>
 *
 * @param <R> the record
 */
public final class RecordCodecBuilder<R extends Record> {
    private final Class<R> type;
    private final Map<Class<?>, Codec<?>> given = new HashMap<>();
    private final Set<String> nullable = new LinkedHashSet<>();
    private List<String> orderBy = List.of();

    RecordCodecBuilder(Class<R> type) {
        this.type = Objects.requireNonNull(type, "type");
    }

    /** Names the components that order and hash a key, as {@link Codecs#ofRecord} does. */
    public RecordCodecBuilder<R> orderBy(String... components) {
        orderBy = List.of(components);
        return this;
    }

    /**
     * Lets boxes and nested records be null, at a byte each. A component of a nested record is named with dots, also
     * through collections: {@code "lines.quantity"}. Other components may be null without being named.
     */
    public RecordCodecBuilder<R> nullable(String... components) {
        nullable.addAll(List.of(components));
        return this;
    }

    /**
     * Stores every component or element that is declared as {@code declared} with {@code codec}, which never sees a
     * null. To order by such a component, the codec's order must be on the radix path.
     */
    public <T> RecordCodecBuilder<R> with(Class<? super T> declared, Codec<T> codec) {
        given.put(Objects.requireNonNull(declared, "declared"), Objects.requireNonNull(codec, "codec"));
        return this;
    }

    /**
     * Makes the codec.
     *
     * @throws IllegalArgumentException if a name is unknown or repeated, or a component has no codec
     */
    @SuppressWarnings("unchecked") // the walk starts at this type
    public Codec<R> build() {
        return (Codec<R>) new RecordWalk(type, given, nullable).codec(orderBy);
    }
}

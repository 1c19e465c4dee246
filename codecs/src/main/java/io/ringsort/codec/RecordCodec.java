package io.ringsort.codec;

import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.types.Components;
import io.ringsort.codec.internal.types.Part;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a Java record as its components, one after another. */
final class RecordCodec<R> implements Codec<R>, KnownLayout {
    private final Class<R> type;
    private final List<String> names;
    private final List<Part> parts;
    private final Components components;
    private final List<String> orderBy;
    private final boolean nested;
    private final KeyLayout layout;

    /** Indexes of the components that order and hash a key, most significant first. */
    private final int[] keyComponents;

    /** Made when it is first wanted, since a value needs none. */
    private volatile @Nullable RawComparator componentOrder;

    /** @param nested whether it counts with all its components, whatever order its type has as a key */
    RecordCodec(Class<R> type, List<Part> parts, List<String> orderBy, boolean nested) {
        this.type = type;
        this.parts = parts;
        this.orderBy = orderBy;
        this.nested = nested;
        names = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        components = new Components(type, parts);
        layout = KeyLayout.concat(parts.stream().map(Part::layout).toList());
        keyComponents = orderBy.isEmpty()
                ? IntStream.range(0, parts.size()).toArray()
                : orderBy.stream().mapToInt(this::indexOf).toArray();
        if (Arrays.stream(keyComponents).distinct().count() < keyComponents.length) {
            throw new IllegalArgumentException(orderBy + " names a component of " + type.getName() + " twice");
        }
        if (!orderBy.isEmpty()) {
            componentOrder = newComponentOrder();
        }
    }

    private int indexOf(String term) {
        int index = names.indexOf(term.startsWith("-") ? term.substring(1) : term);
        if (index < 0) {
            throw new IllegalArgumentException(type.getName() + " has no component " + term + ", only " + names);
        }
        return index;
    }

    @Override
    public Class<R> type() {
        return type;
    }

    @Override
    public void write(R value, Encoder out) throws IOException {
        components.write(value, out);
    }

    @Override
    public R read(Decoder in) throws IOException {
        return type.cast(components.read(in));
    }

    @Override
    public int hash(R value) {
        int hash = 0;
        for (int index : keyComponents) {
            hash = 31 * hash + parts.get(index).hash(components.get(index, value));
        }
        return hash;
    }

    @Override
    public boolean hashesTiesAlike() {
        return !hasUsersOrder()
                && Arrays.stream(keyComponents)
                        .allMatch(index ->
                                KnownLayout.hashesTiesAlike(parts.get(index).codec()));
    }

    private boolean hasUsersOrder() {
        return !nested && orderBy.isEmpty() && RawComparators.hasOrder(type);
    }

    @Override
    public RawComparator comparator() {
        if (hasUsersOrder()) {
            return RawComparators.lookUp(this);
        }
        RawComparator order = componentOrder;
        if (order == null) {
            order = newComponentOrder();
            componentOrder = order;
        }
        return order;
    }

    private RawComparator newComponentOrder() {
        RawComparator[] fields = parts.stream().map(Part::ignored).toArray(RawComparator[]::new);
        List<Comparator<Object>> onObjects = new ArrayList<>();
        for (int index : keyComponents) {
            boolean descending = orderBy.contains("-" + names.get(index));
            fields[index] = orderOf(index, descending);
            Comparator<Object> natural = parts.get(index).naturalOrder();
            if (natural != null) {
                onObjects.add(Comparator.comparing(
                        record -> components.get(index, record),
                        Comparator.nullsLast(descending ? natural.reversed() : natural)));
            }
        }
        SortKeyOrder order = SortKeyOrder.composite(List.of(fields), keyComponents);
        return onObjects.size() < Math.max(1, keyComponents.length)
                ? order
                : order.matching(
                        type,
                        onObjects.stream().reduce(Comparator::thenComparing).orElseThrow());
    }

    private RawComparator orderOf(int index, boolean descending) {
        Part part = parts.get(index);
        try {
            RawComparator ascending = part.codec().comparator();
            return part.order(descending ? ascending.reversed() : ascending);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "cannot sort " + type.getName() + " by its component " + names.get(index)
                            + ", which has no built-in order; name others, or set a SortOrder",
                    e);
        }
    }

    @Override
    public KeyLayout layout() {
        return layout;
    }

    @Override
    public String description() {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> names.get(i) + ":" + parts.get(i).description())
                .collect(Collectors.joining(",", "record(", ")"));
    }

    /** Names components of the wanted types, with a preference for those that order the key. */
    @Override
    public String suggestOrder(KeyLayout wanted) {
        List<Integer> candidates = IntStream.concat(Arrays.stream(keyComponents), IntStream.range(0, parts.size()))
                .distinct()
                .boxed()
                .toList();
        List<Integer> chosen = new ArrayList<>();
        KeyLayout rest = wanted;
        for (int candidate : candidates) {
            if (rest.startsWith(parts.get(candidate).layout())) {
                chosen.add(candidate);
                rest = rest.after(parts.get(candidate).layout());
            }
        }
        String named = (chosen.isEmpty() ? candidates.stream().limit(1) : chosen.stream())
                .map(component -> ", \"" + names.get(component) + '"')
                .collect(Collectors.joining());
        return "Codecs.ofRecord(" + type.getSimpleName() + ".class" + named + ").comparator()";
    }
}

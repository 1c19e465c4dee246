package io.ringsort.codec;

import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.types.Components;
import io.ringsort.codec.internal.types.FieldException;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.codec.internal.types.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a record as its components, or a plain class as its fields, one after another. */
final class RecordCodec<R> implements Codec<R>, KnownLayout {
    /** The complaint about a value whose class is not the declared one, after that class's name. */
    static final String UNNAMED_SUBCLASS =
            "a subclass that would not come back as one; name it with Codecs.classBuilder(...).subclasses(...)";

    /** Enough for a message. There may be a path for each way through a graph of classes. */
    private static final int MAX_TRANSIENT_PATHS = 16;

    private final Class<R> type;
    private final Fields fields;
    private final List<String> transientFields;
    private final List<String> names;
    private final List<Part> parts;
    private final Components components;
    private final List<String> orderBy;
    private final boolean nested;
    private final boolean ofClass;
    private final KeyLayout layout;

    /** Indexes of the components that order and hash a key, most significant first. */
    private final int[] keyComponents;

    /** Made when it is first wanted, since a value needs none. */
    private volatile @Nullable RawComparator componentOrder;

    /**
     * @param nested whether it counts with all its components, whatever order its type has as a key
     * @param ofClass whether it is made for {@link Codecs#ofClass}, whose failures have paths
     */
    @SuppressWarnings("unchecked") // R stands for the type of the fields
    RecordCodec(Fields fields, List<Part> parts, List<String> orderBy, boolean nested, boolean ofClass) {
        this.fields = fields;
        this.parts = parts;
        this.orderBy = orderBy;
        this.nested = nested;
        this.ofClass = ofClass;
        type = (Class<R>) fields.type();
        names = fields.members().stream().map(Fields.Member::name).toList();
        components = new Components(fields, parts, ofClass);
        Stream<String> inner = IntStream.range(0, parts.size())
                .boxed()
                .flatMap(i -> KnownLayout.transientFields(parts.get(i).codec()).stream()
                        .map(path -> names.get(i) + "." + path));
        transientFields = Stream.concat(fields.transients().stream(), inner)
                .limit(MAX_TRANSIENT_PATHS)
                .toList();
        layout = KeyLayout.concat(parts.stream().map(Part::layout).toList());
        keyComponents = orderBy.isEmpty()
                ? IntStream.range(0, parts.size()).toArray()
                : orderBy.stream().mapToInt(this::indexOf).toArray();
        if (Arrays.stream(keyComponents).distinct().count() < keyComponents.length) {
            throw new IllegalArgumentException(orderBy + " names a " + noun() + " of " + type.getName() + " twice");
        }
        if (!orderBy.isEmpty()) {
            componentOrder = newComponentOrder();
        }
    }

    private String noun() {
        return type.isRecord() ? "component" : "field";
    }

    private int indexOf(String term) {
        String name = term.startsWith("-") ? term.substring(1) : term;
        if (fields.transients().contains(name)) {
            throw new IllegalArgumentException("cannot sort by " + type.getSimpleName() + "." + name
                    + ": it is transient, and so is not stored; remove the modifier");
        }
        int index = names.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(type.getName() + " has no " + noun() + " " + term + ", only " + names);
        }
        return index;
    }

    @Override
    public Class<R> type() {
        return type;
    }

    @Override
    public void write(R value, Encoder out) throws IOException {
        if (value.getClass() != type && type.isInstance(value)) {
            throw new FieldException("it is a " + value.getClass().getName() + ", " + UNNAMED_SUBCLASS);
        }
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
            hash = 31 * hash + parts.get(index).hash(fields.get(index, value));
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
        RawComparator[] orders = parts.stream().map(Part::ignored).toArray(RawComparator[]::new);
        List<Comparator<Object>> onObjects = new ArrayList<>();
        for (int index : keyComponents) {
            boolean descending = orderBy.contains("-" + names.get(index));
            orders[index] = orderOf(index, descending);
            Comparator<Object> natural = parts.get(index).naturalOrder();
            if (natural != null) {
                onObjects.add(Comparator.comparing(
                        record -> fields.get(index, record),
                        Comparator.nullsLast(descending ? natural.reversed() : natural)));
            }
        }
        SortKeyOrder order = SortKeyOrder.composite(List.of(orders), keyComponents);
        // A sort would check an order on objects for transient fields, which this one cannot read.
        return onObjects.size() < Math.max(1, keyComponents.length) || !transientFields.isEmpty()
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
                    "cannot sort " + type.getName() + " by its " + noun() + " " + names.get(index)
                            + ", which has no built-in order; name others, or set a SortOrder or another comparator",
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

    @Override
    public List<String> transientFields() {
        return transientFields;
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
        return (ofClass ? "Codecs.ofClass(" : "Codecs.ofRecord(") + type.getSimpleName() + ".class" + named
                + ").comparator()";
    }
}

package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A type whose values are of a closed list of classes. One is stored as its class's place in the list, a VInt, and then as that class. */
public final class OneOf {
    /** A class in the list. Its part is also shown the subclasses that are not listed, and may refuse them. */
    public record Variant(String name, Class<?> type, Part part) {
        static Variant of(String name, Codec<?> codec) {
            return new Variant(name, codec.type(), Part.required(codec, ""));
        }
    }

    private final List<Variant> variants;
    private final String ifUnlisted;
    private final Map<Class<?>, Integer> tags = new HashMap<>();

    private OneOf(List<Variant> variants, String ifUnlisted) {
        this.variants = variants;
        this.ifUnlisted = ifUnlisted;
        for (int tag = 0; tag < variants.size(); tag++) {
            tags.put(variants.get(tag).type(), tag);
        }
    }

    /**
     * Returns a codec that sorts by the place in the list first.
     *
     * @param ifUnlisted the complaint about a value of another class, after that class's name
     */
    public static <T> ValueCodec<T> codec(Class<? super T> type, List<Variant> variants, String ifUnlisted) {
        OneOf choice = new OneOf(variants, ifUnlisted);
        return new ValueCodec<T>(
                type,
                variants.stream()
                        .map(variant -> variant.name() + ":" + variant.part().description())
                        .collect(Collectors.joining(",", "oneOf(", ")")),
                KeyLayout.OTHER,
                choice::write,
                choice::read,
                choice::order,
                value -> variants.get(choice.tagOf(value)).part().hash(value),
                variants.stream().map(Variant::part).toList());
    }

    private int tagOf(Object value) {
        Integer exact = tags.get(value.getClass());
        if (exact != null) {
            return exact;
        }
        for (int tag = variants.size() - 1; tag >= 0; tag--) {
            if (variants.get(tag).type().isInstance(value)) {
                return tag;
            }
        }
        throw new FieldException("it is a " + value.getClass().getTypeName() + ", " + ifUnlisted);
    }

    private void write(Object value, Encoder out) throws IOException {
        int tag = tagOf(value);
        out.writeVLong(tag);
        variants.get(tag).part().write(value, out);
    }

    private int readTag(Decoder in) {
        int tag = in.readVInt();
        if (tag < 0 || tag >= variants.size()) {
            throw new CodecException("the bytes name class number " + tag + ", of " + variants.size());
        }
        return tag;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // each variant is a T
    private <T> T read(Decoder in) throws IOException {
        return (T) Objects.requireNonNull(variants.get(readTag(in)).part().read(in));
    }

    private RawComparator order() {
        List<SortKeyOrder.Field> fields =
                variants.stream().map(variant -> variant.part().field()).toList();
        return new SortKeyOrder(KeyLayout.OTHER, (key, out, last) -> {
            int tag = readTag(key);
            out.writeShort(tag);
            fields.get(tag).append(key, out, last);
        });
    }
}

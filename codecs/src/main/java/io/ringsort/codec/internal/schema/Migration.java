package io.ringsort.codec.internal.schema;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.schema.Schema.Slot;
import io.ringsort.codec.internal.types.Containers;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.codec.internal.types.ForwardingCodec;
import io.ringsort.codec.internal.types.JdkValues;
import io.ringsort.codec.internal.types.Nulls;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rewrites stored bytes as those that today's codec would have written. Fields, constants and the classes of a sealed type are matched
 * by name. It works on descriptions and bytes only, so it loads no class, and can pass over a field whose class is gone.
 */
public final class Migration {
    /** Reads one stored value, and appends it in the new form. */
    private interface Step {
        void convert(ByteSource in, ByteSink out);
    }

    private record Pair(Schema from, Schema to) {}

    private static final String CONVERT =
            "; read the file with a class that has the old fields, and save its objects again as the new class";

    /** Each array gets its one step when that is made, which a recursive type's steps cannot wait for. */
    private final Map<Pair, Step[]> steps = new HashMap<>();

    private boolean changesBytes;
    private boolean lostNames;

    private Migration() {}

    /**
     * Returns a codec that reads, as the objects of {@code codec}, what a codec with the description {@code stored} wrote.
     *
     * @param name what to call the value in a message
     * @throws IllegalArgumentException with the path of a field, if the types do not fit
     */
    public static <T> Codec<T> reader(String stored, Codec<T> codec, String name) {
        String wanted = KnownLayout.describe(codec);
        if (stored.equals(wanted)) {
            return codec;
        }
        Migration migration = new Migration();
        Step step = migration.value(Schema.parse(stored), Schema.parse(wanted), name);
        return migration.changesBytes ? new Reader<>(codec, step, migration.lostNames) : codec;
    }

    /** Returns whether a {@link #reader} lacks a constant or class, and so throws a {@link CodecException} at a value that uses it. */
    public static boolean isPartial(Codec<?> reader) {
        return reader instanceof Reader<?> migrating && migrating.partial();
    }

    private record Reader<T>(Codec<T> codec, Step step, boolean partial) implements ForwardingCodec<T> {
        @Override
        public T read(Decoder in) throws IOException {
            ByteSink converted = new ByteSink(Math.min(in.remaining(), 1 << 20) * 2);
            step.convert((ByteSource) in, converted);
            return codec.read(new ByteSource().wrap(converted.array(), 0, converted.length()));
        }

        @Override
        public T readReusing(Decoder in, T spare) throws IOException {
            return read(in);
        }
    }

    private Step value(Schema from, Schema to, String path) {
        if (!from.kind().equals(to.kind())) {
            throw refusal(path, "was stored as " + from.kind() + ", and is now " + to.kind());
        }
        Step[] made = new Step[1];
        Step[] known = steps.putIfAbsent(new Pair(from, to), made);
        if (known != null) {
            return (in, out) -> known[0].convert(in, out);
        }
        made[0] = switch (from.kind()) {
            case "record" -> fields(from, to, path);
            case "enum" -> constants(from, to, path);
            case "oneOf" -> variants(from, to, path);
            case "Optional" -> slot(from.slots.get(0), to.slots.get(0), path);
            case "List", "Set", "Array", "Map" -> elements(from, to, path);
            default -> copy(from.kind(), path);
        };
        return made[0];
    }

    private Step slot(Slot from, Slot to, String path) {
        Nulls before = from.nulls();
        Nulls after = to.nulls();
        Step value = value(from.type(), to.type(), path);
        if (before != Nulls.REFUSED && after == Nulls.REFUSED) {
            throw refusal(path, "could be null, and now cannot");
        }
        changesBytes |= before != after;
        return (in, out) -> {
            if (before.skipNull(in)) {
                after.writeNull(out);
            } else if (after == Nulls.FRAME) {
                ByteSink framed = new ByteSink();
                value.convert((ByteSource) before.enter(in), framed);
                out.writeVLong(framed.length());
                out.write(framed.array(), 0, framed.length());
            } else {
                after.begin(out);
                value.convert((ByteSource) before.enter(in), out);
            }
        };
    }

    /** A custom codec's bytes are all that is left of the key, the value or the frame. */
    private static Step copy(String kind, String path) {
        Codec<?> codec = JdkValues.describedAs(kind);
        if (codec == null && !kind.startsWith("custom(")) {
            throw refusal(path, "was stored as " + kind + ", which this release does not know");
        }
        return (in, out) -> {
            int start = in.position();
            if (codec == null) {
                in.take(in.remaining());
            } else {
                in.decode(codec);
            }
            out.write(in.array(), start, in.position() - start);
        };
    }

    private Step elements(Schema from, Schema to, String path) {
        Step[] each = IntStream.range(0, from.slots.size())
                .mapToObj(i -> slot(from.slots.get(i), to.slots.get(i), path))
                .toArray(Step[]::new);
        return (in, out) -> {
            int count = Containers.readCount(in);
            out.writeVLong(count);
            for (int i = 0; i < count; i++) {
                for (Step step : each) {
                    step.convert(in, out);
                }
            }
        };
    }

    private Step constants(Schema from, Schema to, String path) {
        int[] places = placesOf(from, to);
        return (in, out) -> out.writeInt(placeOf(in.readInt(), places, from, path));
    }

    private Step variants(Schema from, Schema to, String path) {
        int[] places = placesOf(from, to);
        Step[] each = new Step[places.length];
        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0) {
                each[i] = slot(from.slots.get(i), to.slots.get(places[i]), path);
            }
        }
        return (in, out) -> {
            int tag = in.readVInt();
            out.writeVLong(placeOf(tag, places, from, path));
            each[tag].convert(in, out);
        };
    }

    /** Returns the new number of each stored constant or class, or -1. */
    private int[] placesOf(Schema from, Schema to) {
        int[] places = from.names.stream().mapToInt(to.names::indexOf).toArray();
        for (int i = 0; i < places.length; i++) {
            lostNames |= places[i] < 0;
            changesBytes |= places[i] != i;
        }
        return places;
    }

    private static int placeOf(int number, int[] places, Schema from, String path) {
        if (number < 0 || number >= places.length) {
            throw new CodecException(path + " has no constant or class number " + number);
        }
        if (places[number] < 0) {
            throw new CodecException(path + " holds " + from.names.get(number) + ", which its type no longer has");
        }
        return places[number];
    }

    /** Appends every stored field, then the wanted ones again in their order, and moves those down over the first lot. */
    private Step fields(Schema from, Schema to, String path) {
        checkNames(from, to, path);
        Step[] stored = new Step[from.names.size()];
        for (int i = 0; i < stored.length; i++) {
            String name = from.names.get(i);
            Slot target = to.names.contains(name) ? to.slots.get(to.names.indexOf(name)) : from.slots.get(i);
            stored[i] = slot(from.slots.get(i), target, path + "." + name);
        }
        int[] sources = to.names.stream().mapToInt(from.names::indexOf).toArray();
        List<Slot> wanted = to.slots;
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] < 0 && wanted.get(i).nulls() == Nulls.REFUSED) {
                throw refusal(path + "." + to.names.get(i), "was not stored, and cannot be null");
            }
        }
        changesBytes |= !from.names.equals(to.names);
        return (in, out) -> {
            int[] starts = new int[stored.length + 1];
            starts[0] = out.length();
            for (int i = 0; i < stored.length; i++) {
                stored[i].convert(in, out);
                starts[i + 1] = out.length();
            }
            for (int i = 0; i < sources.length; i++) {
                if (sources[i] < 0) {
                    writeAbsent(wanted.get(i), out);
                } else {
                    out.write(out.array(), starts[sources[i]], starts[sources[i] + 1] - starts[sources[i]]);
                }
            }
            int length = out.length() - starts[stored.length];
            System.arraycopy(out.array(), starts[stored.length], out.array(), starts[0], length);
            out.setLength(starts[0] + length);
        };
    }

    /** Refuses a change after which a name may no longer say where a stored value belongs. */
    private static void checkNames(Schema from, Schema to, String path) {
        for (int i = 0; i < from.names.size(); i++) {
            String name = from.names.get(i);
            if (to.names.contains(name)) {
                if (from.names.contains(Fields.HIDDEN + name) != to.names.contains(Fields.HIDDEN + name)) {
                    throw refusal(
                            path + "." + name, "could be either of two fields, of which one hides the other" + CONVERT);
                }
                continue;
            }
            for (int j = 0; j < to.names.size(); j++) {
                if (!from.names.contains(to.names.get(j))
                        && from.slots.get(i).type().resembles(to.slots.get(j).type())) {
                    throw refusal(
                            path,
                            "has lost " + name + " and gained " + to.names.get(j)
                                    + " of the same type, which may be one field renamed" + CONVERT);
                }
            }
        }
        if (!from.names.isEmpty() && !to.names.isEmpty() && Collections.disjoint(from.names, to.names)) {
            throw refusal(path, "has none of the fields that were stored, " + from.names);
        }
    }

    /** A new field is null, but a new {@code Optional} is empty. */
    private static void writeAbsent(Slot field, ByteSink out) {
        if (field.type().kind().equals("Optional") && field.nulls() == Nulls.FLAG) {
            field.nulls().begin(out);
            field.type().slots.get(0).nulls().writeNull(out);
        } else {
            field.nulls().writeNull(out);
        }
    }

    private static IllegalArgumentException refusal(String path, String reason) {
        return new IllegalArgumentException(path + " " + reason);
    }
}

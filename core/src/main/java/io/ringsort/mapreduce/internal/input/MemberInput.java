package io.ringsort.mapreduce.internal.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * The contents of a file of deflated members. It ends only where the stored bytes do, after a member that was whole.
 * The JDK's streams cannot serve: they take a later member that they cannot read for the end of the file.
 *
 * <pre>
 * file   := member+ zero*
 * member := header deflated trailer
 * </pre>
 */
final class MemberInput extends InputStream {
    private static final int BUFFER_BYTES = 64 << 10;

    /** What a format puts around the deflated bytes of each member. */
    interface Framing {
        /** Nothing, for zlib's header and trailer, which the {@link Inflater} reads itself. */
        Framing LEFT_TO_INFLATER = new Framing() {};

        default void readHeader(StoredBytes in) throws IOException {}

        /** Is shown all of the member's contents, in order. */
        default void inflated(byte[] bytes, int offset, int length) {}

        default void readTrailer(StoredBytes in) throws IOException {}
    }

    /** The file as it is stored. */
    @FunctionalInterface
    interface StoredBytes {
        /** Returns the next byte, from 0 to 255, and throws if there is none. */
        int next() throws IOException;
    }

    private enum Place {
        START,
        IN_MEMBER,
        AFTER_MEMBER,
        END
    }

    private final InputStream stored;
    private final Framing framing;
    private final Inflater inflater;
    private final byte[] single = new byte[1];

    /** The stored bytes that have been fetched and not used. The inflater moves its position too. */
    private final ByteBuffer unread = ByteBuffer.allocate(BUFFER_BYTES).limit(0);

    private long fetchedBytes;
    private long memberOffset;
    private Place place = Place.START;

    private MemberInput(InputStream stored, Framing framing, Inflater inflater) {
        this.stored = stored;
        this.framing = framing;
        this.inflater = inflater;
    }

    static InputStream gzip(InputStream stored) {
        return new MemberInput(stored, new GzipFraming(), new Inflater(/* nowrap= */ true));
    }

    static InputStream zlib(InputStream stored) {
        return new MemberInput(stored, Framing.LEFT_TO_INFLATER, new Inflater());
    }

    @Override
    public int read() throws IOException {
        return read(single, 0, 1) < 0 ? -1 : single[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length == 0) {
            return 0;
        }
        try {
            while (place == Place.IN_MEMBER || enterMember()) {
                int count = inflater.inflate(bytes, offset, length);
                if (count > 0) {
                    framing.inflated(bytes, offset, count);
                    return count;
                }
                unblockInflater();
            }
            return -1;
        } catch (DataFormatException | ZipException e) {
            ZipException damage =
                    new ZipException("bad compressed data from byte " + memberOffset + " on: " + e.getMessage());
            damage.initCause(e);
            throw damage;
        }
    }

    private boolean enterMember() throws IOException {
        memberOffset = fetchedBytes - unread.remaining();
        if (place == Place.END || (place == Place.AFTER_MEMBER && skipPadding())) {
            place = Place.END;
            return false;
        }
        framing.readHeader(this::nextStored);
        inflater.reset();
        inflater.setInput(unread);
        place = Place.IN_MEMBER;
        return true;
    }

    /** Returns whether the file ends here, but for zeros. No member starts with a zero. */
    private boolean skipPadding() throws IOException {
        if (!hasStored()) {
            return true;
        }
        if (unread.get(unread.position()) != 0) {
            return false;
        }
        while (hasStored()) {
            if (unread.get() != 0) {
                throw new ZipException("zeros, which may only pad the file's end, are followed by other bytes");
            }
        }
        return true;
    }

    private void unblockInflater() throws IOException {
        if (inflater.finished()) {
            framing.readTrailer(this::nextStored);
            place = Place.AFTER_MEMBER;
        } else if (inflater.needsDictionary()) {
            throw new ZipException("it needs a preset dictionary");
        } else {
            requireStored();
        }
    }

    private int nextStored() throws IOException {
        requireStored();
        return unread.get() & 0xff;
    }

    private void requireStored() throws IOException {
        if (!hasStored()) {
            throw new EOFException("the compressed file is cut short, after " + fetchedBytes + " bytes");
        }
    }

    private boolean hasStored() throws IOException {
        while (!unread.hasRemaining()) {
            int count = stored.read(unread.array(), 0, BUFFER_BYTES);
            if (count < 0) {
                return false;
            }
            unread.position(0).limit(count);
            fetchedBytes += count;
        }
        return true;
    }

    /** Is 0 only at the end, as in the JDK's streams: a loader may read for as long as its reader is ready. */
    @Override
    public int available() {
        return place == Place.END ? 0 : 1;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        stored.close();
    }
}

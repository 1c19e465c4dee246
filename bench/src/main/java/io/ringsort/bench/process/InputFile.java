package io.ringsort.bench.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ringsort.bench.data.Dictionary;
import io.ringsort.bench.data.Hashes;
import io.ringsort.bench.data.Tokens;
import io.ringsort.mapreduce.FileStore;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.SplittableRandom;

/** The files that processes work on. */
enum InputFile {
    /** 100-byte lines of random letters and digits. */
    LINES,
    /** Such lines that start with their number. */
    ASCENDING,
    DESCENDING,
    /** Half of the lines start alike for 16 bytes, a quarter with another 16, and so on. */
    SKEWED,
    /** A thousand different lines. */
    DUPLICATES,
    /** The first quarter of the lines start with their number; the rest are random. */
    DRIFTING,
    /** Lines such as {@code -40312.07,k3f9x0qa,1842}: an amount, one of 200,000 names, and the line's number. */
    TABLE,
    /** The first ten of {@link #LINES}, whatever the size. */
    TEN_LINES,
    /** {@link Orders}. */
    ORDERS,
    /** The dictionary, over and over. */
    ENGLISH,
    /** Its words, one to a line. */
    WORD_LINES,
    /** Words of ten bytes, from a number that is a quarter of theirs. The common ones are far more common. */
    MANY_WORDS,
    /** TeraSort's records: a key of 10 random bytes, then 90 more. */
    TERA,
    /** {@link SequenceFiles}. */
    SEQUENCE;

    static final int RECORD_BYTES = 100;
    private static final int WORD_BYTES = 10;

    /** Returns the file, which the first trial to ask for it writes. */
    Path in(Path directory, int megabytes, long seed) throws IOException {
        Path file = directory.resolve(name() + "-" + megabytes);
        if (this == SEQUENCE && !Files.exists(file)) {
            SequenceFiles.write(file, megabytes * 1_000_000L, new SplittableRandom(seed));
            FileStore.local().sync(file.toString());
        } else if (!Files.exists(file)) {
            try (FileOutputStream raw = new FileOutputStream(file.toFile());
                    OutputStream out = new BufferedOutputStream(raw, 1 << 18)) {
                write(out, megabytes * 1_000_000L, new SplittableRandom(seed));
                out.flush();
                raw.getFD().sync(); // or the kernel writes it back during the first side's time
            }
        }
        return file;
    }

    private void write(OutputStream out, long size, SplittableRandom random) throws IOException {
        switch (this) {
            case TABLE -> writeTable(out, size, random);
            case TEN_LINES -> writeRecords(out, 10 * RECORD_BYTES, random);

            case ORDERS -> Orders.write(out, size, random);
            case WORD_LINES -> writeWordLines(out, size);
            case MANY_WORDS -> writeWords(out, size / WORD_BYTES, random);
            case ENGLISH -> {
                byte[] text = Dictionary.text();
                for (long left = size; left > 0; left -= text.length) {
                    out.write(text, 0, (int) Math.min(left, text.length));
                }
            }
            default -> writeRecords(out, size, random);
        }
    }

    private static void writeWordLines(OutputStream out, long size) throws IOException {
        byte[] text = Dictionary.text();
        for (long left = size; left > 0; ) {
            for (Tokens word = new Tokens(text); left > 0 && word.next(); left -= word.length() + 1) {
                out.write(text, word.offset(), word.length());
                out.write('\n');
            }
        }
    }

    private static void writeWords(OutputStream out, long count, SplittableRandom random) throws IOException {
        for (long i = 1; i <= count; i++) {
            long rank = (long) (Math.pow(random.nextDouble(), 3) * (double) count / 4);
            out.write(HexFormat.of().toHexDigits(Hashes.mix(rank)).getBytes(US_ASCII), 0, WORD_BYTES - 1);
            out.write(i % 8 == 0 ? '\n' : ' ');
        }
    }

    private void writeRecords(OutputStream out, long size, SplittableRandom random) throws IOException {
        byte[] record = new byte[RECORD_BYTES];
        byte[] noise = new byte[RECORD_BYTES / 4 * 3];
        for (long written = 0; written < size; written += RECORD_BYTES) {
            if (this == TERA) {
                random.nextBytes(record);
            } else {
                (this == DUPLICATES ? new SplittableRandom(random.nextInt(1000)) : random).nextBytes(noise);
                Base64.getEncoder().encode(noise, record);
                long start = lineStart(written, size, random);
                if (start >= 0) {
                    System.arraycopy(
                            HexFormat.of().toHexDigits(start).getBytes(US_ASCII), 0, record, 0, 2 * Long.BYTES);
                }
                record[RECORD_BYTES - 1] = '\n';
            }
            out.write(record);
        }
    }

    /** Returns the number that the line at {@code offset} starts with, or -1. */
    private long lineStart(long offset, long size, SplittableRandom random) {
        return switch (this) {
            case ASCENDING -> offset;
            case DESCENDING -> size - offset;
            case SKEWED -> Hashes.mix(Long.numberOfTrailingZeros(random.nextLong())) >>> 1;
            case DRIFTING -> offset < size / 4 ? offset : -1;
            default -> -1;
        };
    }

    private static void writeTable(OutputStream out, long size, SplittableRandom random) throws IOException {
        long written = 0;
        for (long number = 0; written < size; number++) {
            String amount = random.nextInt(-1_000_000, 1_000_000) + "." + random.nextInt(10, 100);
            String name = Long.toString(Hashes.mix(random.nextInt(200_000)) >>> 24, Character.MAX_RADIX);
            byte[] line = (amount + "," + name + "," + number + "\n").getBytes(US_ASCII);
            out.write(line);
            written += line.length;
        }
    }
}

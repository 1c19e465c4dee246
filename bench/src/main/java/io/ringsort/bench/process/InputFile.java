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
import java.util.SplittableRandom;

/** The files that processes work on. */
enum InputFile {
    /** 100-byte lines of random letters and digits. */
    LINES,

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

    /** TeraSort's records: a key of 10 random bytes, then 90 more. */
    TERA,
    /** {@link SequenceFiles}. */
    SEQUENCE;

    static final int RECORD_BYTES = 100;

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

    private void writeRecords(OutputStream out, long size, SplittableRandom random) throws IOException {
        byte[] record = new byte[RECORD_BYTES];
        byte[] noise = new byte[RECORD_BYTES / 4 * 3];
        for (long written = 0; written < size; written += RECORD_BYTES) {
            if (this == TERA) {
                random.nextBytes(record);
            } else {
                random.nextBytes(noise);
                Base64.getEncoder().encode(noise, record);

                record[RECORD_BYTES - 1] = '\n';
            }
            out.write(record);
        }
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

/**
 * Runs on disk: their blocks, fences and mappings. No other stage touches a file. It compares no keys.
 *
 * <pre>
 * file    := block*
 * block   := partition records raw-length stored-length payload-crc header-crc payload
 * payload := encrypt(compress(record*))
 * record  := key-length value-length key value
 * </pre>
 *
 * <p>Any release may change this format. The six header fields are 4-byte integers, and a record's lengths are VInts. A
 * block holds about 16 KiB of one partition's records, in order. A run is one file, or several that were written at
 * once and continue one another. {@code BlockCodec} explains the checksums, and {@code SpillFile} why there is no
 * trailer.
 *
 * <p>Compression is one LZ4 block, used only if it is shorter. Encryption is AES-256 in counter mode, with a random key
 * for each sort, and leaves the headers readable. {@code Fences} are stored among the other blocks, in blocks of 4 KiB
 * that count no records. A key over 4 KiB gets no fence.
 *
 * <p>Files are written through a channel, because writing to a mapping on a full disk would kill the JVM. They are read
 * through mapped {@code Windows} of at most 4 MiB, and each block is copied out before it is checked. No descriptor
 * stays open for reading. The sorts of a pool would have such small windows that they copy them instead.
 *
 * <pre>
 * TMPDIR/ringsort-PID-RANDOM.PID-START.REALM.lock   locked for as long as the sort lives: see DirectoryLock
 * TMPDIR/ringsort-PID-RANDOM/0.spill                directory 0700, files 0600
 * </pre>
 */
@NullMarked
package io.ringsort.buffer.internal.spill;

import org.jspecify.annotations.NullMarked;

package io.ringsort.buffer.internal.collect;

import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.buffer.internal.table.Tables;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.ByteSink;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Collects an input on all threads. Each takes a piece, encodes it into a frame of its own, and waits for its turn only to
 * claim the frame's place in the ring. So ties follow the input, and spills fall where they would on one thread.
 */
public final class Pieces {

    /** Holds a whole piece of all but the shortest lines, whose records are mostly the charge for their entries. */
    private static final int MAX_FRAME_CHARGE = 768 << 10;

    private static final int PIECES_ALONE = 4;

    private final RingWriter ringWriter;
    private final FrameFactory frames;

    private final WorkerPool workers;

    /** Whether frames take turns. If not, a table keeps its records from one piece to the next. */
    private final boolean ordered;

    private final AtomicBoolean taking = new AtomicBoolean();

    // Guarded by taking.
    private long taken;
    private boolean exhausted;

    /** The piece whose frames may be placed. Written by the thread that has the turn. */
    private volatile long turn;

    private Pieces(RingWriter ringWriter, FrameFactory frames, WorkerPool workers) {
        Tables tables = frames.tables();
        this.ringWriter = ringWriter;
        this.frames = frames;
        this.workers = workers;
        ordered = tables == null || !tables.commutes();
    }

    /** Collects every piece, inside a call, with a reader for each thread. A small input starts no other. */
    public static void collect(
            Supplier<PieceReader> readers, RingWriter ringWriter, FrameFactory frames, WorkerPool workers) {

        Pieces pieces = new Pieces(ringWriter, frames, workers);
        ringWriter.clock().collectingByWorkers(true);
        workers.onThreads(Phase.COLLECT, 1, () -> pieces.new Loop().run(readers.get(), PIECES_ALONE));
        if (!pieces.exhausted) {
            workers.onThreads(
                    Phase.COLLECT, workers.threads(), () -> pieces.new Loop().run(readers.get(), Long.MAX_VALUE));
        }
        ringWriter.clock().collectingByWorkers(false);
    }

    private final class Loop implements PieceReader.Sink {
        private final Frame frame;
        private final Runnable passTurn = this::passTurn;
        private long piece;

        /** Whether the next frame to be placed is the piece's last. */
        private boolean ending;

        Loop() {
            long threshold = ringWriter.spillThreshold();
            int frameCharge = (int) Math.min(threshold / 16, MAX_FRAME_CHARGE);
            frame = frames.newFrame(frameCharge, this::place);
        }

        void run(PieceReader reader, long most) {
            for (long done = 0; done < most && take(reader); done++) {
                reader.read(this);
                ending = !frame.hasTable();
                frame.publish();
                if (frame.hasTable()) {
                    if (ordered) {
                        frame.flushTable();
                    }
                    ending = true;
                }
                if (ending) { // it is not known which frame was the last, or none was left to place
                    awaitTurn();
                    passTurn();
                }
            }
            frame.finish();
        }

        /** A thread that waits while another reads a slow pipe is free to spill. */
        private boolean take(PieceReader reader) {
            while (!taking.compareAndSet(false, true)) {
                workers.helpUntil(() -> !taking.get());
            }
            workers.check();
            piece = taken++;
            exhausted = exhausted || !reader.take(this);
            boolean found = !exhausted;
            taking.set(false);
            workers.signal();
            return found;
        }

        private void place(byte[] bytes, int offset, int length, int count) {
            if (ordered) {
                awaitTurn();
            }
            if (ordered && ending) {
                ringWriter.append(bytes, offset, length, count, passTurn);
            } else {
                ringWriter.append(bytes, offset, length, count);
            }
        }

        @Override
        public void awaitTurn() {
            workers.helpUntil(() -> turn == piece);
        }

        private void passTurn() {
            ending = false;
            turn = piece + 1;
            workers.signal();
        }

        @Override
        public ByteSink begin() {
            return frame.begin();
        }

        @Override
        public boolean admits(Object key) {
            if (frame.admits(key)) {
                return true;
            }
            if (frame.hasDroppedMany()) {
                frame.publish();
                workers.check();
            }
            return false;
        }

        @Override
        public void endCheckedKey() {
            frame.endCheckedKey();
        }

        @Override
        public void endKey() {
            frame.endKey();
        }

        @Override
        public void commit() {
            if (frame.commit(0)) {
                frame.publish();
            }
        }
    }
}

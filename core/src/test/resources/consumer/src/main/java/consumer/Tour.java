package consumer;

import io.ringsort.Sorter;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import java.nio.ByteBuffer;
import java.util.Date;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;

/** Uses what depends on the JDK, on Agrona or on module access: reflection, spills, LZ4, ciphers and buffers. */
public final class Tour {
    private static final class Score {
        private final String team;
        private final int points;
        private final Date day = new Date(0); // the module does not require java.sql

        Score(String team, int points) {
            this.team = team;
            this.points = points;
        }

        @Override
        public String toString() {
            return "Score[team=" + team + ", points=" + points + "]";
        }
    }

    public static void main(String[] args) {
        System.out.println(
                Sorter.class.getModule().isNamed() + " " + Runtime.version().feature());

        SortSettings spilling = SortSettings.defaults().sortMb(1).compress(true).encrypt(true);
        try (var sorter = Sorter.of(Codecs.ofClass(Score.class, "-points"))
                .settings(spilling)
                .open()) {
            IntStream.range(0, 100_000).forEach(i -> sorter.add(new Score("team" + i % 7, i)));
            System.out.println(sorter.sorted().iterator().next() + " "
                    + (sorter.statistics().spills() > 0));
        }

        try (var buffer = MapOutputBuffer.builder((left, right) -> left.getInt(0) - right.getInt(0))
                .combine((earlier, later, result) -> result.write(later, 0, later.capacity()))
                .open()) {
            UnsafeBuffer number = new UnsafeBuffer(ByteBuffer.allocateDirect(Integer.BYTES));
            for (int value : new int[] {256, 1, 256}) {
                number.putInt(0, value);
                buffer.collect(number, number, 0);
            }
            RecordCursor records = buffer.flush().partition(0);
            while (records.next()) {
                System.out.println(records.value().getInt(0));
            }
        }
    }
}

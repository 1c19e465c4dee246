package io.ringsort.bench.library;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** java-merge-sort on beans, which Kryo writes to its runs: with the class registered, and no tracking of references. */
final class KryoMergeSort {
    private static final int BUFFER_BYTES = 64 << 10;

    /** A bean and its two strings, each with a short array. */
    private static final int BEAN_BYTES = 32 + 2 * (24 + 24);

    private final Kryo kryo = new Kryo();

    KryoMergeSort() {
        kryo.register(PurchaseBean.class);
    }

    void run(Errand errand) throws IOException {
        SortConfig config = new SortConfig()
                .withMaxMemoryUsage((long) errand.knobs().sortMb() << 20)
                .withTempFileProvider(
                        () -> Files.createTempFile(errand.temp(), "run", "").toFile());
        try (var sorter = new IteratingSorter<>(config, new Readers(), new Writers(), PurchaseBean.ORDER)) {
            sorter.sort(source(errand)).forEachRemaining(bean -> errand.out().accept(bean.toRecord()));
        }
    }

    private static DataReader<PurchaseBean> source(Errand errand) {
        return new BeanReader() {
            private int made;

            @Override
            public @Nullable PurchaseBean readNext() {
                return made++ < errand.count()
                        ? new PurchaseBean(errand.purchases().next())
                        : null;
            }

            @Override
            public void close() {}
        };
    }

    private abstract static class BeanReader extends DataReader<PurchaseBean> {
        @Override
        public int estimateSizeInBytes(PurchaseBean bean) {
            return BEAN_BYTES;
        }
    }

    private final class Readers extends DataReaderFactory<PurchaseBean> {
        @Override
        public DataReader<PurchaseBean> constructReader(InputStream run) {
            Input in = new Input(run, BUFFER_BYTES);
            return new BeanReader() {
                @Override
                public @Nullable PurchaseBean readNext() {
                    return in.end() ? null : kryo.readObject(in, PurchaseBean.class);
                }

                @Override
                public void close() {
                    in.close();
                }
            };
        }
    }

    private final class Writers extends DataWriterFactory<PurchaseBean> {
        @Override
        public DataWriter<PurchaseBean> constructWriter(OutputStream run) {
            Output out = new Output(run, BUFFER_BYTES);
            return new DataWriter<>() {
                @Override
                public void writeEntry(PurchaseBean bean) {
                    kryo.writeObject(out, bean);
                }

                @Override
                public void close() {
                    out.close();
                }
            };
        }
    }
}

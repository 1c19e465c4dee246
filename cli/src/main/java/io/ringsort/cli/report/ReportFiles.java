package io.ringsort.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The page that {@code --report} names, and the JSON beside it. Both are checked before the work begins. */
final class ReportFiles {
    private static final byte[] JSON_START = ("{\"format\":\"" + Report.FORMAT + "\"").getBytes(UTF_8);

    private final String dataName;
    private final Destination page;
    private final Destination data;

    ReportFiles(String pageName) {
        if (!pageName.endsWith(".html")) {
            throw new CommandException("--report takes a name that ends in .html, not '" + pageName + "'");
        }
        dataName = pageName.substring(0, pageName.length() - "html".length()) + "json";
        page = FileNames.destination(pageName);
        data = FileNames.destination(dataName);
        refuseOtherJson();
    }

    /** The user never named this file, and it may be the command's input or output. */
    private void refuseOtherJson() {
        if (!Files.isRegularFile(Path.of(dataName))) {
            return;
        }
        try (InputStream in = Files.newInputStream(Path.of(dataName))) {
            if (!Arrays.equals(in.readNBytes(JSON_START.length), JSON_START)) {
                throw new CommandException("--report would replace " + dataName + ", which is not a report");
            }
        } catch (IOException e) {
            throw new TableException("cannot read " + dataName, e);
        }
    }

    /** A page with a report's JSON beside it is an earlier report, which a job may find among its input. */
    void spareInput(Path input) {
        if (page.isSameFile(input) && !Files.exists(Path.of(dataName))) {
            throw new CommandException("--report would replace " + page + ", which is an input");
        }
    }

    void spareOutput(Destination output) {
        for (Destination file : List.of(page, data)) {
            if (file.isSameFile(output)) {
                throw new CommandException("--report would replace " + file + ", which is the output");
            }
        }
    }

    void write(Report report) {
        refuseOtherJson();
        String json = toJson(report);
        write(data, json + "\n");
        write(
                page,
                resource("page.html").replace("{{script}}", resource("page.js")).replace("{{data}}", json));
    }

    /** Only a string can hold a {@code <}, and once that is escaped none can end the page's script element. */
    private static String toJson(Report report) {
        try {
            return JSON.std
                    .with(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
                    .asString(report)
                    .replace("<", "\\u003c");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Destination destination, String text) {
        try (Output output = destination.open(Path.of(System.getProperty("java.io.tmpdir")))) {
            byte[] bytes = text.getBytes(UTF_8);
            output.write(bytes, bytes.length);
            output.commit();
        }
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(ReportFiles.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

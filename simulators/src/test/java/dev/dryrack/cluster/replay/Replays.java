package dev.dryrack.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import tools.jackson.databind.node.ObjectNode;

/** Packs traces and replays them. On ideal-cluster a message takes 1 us, and then 12,500 bytes a microsecond. */
final class Replays {
    private Replays() {}

    interface Writer {
        void write(OutputStream out) throws IOException;
    }

    static Outcome run(String text) {
        return run(text.getBytes(UTF_8));
    }

    static Outcome run(byte[] trace) {
        return run(trace, "ideal-cluster", Json.object(), Json.object());
    }

    static Outcome run(byte[] trace, String machine, ObjectNode overrides, ObjectNode more) {
        Cluster cluster = Kinds.standard()
                .catalogue()
                .require(machine, "/machine")
                .with(overrides)
                .as(Cluster.TYPE, "/overrides");
        ReplaySpec spec = Binder.read(ReplaySpec.class, more.deepCopy().put("file", "trace"), "/spec");
        InputFiles files = file -> Optional.of(trace);
        new Replay().estimate(cluster, spec, files);
        return new Replay().simulate(cluster, spec, new Context(files, () -> false));
    }

    static byte[] written(Writer writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writer.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static byte[] gzip(byte[] content) {
        return written(out -> {
            try (GZIPOutputStream zipped = new GZIPOutputStream(out)) {
                zipped.write(content);
            }
        });
    }

    static byte[] zip(Map<String, byte[]> files) {
        return written(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    zip.putNextEntry(new ZipEntry(file.getKey()));
                    zip.write(file.getValue());
                }
            }
        });
    }

    static byte[] tar(Map<String, byte[]> files) {
        return written(out -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                    entry.setSize(file.getValue().length);
                    tar.putArchiveEntry(entry);
                    tar.write(file.getValue());
                    tar.closeArchiveEntry();
                }
            }
        });
    }
}

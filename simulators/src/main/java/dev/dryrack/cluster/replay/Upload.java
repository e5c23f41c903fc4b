package dev.dryrack.cluster.replay;

import dev.dryrack.schema.InvalidInputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The files in an upload, each as a stream. Nothing is unpacked to memory or to disk, and a name is only ever shown. */
final class Upload {
    static final long MAX_UNPACKED_BYTES = 2L << 30;
    static final int MAX_ENTRIES = 100_000;

    private static final int TAR_HEADER_BYTES = 512;

    @FunctionalInterface
    interface Visitor {
        /** @param name empty for a file that is in no archive */
        void visit(String name, InputStream content) throws IOException;
    }

    private final byte[] bytes;
    private final long limit;

    Upload(byte[] bytes) {
        this(bytes, MAX_UNPACKED_BYTES);
    }

    Upload(byte[] bytes, long limit) {
        this.bytes = bytes;
        this.limit = limit;
    }

    static InvalidInputException invalid(String why) {
        return new InvalidInputException("/spec/file", why);
    }

    /** The unpacked size that it claims, which takes no unpacking to find. {@link #forEachFile} holds it to the limit. */
    long claimedSize() {
        if (isZip()) {
            try (ZipFile zip = openZip()) {
                return requireSize(entries(zip).stream()
                        .mapToDouble(ZipArchiveEntry::getSize)
                        .sum());
            } catch (IOException e) {
                throw broken("", e);
            }
        }
        if (isGzip(bytes) && bytes.length > Integer.BYTES) {
            long trailer = Integer.toUnsignedLong(
                    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - Integer.BYTES));
            // Deflate packs at most 1032 to 1, so more is the end of a file that was cut short.
            return trailer > 1032L * bytes.length ? bytes.length : requireSize((double) trailer);
        }
        return bytes.length;
    }

    void forEachFile(Visitor visitor) {
        try {
            new Pass(visitor).run();
        } catch (IOException e) {
            throw broken("", e);
        }
    }

    private final class Pass {
        private final Visitor visitor;

        private final Meter ofArchive = new Meter();

        /** A file in an archive may be gzipped once more. */
        private final Meter ofFiles = new Meter();

        Pass(Visitor visitor) {
            this.visitor = visitor;
        }

        void run() throws IOException {
            if (isZip()) {
                readZip();
                return;
            }
            try (InputStream whole = unzipped(new ByteArrayInputStream(bytes), ofArchive)) {
                byte[] head = peek(whole, TAR_HEADER_BYTES);
                if (TarArchiveInputStream.matches(head, head.length)) {
                    readTar(new TarArchiveInputStream(whole));
                } else {
                    visitor.visit("", whole);
                }
            }
        }

        private void readZip() throws IOException {
            try (ZipFile zip = openZip()) {
                for (ZipArchiveEntry entry : entries(zip)) {
                    try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                        visit(entry.getName(), entry.isDirectory(), ofArchive.on(content));
                        if (content.read() < 0 && content.getChecksum().getValue() != entry.getCrc()) {
                            throw broken(entry.getName(), new IOException("its checksum is wrong"));
                        }
                    }
                }
            }
        }

        private void readTar(TarArchiveInputStream tar) throws IOException {
            int entries = 0;
            double claimed = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                requireEntries(++entries);
                claimed += (double) entry.getRealSize();
                requireSize(claimed);
                visit(entry.getName(), entry.isDirectory() || entry.isSymbolicLink() || entry.isLink(), tar);
            }
        }

        private void visit(String name, boolean holdsNothing, InputStream content) {
            String base = name.substring(name.lastIndexOf('/') + 1);
            // What macOS adds to an archive.
            if (holdsNothing || base.startsWith("._") || base.equals(".DS_Store")) {
                return;
            }
            try (InputStream file = unzipped(CloseShieldInputStream.wrap(content), ofFiles)) {
                visitor.visit(name, file);
            } catch (IOException e) {
                throw broken(name, e);
            }
        }

        private InputStream unzipped(InputStream in, Meter meter) throws IOException {
            InputStream buffered = new BufferedInputStream(in);
            return new BufferedInputStream(meter.on(
                    isGzip(peek(buffered, 2))
                            ? GzipCompressorInputStream.builder()
                                    .setInputStream(buffered)
                                    .setDecompressConcatenated(true)
                                    .get()
                            : buffered));
        }
    }

    /** Holds some streams together to the limit. */
    private final class Meter {
        private long unpacked;

        InputStream on(InputStream source) {
            return new ProxyInputStream(source) {
                @Override
                protected void afterRead(int count) {
                    unpacked += Math.max(0, count);
                    requireSize((double) unpacked);
                }

                /** What is skipped is unpacked all the same. */
                @Override
                public long skip(long count) throws IOException {
                    return IOUtils.skip(this, count);
                }
            };
        }
    }

    /** The start of a buffered stream, which stays to be read. */
    static byte[] peek(InputStream in, int length) throws IOException {
        in.mark(length);
        byte[] head = in.readNBytes(length);
        in.reset();
        return head;
    }

    private boolean isZip() {
        return ZipArchiveInputStream.matches(bytes, bytes.length);
    }

    private static boolean isGzip(byte[] head) {
        return GzipCompressorInputStream.matches(head, head.length);
    }

    private ZipFile openZip() throws IOException {
        return ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                .setIgnoreLocalFileHeader(true)
                .get();
    }

    private static List<ZipArchiveEntry> entries(ZipFile zip) {
        List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
        requireEntries(entries.size());
        return entries;
    }

    private static void requireEntries(int count) {
        if (count > MAX_ENTRIES) {
            throw invalid(String.format(Locale.ROOT, "expected an archive of at most %,d entries", MAX_ENTRIES));
        }
    }

    private long requireSize(double size) {
        if (size > (double) limit) {
            throw invalid(String.format(
                    Locale.ROOT, "expected at most %,d MiB when unpacked; record fewer steps", limit >> 20));
        }
        return (long) size;
    }

    private static InvalidInputException broken(String name, IOException cause) {
        String why =
                cause instanceof EOFException || cause.getMessage() == null ? "it is cut short" : cause.getMessage();
        return invalid((name.isEmpty() ? "the file" : Trace.shortened(name)) + " cannot be unpacked: " + why);
    }
}

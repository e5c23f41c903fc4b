package dev.dryrack.cluster.replay;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.cluster.replay.KinetoReader.RankStart;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an upload into a {@link Trace}, handing each of its files to the reader of its format. */
final class TraceReader {
    /** Where a file's name has its rank, the surest first. */
    private static final List<Pattern> RANK_IN_NAME = Stream.of(
                    "\\.(\\d{1,7})\\.et(\\.gz)?$",
                    "(?:rank|worker)[-_]?(\\d{1,7})(?!\\d)[^/]*$",
                    "(?<!\\d)(\\d{1,7})[^\\d/]*$")
            .map(Pattern::compile)
            .toList();

    private static final String FORMATS =
            "expected a Chakra, PyTorch profiler, GOAL or SimGrid trace, or a zip or tar of them";

    private final Upload upload;
    private final Trace trace;
    private final @Nullable Double throughput;
    private final @Nullable Gpu gpu;
    private final Runnable checkpoint;

    private final List<String> skipped = new ArrayList<>();
    private final List<RankStart> starts = new ArrayList<>();
    private @Nullable TraceFormat format;
    private String firstFile = "";
    private int files;
    private int simGridRanks;
    private double flopsPerMicrosecond;

    TraceReader(Upload upload, ReplaySpec spec, @Nullable Gpu gpu, Runnable checkpoint) {
        this.upload = upload;
        this.gpu = gpu;
        this.checkpoint = checkpoint;
        throughput = spec.throughput();
        trace = new Trace(spec.computeScale(), checkpoint);
    }

    Trace read() {
        upload.forEachFile(this::readFile);
        if (format == null || trace.recordedRanks() == 0) {
            throw Upload.invalid(FORMATS
                    + (skipped.isEmpty() || skipped.get(0).isEmpty() ? "" : ", and found none in " + skippedFiles()));
        }
        if (!skipped.isEmpty()) {
            trace.assume("not read, as no trace: " + skippedFiles());
        }
        alignStarts();
        return trace;
    }

    TraceFormat format() {
        return requireNonNull(format);
    }

    int files() {
        return files;
    }

    boolean countedOperations() {
        return flopsPerMicrosecond > 0;
    }

    private void readFile(String name, InputStream in) throws IOException {
        checkpoint.run();
        byte[] head = Upload.peek(in, TraceFormat.HEAD_BYTES);
        if (head.length > 1 && head[0] == (byte) 0xFF && head[1] == (byte) 0xFE) {
            throw Upload.invalid(
                    (name.isEmpty() ? "the file" : Trace.shortened(name)) + " is UTF-16; save it as UTF-8");
        }
        // A broken file must not pass for a rank that never was.
        TraceFormat found = TraceFormat.of(head)
                .orElse(name.endsWith(".et") || name.endsWith(".et.gz") ? TraceFormat.CHAKRA : null);
        if (found == null) {
            skipped.add(name);
            return;
        }
        trace.inFile(name, found);
        if (found == TraceFormat.KINETO) {
            readJson(name, new KinetoFile(trace, in));
            return;
        }
        accept(name, found);
        switch (found) {
            case GOAL -> new GoalReader(trace, in).read();
            case SIMGRID -> new SimGridReader(trace, in, this::simGridRanks, flops -> timeOf(flops, 0)).read();
            default -> new ChakraReader(trace, this::timeOf).read(in, rankIn(name));
        }
    }

    private void readJson(String name, KinetoFile file) {
        if (file.hasEvents) {
            accept(name, TraceFormat.KINETO);
            trace.recordedOn = file.gpuName == null ? trace.recordedOn : Trace.shortened(file.gpuName);
            trace.nameRanks(file.distributedInfo.path("world_size").asInt(1));
            starts.add(new KinetoReader(trace, file)
                    .read(
                            file.distributedInfo.has("rank")
                                    ? file.distributedInfo.path("rank").asInt(-1)
                                    : rankIn(name)));
        } else if (file.lists.isEmpty()) {
            skipped.add(name);
        } else {
            file.lists
                    .properties()
                    .forEach(
                            group -> trace.collectives.list(group.getKey(), CollectiveCalls.ranksIn(group.getValue())));
        }
        trace.inFile(name, format == null ? TraceFormat.KINETO : format);
    }

    private void accept(String name, TraceFormat found) {
        if (format == null) {
            format = found;
            firstFile = name;
        } else if (format != found) {
            throw trace.error("it is a " + found.title + " trace, and " + Trace.shortened(firstFile) + " a "
                    + format.title + " trace; expected one run");
        }
        files++;
    }

    private int rankIn(String name) {
        String end = name.substring(Math.max(0, name.length() - 256));
        return RANK_IN_NAME.stream()
                .map(pattern -> pattern.matcher(end))
                .filter(Matcher::find)
                .findFirst()
                .map(found -> Integer.parseInt(found.group(1)))
                .orElse(files - 1);
    }

    /** A few of SimGrid's lines can only be read once the number of ranks is known, which takes a pass of its own. */
    private int simGridRanks() {
        if (simGridRanks == 0) {
            Trace scratch = new Trace(1, checkpoint);
            upload.forEachFile((name, in) -> {
                if (TraceFormat.of(Upload.peek(in, TraceFormat.HEAD_BYTES)).equals(Optional.of(TraceFormat.SIMGRID))) {
                    scratch.inFile(name, TraceFormat.SIMGRID);
                    simGridRanks = Math.max(simGridRanks, SimGridReader.countRanks(scratch, in));
                }
            });
            trace.nameRanks(simGridRanks);
        }
        return simGridRanks;
    }

    /** Of computing that is recorded as operations and bytes, and not as a time. */
    private double timeOf(double flops, double bytes) {
        Gpu onGpu = format().isOfGpus ? gpu : null;
        if (!countedOperations()) {
            double rate = throughput != null ? throughput : onGpu == null ? 1 : peak(onGpu);
            flopsPerMicrosecond = 1e3 * rate;
            if (throughput == null) {
                trace.assume("computing that is counted in operations runs at "
                        + BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString()
                        + " Gop/s; set spec.throughput");
            }
        }
        return Math.max(
                flops / flopsPerMicrosecond,
                onGpu == null ? 0 : bytes / onGpu.memoryBandwidth().bytesPerMicrosecond());
    }

    private static double peak(Gpu gpu) {
        return gpu.tensorCores() == null ? gpu.throughput() : gpu.tensorCores().throughput();
    }

    /** Hosts' clocks differ, but a collective ends on all ranks at once. That tells how far apart their profiles began. */
    private void alignStarts() {
        if (starts.size() > 1 && starts.stream().allMatch(start -> start.lead().isPresent())) {
            double longest = starts.stream()
                    .mapToDouble(start -> start.lead().getAsDouble())
                    .max()
                    .orElseThrow();
            starts.forEach(start ->
                    trace.program.setTime(start.pause(), longest - start.lead().getAsDouble()));
            trace.assume(
                    "the ranks start as far apart as they did in the recording, judged by the end of their first collective");
        }
    }

    private String skippedFiles() {
        String first = String.join(
                ", ", skipped.stream().limit(3).map(Trace::shortened).toList());
        return skipped.size() > 3 ? first + " and " + (skipped.size() - 3) + " more" : first;
    }
}

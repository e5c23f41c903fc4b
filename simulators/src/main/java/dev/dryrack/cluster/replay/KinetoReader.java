package dev.dryrack.cluster.replay;

import dev.dryrack.cluster.replay.KinetoFile.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out one rank's graph from its PyTorch profile, which records only when things happened.
 *
 * <p>The host is one chain of pauses, from one launch to the next. A kernel follows its launch and the kernel before it
 * on its stream. Where the host or a stream waited for another stream, the wait becomes a dependency and its length is
 * dropped. So is the length of each NCCL kernel, most of which may be waiting for other ranks. All other times stay as
 * recorded, so with the recorded collectives the graph gives the recorded step.
 */
final class KinetoReader {

    /** A kernel that starts later than this many microseconds after it could have was waiting for something else. */
    private static final double PROMPTLY = 20;

    /**
     * Where a rank's time starts.
     *
     * @param pause its first operation
     * @param lead from then to the end of the first collective of all ranks
     */
    record RankStart(int pause, OptionalDouble lead) {}

    /** A GPU's work that is in the program. */
    private record Launched(int operation, Span span) {}

    /** Something on the host's chain. */
    private record Moment(double time, long order, Runnable action) {}

    private final Trace trace;
    private final KinetoFile file;
    private final KinetoCollectives collectives;
    private final int onHost;
    private final int launching;

    /** Each stream's work, in order. */
    private final Map<Integer, List<Launched>> streams = new LinkedHashMap<>();

    /** For each stream, what it has been told to wait for, where the profile says. */
    private final Map<Integer, List<Launched>> awaited = new HashMap<>();

    // For each thread: its last work other than NCCL's, and its calls of cudaStreamWaitEvent since.
    private final Map<Integer, Launched> current = new HashMap<>();
    private final Map<Integer, Integer> unexplainedWaits = new HashMap<>();

    private int host = Trace.NONE;
    private double hostTime;
    private OptionalDouble synchronisedAt = OptionalDouble.empty();

    KinetoReader(Trace trace, KinetoFile file) {
        this.trace = trace;
        this.file = file;
        collectives = new KinetoCollectives(trace, file);
        onHost = trace.label("host", Trace.HOST);
        launching = trace.label("launch", Trace.HOST);
    }

    RankStart read(int rank) {
        trace.beginRank(rank);
        if (file.gpuWork.isEmpty()) {
            throw trace.error("the profile has no GPU work; record it with ProfilerActivity.CUDA");
        }
        trace.assume("kernels and the host take their recorded times, whatever the machine's GPU");
        if (file.streamWaits.isEmpty()) {
            trace.assume(
                    "the profile does not say which stream waited for which, so that is inferred from the calls and their times");
        }
        List<Moment> moments = moments();
        double start = moments.get(0).time;
        int first = trace.pause(trace.label("not yet started", Trace.HOST), 0);
        host = first;
        hostTime = start;
        moments.forEach(moment -> moment.action.run());
        return new RankStart(
                first,
                synchronisedAt.isPresent() ? OptionalDouble.of(synchronisedAt.getAsDouble() - start) : synchronisedAt);
    }

    private List<Moment> moments() {
        List<Moment> moments = new ArrayList<>();
        Map<Long, Span> calls = new HashMap<>();
        for (Span call : file.runtimeCalls) {
            calls.putIfAbsent(call.correlation(), call);
            if (call.name().endsWith("Synchronize")) {
                moments.add(moment(call, call.end(), () -> synchronise(call)));
            } else if (call.name().contains("StreamWaitEvent")
                    && file.streamWaits.isEmpty()
                    && !collectives.isWithinNccl(call)) {
                moments.add(moment(call, call.start(), () -> unexplainedWaits.merge(call.track(), 1, Integer::sum)));
            }
        }
        calls.remove(-1L);
        for (Span wait : file.streamWaits) {
            moments.add(
                    moment(wait, calls.getOrDefault(wait.correlation(), wait).start(), () -> noteWait(wait)));
        }
        // A stream runs in the order of its starts, whatever the clocks say of the launches.
        file.gpuWork.sort(Comparator.comparingDouble(Span::start).reversed());
        Map<Integer, Double> nextLaunch = new HashMap<>();
        for (int i = 0; i < file.gpuWork.size(); i++) {
            Span work = file.gpuWork.get(i);
            Span call = calls.get(work.correlation());
            double launched = nextLaunch.merge(work.track(), call == null ? work.start() : call.start(), Math::min);
            moments.add(new Moment(launched, Integer.MAX_VALUE - i, () -> launch(work, call, launched)));
            if (call != null
                    && call.name().contains("Memcpy")
                    && work.end() <= call.end()
                    && !work.name().contains("DtoD")) {
                moments.add(new Moment(
                        call.end(),
                        Integer.MAX_VALUE + 1L,
                        () -> block(call, endedBy(call.end(), other -> other.span.track() == work.track()))));
            }
        }
        for (Span step : file.steps) {
            int[] from = new int[1];
            moments.add(moment(step, step.start(), () -> from[0] = advance(step.start())));
            moments.add(moment(
                    step,
                    step.end(),
                    () -> trace.steps.add(step.name(), step.duration(), from[0], advance(step.end()))));
        }
        moments.sort(Comparator.comparingDouble(Moment::time).thenComparingLong(Moment::order));
        return moments;
    }

    private Moment moment(Span span, double time, Runnable action) {
        return new Moment(time, 0, () -> {
            trace.at(span.event());
            action.run();
        });
    }

    /** Takes the host to a recorded time, and gives the operation that ends then. */
    private int advance(double time) {
        if (time > hostTime) {
            host = trace.after(trace.pause(onHost, time - hostTime), host);
            hostTime = time;
        }
        return host;
    }

    private void launch(Span work, @Nullable Span call, double time) {
        trace.at(work.event());
        advance(time);
        boolean communicates = KinetoFile.isCommunication(work);
        int thread = call == null ? Trace.NONE : call.track();
        List<Launched> stream = streams.computeIfAbsent(work.track(), unseen -> new ArrayList<>());
        List<Launched> before = new ArrayList<>(stream.subList(Math.max(0, stream.size() - 1), stream.size()));
        if (file.streamWaits.isEmpty()) {
            inferWaits(work, thread, communicates, before);
        } else {
            before.addAll(awaited.getOrDefault(work.track(), List.of()));
            awaited.remove(work.track());
        }

        int ready = trace.after(trace.pause(launching, Math.max(0, work.start() - lastEnd(before))), host);
        before.forEach(earlier -> trace.after(ready, earlier.operation));
        int operation;
        if (communicates) {
            KinetoCollectives.Added added = collectives.add(work, call);
            operation = added.operation();
            synchronisedAt =
                    synchronisedAt.isEmpty() && added.synchronises() ? OptionalDouble.of(work.end()) : synchronisedAt;
        } else {
            operation = trace.compute(trace.label(work.name(), Trace.COMPUTING), work.duration());
        }
        Launched launched = new Launched(trace.after(operation, ready), work);
        stream.add(launched);
        if (!communicates) {
            current.put(thread, launched);
        }
    }

    /** Only what had ended when the work started can be what it waited for. */
    private void inferWaits(Span work, int thread, boolean communicates, List<Launched> before) {
        if (communicates) {
            // PyTorch makes NCCL's stream wait for the caller's.
            unexplainedWaits.computeIfPresent(thread, (key, waits) -> waits > 1 ? waits - 1 : null);
            Launched producer = current.get(thread);
            before.addAll(
                    endedBy(work.start(), other -> producer != null && other.span.track() == producer.span.track()));
        } else if (unexplainedWaits.remove(thread) != null) {
            before.addAll(endedBy(work.start(), other -> true));
        }
        if (work.start() - lastEnd(before) > PROMPTLY) {
            before.addAll(endedBy(work.start(), other -> work.start() - other.span.end() <= PROMPTLY));
        }
    }

    private void noteWait(Span wait) {
        List<Launched> stream = streams.getOrDefault(file.stream(wait.args(), "wait_on_stream"), List.of());
        long recorded = wait.args().path("wait_on_cuda_event_record_corr_id").asLong(wait.correlation());
        Launched last = last(stream, work -> work.span.correlation() < recorded);
        if (last != null) {
            awaited.computeIfAbsent(wait.track(), unseen -> new ArrayList<>()).add(last);
        }
    }

    private void synchronise(Span call) {
        Launched own = current.get(call.track());
        boolean ofStream = call.name().contains("Stream") && own != null;
        boolean ofAll = call.name().contains("Device")
                || call.name().contains("Ctx")
                || (ofStream && unexplainedWaits.containsKey(call.track()));
        List<Launched> waitedFor = endedBy(
                call.end(),
                other -> ofAll
                        || other.span.end() > call.start()
                        || (ofStream && own != null && other.span.track() == own.span.track()));
        if (ofStream && own != null) {
            waitedFor.addAll(awaited.getOrDefault(own.span.track(), List.of()));
        }
        block(call, waitedFor);
    }

    /** The host waits for some work, and then needs what the call took after that had ended. */
    private void block(Span call, List<Launched> waitedFor) {
        advance(call.start());
        host = trace.after(trace.pause(onHost, Math.max(0, call.end() - lastEnd(waitedFor))), host);
        hostTime = Math.max(hostTime, call.end());
        waitedFor.forEach(work -> trace.after(host, work.operation));
    }

    /** When the host and all this work had got here, in the recording. */
    private double lastEnd(List<Launched> works) {
        return works.stream().mapToDouble(work -> work.span.end()).reduce(hostTime, Math::max);
    }

    /** Of each stream, the last work that had ended by then in the recording, if it is wanted. */
    private List<Launched> endedBy(double time, Predicate<Launched> wanted) {
        List<Launched> ended = new ArrayList<>();
        for (List<Launched> stream : streams.values()) {
            // Older profiles round to whole microseconds.
            Launched last = last(stream, work -> work.span.end() <= time + 1);
            if (last != null && wanted.test(last)) {
                ended.add(last);
            }
        }
        return ended;
    }

    /** @param early holds for a first part of the stream, and for none after it */
    private static @Nullable Launched last(List<Launched> stream, Predicate<Launched> early) {
        int low = 0;
        int high = stream.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (early.test(stream.get(middle))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == 0 ? null : stream.get(low - 1);
    }
}

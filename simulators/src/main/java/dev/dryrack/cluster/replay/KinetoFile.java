package dev.dryrack.cluster.replay;

import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The spans of one rank's PyTorch profile that a replay needs. The file streams through, an event at a time. */
final class KinetoFile {
    private static final int MAX_SPANS = 4_000_000;

    /** The profiler writes its operators' names and arguments as they come. */
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final Pattern NCCL_KERNEL = Pattern.compile("(void )?[nr]ccl(Dev|Sym\\w*)?Kernel");

    /**
     * Times are in microseconds.
     *
     * @param event its number in the file, from 1
     * @param track a host's thread, or a GPU's stream
     * @param correlation ties a GPU's work to the call that launched it
     * @param args kept only for communication and waits
     */
    record Span(int event, String name, int track, double start, double duration, long correlation, JsonNode args) {
        double end() {
            return start + duration;
        }
    }

    final List<Span> gpuWork = new ArrayList<>();
    final List<Span> runtimeCalls = new ArrayList<>();
    final List<Span> streamWaits = new ArrayList<>();
    final List<Span> steps = new ArrayList<>();

    /** The host's {@code nccl:*} and {@code record_param_comms}. */
    final List<Span> collectiveCalls = new ArrayList<>();

    boolean hasEvents;
    JsonNode distributedInfo = MissingNode.getInstance();

    @Nullable
    String gpuName;

    /** Its fields that are lists of integers, which is all that Chakra's file of process groups has. */
    final ObjectNode lists = Json.object();

    private final Trace trace;
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, Integer> tracks = new HashMap<>();
    private int spans;

    KinetoFile(Trace trace, InputStream in) throws IOException {
        this.trace = trace;
        try (JsonParser parser = LENIENT.createParser(in)) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                readEvents(parser);
                return;
            }
            for (String field = parser.nextName(); field != null; field = parser.nextName()) {
                readField(field, parser.nextToken() == JsonToken.START_ARRAY, parser);
            }
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw trace.error("not valid JSON" + line + ": " + Trace.shortened(e.getOriginalMessage()));
        }
    }

    static boolean isCommunication(Span work) {
        return NCCL_KERNEL.matcher(work.name).lookingAt();
    }

    private void readField(String field, boolean isList, JsonParser parser) {
        if (field.equals("traceEvents") && isList) {
            readEvents(parser);
        } else if (field.equals("distributedInfo")) {
            distributedInfo = parser.readValueAsTree();
            trace.onRank(distributedInfo.path("rank").asInt(Trace.NONE));
        } else if (field.equals("deviceProperties")) {
            gpuName = parser.<JsonNode>readValueAsTree().path(0).path("name").stringValue(null);
        } else if (isList && field.chars().allMatch(Character::isDigit)) {
            lists.set(field, parser.readValueAsTree());
        } else {
            parser.skipChildren();
        }
    }

    private void readEvents(JsonParser parser) {
        hasEvents = true;
        for (int number = 1; parser.nextToken() != JsonToken.END_ARRAY; number++) {
            trace.at(number);
            JsonNode event = parser.readValueAsTree();
            if (event.path("ph").stringValue("").equals("X")) {
                keep(number, event);
            }
        }
        trace.at(0);
    }

    private void keep(int number, JsonNode event) {
        String name = event.path("name").stringValue("");
        String category = event.path("cat").stringValue("").toLowerCase(Locale.ROOT);
        List<Span> list = switch (category) {
            case "kernel", "gpu_memcpy", "gpu_memset", "memcpy", "memset" -> gpuWork;
            case "cuda_runtime", "cuda_driver", "runtime" -> runtimeCalls;
            case "cuda_sync" -> event.path("args").has("wait_on_stream") ? streamWaits : null;
            case "gpu_user_annotation" -> null;
            default ->
                name.startsWith("ProfilerStep")
                        ? steps
                        : name.startsWith("nccl:") || name.equals("record_param_comms") ? collectiveCalls : null;
        };
        if (list == null) {
            return;
        }
        trace.requireRoom(spans++, MAX_SPANS, "kernels and calls of CUDA on a rank");
        double start = event.path("ts").asDouble(Double.NaN);
        double duration = event.path("dur").asDouble(Double.NaN);
        if (!(Math.abs(start) < 1e18 && duration >= 0 && duration < 1e18)) {
            throw trace.error("expected a ts and a dur in microseconds");
        }
        JsonNode args = event.path("args");
        boolean onGpu = list == gpuWork || list == streamWaits;
        int track = onGpu && args.has("stream")
                ? stream(args, "stream")
                : track((onGpu ? "stream " : "thread ") + event.path("tid"));
        boolean needsArgs = list == collectiveCalls
                || list == streamWaits
                || (onGpu && NCCL_KERNEL.matcher(name).lookingAt());
        list.add(new Span(
                number,
                names.computeIfAbsent(name, unseen -> name),
                track,
                start,
                duration,
                args.path("correlation").asLong(-1),
                needsArgs ? args : MissingNode.getInstance()));
    }

    /** The track of the stream that an argument names. */
    int stream(JsonNode args, String argument) {
        return track(args.path("device") + "/" + args.path(argument));
    }

    private int track(String name) {
        int next = tracks.size();
        return tracks.computeIfAbsent(name, unseen -> next);
    }
}

package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import dev.dryrack.cluster.program.Program;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the readers fill: a {@link Program}, and where each of its operations stood in the files. A reader says which
 * file, rank and line it is at, and what it adds or objects to is put down to that place.
 */
final class Trace {
    static final int MAX_RANKS = 1 << 20;
    static final int MAX_OPERATIONS = 16_000_000;
    static final int MAX_DEPENDENCIES = 48_000_000;
    static final int NONE = -1;

    static final String COMPUTING = "computing";
    static final String MESSAGES = "messages";
    static final String HOST = "host";

    private static final int PLACES_BETWEEN_CHECKPOINTS = 1 << 14;
    private static final int LONGEST_NAME = 100;

    /** Further names are drawn as their category. */
    private static final int MAX_NAMES = 4096;

    final Program program = new Program(0);
    final CollectiveCalls collectives = new CollectiveCalls(this);
    final ProfiledSteps steps = new ProfiledSteps();

    private final double computeScale;
    private final Runnable checkpoint;
    private final Map<Program.Label, Integer> labels = new HashMap<>();
    private final Set<String> assumptions = new LinkedHashSet<>();
    private final IntArrayList places = new IntArrayList();
    private final IntObjectHashMap<String> fileOfRank = new IntObjectHashMap<>();

    private TraceFormat format = TraceFormat.GOAL;
    private String file = "";
    private int rank = NONE;
    private int place;
    private int sinceCheckpoint;

    /** The most ranks that anything speaks of, and where. */
    private int namedRanks;

    private String namedAt = "";
    private int highestPeer = NONE;
    private int toHighestPeer = NONE;
    private int messages;
    private double messageBytes;

    @Nullable
    String recordedOn;

    Trace(double computeScale, Runnable checkpoint) {
        this.computeScale = computeScale;
        this.checkpoint = checkpoint;
    }

    /** A file's text, made short and printable. */
    static String shortened(String text) {
        return Names.printable(text, LONGEST_NAME);
    }

    void inFile(String name, TraceFormat as) {
        file = name;
        format = as;
        rank = NONE;
        place = 0;
    }

    void at(int lineOrRecord) {
        place = lineOrRecord;
        if (++sinceCheckpoint % PLACES_BETWEEN_CHECKPOINTS == 0) {
            checkpoint.run();
        }
    }

    /** What follows is of this rank, or of {@link #NONE}. */
    void onRank(int number) {
        rank = number;
    }

    /** As {@link #onRank}, where the rank's operations start. */
    void beginRank(int number) {
        if (number < 0 || number >= MAX_RANKS) {
            throw error("expected a rank from 0 to " + (MAX_RANKS - 1) + ", not " + number);
        }
        rank = number;
        String earlier = fileOfRank.put(number, file);
        if (earlier != null) {
            throw error("this rank is also " + (earlier.equals(file) ? "further up" : "in " + shortened(earlier))
                    + "; expected one recording of each");
        }
    }

    /** The run had at least this many ranks. */
    void nameRanks(int count) {
        if (count < 1 || count > MAX_RANKS) {
            throw error("expected 1 to " + MAX_RANKS + " ranks, not " + count);
        }
        if (count > namedRanks) {
            namedRanks = count;
            namedAt = where(NONE, file, place);
        }
    }

    void assume(String assumption) {
        assumptions.add(assumption);
    }

    int label(String name, String category) {
        Program.Label label = new Program.Label(labels.size() < MAX_NAMES ? shortened(name) : category, category);
        return labels.computeIfAbsent(label, unseen -> program.label(label.name(), category));
    }

    int compute(int label, double microseconds) {
        return placed(program.compute(rank, label, microseconds * computeScale));
    }

    int pause(int label, double microseconds) {
        return placed(program.pause(rank, label, microseconds));
    }

    int send(int label, int to, int tag, double bytes) {
        if (to < 0) {
            throw error("expected a rank to send to, not " + to);
        }
        messages++;
        messageBytes += bytes;
        return addressed(program.send(rank, label, to, tag, bytes), to);
    }

    int receive(int label, int from, int tag) {
        if (from < Program.ANY) {
            throw error("expected a rank to receive from, not " + from);
        }
        return addressed(program.receive(rank, label, from, tag), from);
    }

    int join(int label, int call) {
        return placed(program.join(rank, label, call, 0));
    }

    /** @param earlier an operation, or {@link #NONE} */
    int after(int operation, int earlier) {
        if (earlier != NONE) {
            requireRoomForDependency();
            program.after(operation, earlier);
        }
        return operation;
    }

    void afterStartOf(int operation, int earlier) {
        requireRoomForDependency();
        program.afterStartOf(operation, earlier);
    }

    private void requireRoomForDependency() {
        requireRoom(program.edges(), MAX_DEPENDENCIES, "dependencies");
    }

    void requireRoom(int used, int limit, String what) {
        if (used >= limit) {
            throw error(String.format(Locale.ROOT, "expected at most %,d %s; record fewer steps", limit, what));
        }
    }

    private int placed(int operation) {
        requireRoom(operation, MAX_OPERATIONS, "operations");
        places.add(place);
        return operation;
    }

    private int addressed(int operation, int peer) {
        if (peer > highestPeer) {
            highestPeer = peer;
            toHighestPeer = operation;
        }
        return placed(operation);
    }

    /**
     * How many ranks the run had.
     *
     * @param stated by the user, who thereby allows some to be missing
     */
    int countRanks(@Nullable Integer stated) {
        int ranks = Math.max(
                namedRanks, 1 + Arrays.stream(fileOfRank.keys().toArray()).max().orElse(NONE));
        if (stated != null && stated < ranks) {
            throw new InvalidInputException(
                    "/spec/ranks", "expected at least the trace's " + ranks + " ranks, not " + stated);
        }
        // One rank's profile is what most people have.
        boolean standsForAll = stated != null || (format.isOfGpus && fileOfRank.size() == 1);
        for (int each = 0; each < ranks && !standsForAll; each++) {
            if (!holds(each)) {
                throw Upload.invalid("rank " + each + " is missing: "
                        + (namedRanks == ranks
                                ? namedAt + " speaks of " + ranks + " ranks"
                                : "there is a rank " + (ranks - 1))
                        + ". Add its trace, or set spec.ranks to let the others stand for it");
            }
        }
        int all = stated == null ? ranks : stated;
        if (highestPeer >= all) {
            throw error(
                    toHighestPeer, "rank " + highestPeer + " is missing, for its " + program.describe(toHighestPeer));
        }
        if (fileOfRank.size() < all) {
            assume("the file holds " + fileOfRank.size() + " of " + all
                    + " ranks; the others join its collectives on time, and their other traffic is left out");
        }
        return all;
    }

    boolean holds(int number) {
        return fileOfRank.containsKey(number);
    }

    int recordedRanks() {
        return fileOfRank.size();
    }

    int rank() {
        return rank;
    }

    int place() {
        return place;
    }

    int messages() {
        return messages;
    }

    double messageBytes() {
        return messageBytes;
    }

    List<String> assumptions() {
        return List.copyOf(assumptions);
    }

    /** Of the place that is being read. */
    InvalidInputException error(String why) {
        return Upload.invalid(where(rank, file, place) + ": " + why);
    }

    InvalidInputException error(int operation, String why) {
        return Upload.invalid(where(operation) + ": " + why);
    }

    String where(int operation) {
        return where(program.rankOf(operation), fileOfRank.get(program.rankOf(operation)), places.get(operation));
    }

    /** Such as "rank 3, line 12 of run/3.txt". */
    private String where(int ofRank, String inFile, int at) {
        String name = inFile.isEmpty() ? "the file" : shortened(inFile);
        return (ofRank == NONE ? "" : "rank " + ofRank + ", ")
                + (at == 0 ? name : format.unit + " " + at + (inFile.isEmpty() ? "" : " of " + name));
    }
}

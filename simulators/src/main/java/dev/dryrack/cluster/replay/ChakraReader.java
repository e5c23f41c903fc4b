package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.IntArrayList;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.program.Program;
import dev.dryrack.cluster.replay.CollectiveCalls.CallShape;
import dev.dryrack.cluster.replay.CollectiveCalls.RankGroup;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import tools.jackson.databind.JsonNode;

/** Reads one rank's Chakra execution trace: its metadata, and then nodes, each a length and a Protocol Buffers message. */
final class ChakraReader {
    private static final int MAX_RECORD_BYTES = 16 << 20;

    // A node's type. A receive's lies between the last two.
    private static final int METADATA = 1;
    private static final int SEND = 5;
    private static final int COLLECTIVE = 7;

    /** By {@code comm_type}. */
    private static final List<Operation> OPERATIONS = List.of(
            Operation.ALLREDUCE,
            Operation.REDUCE,
            Operation.ALLGATHER,
            Operation.GATHER,
            Operation.SCATTER,
            Operation.BCAST,
            Operation.ALLTOALL,
            Operation.REDUCE_SCATTER,
            Operation.REDUCE_SCATTER,
            Operation.BARRIER);

    /** A host's thread or a GPU's stream. */
    private record Worker(boolean host, double number) {}

    private final Trace trace;
    private final DoubleBinaryOperator roofline;
    private final NamedOperations nodes;
    private final Map<Worker, Integer> lanes = new HashMap<>();
    private final Map<String, RankGroup> groups = new HashMap<>();
    private final Map<RankGroup, Integer> lastCalls = new HashMap<>();

    /** Each collective, and the one before it in its group. */
    private final IntArrayList inTurn = new IntArrayList();

    /** @param roofline the time for so many operations and bytes */
    ChakraReader(Trace trace, DoubleBinaryOperator roofline) {
        this.trace = trace;
        this.roofline = roofline;
        nodes = new NamedOperations(trace, true);
    }

    void read(InputStream in, int rank) throws IOException {
        trace.beginRank(rank);
        try {
            for (int record = 1, first = in.read();
                    first > 0 || (first == 0 && record == 1);
                    record++, first = in.read()) {
                trace.at(record);
                byte[] message = readRecord(in, first);
                if (record > 1) {
                    add(new ChakraNode(CodedInputStream.newInstance(message)));
                }
            }
        } catch (InvalidProtocolBufferException e) {
            throw trace.error("it is cut short, or no Chakra node");
        }
        nodes.close("it depends on a node that the file does not have");
        // A group's calls take turns. Only if the file is in an order that could have run is it theirs.
        for (int i = 0; nodes.isInOrder() && i < inTurn.size(); i += 2) {
            trace.after(inTurn.get(i), inTurn.get(i + 1));
        }
    }

    private byte[] readRecord(InputStream in, int firstByte) throws IOException {
        int length = CodedInputStream.readRawVarint32(firstByte, in);
        if (length < 0 || length > MAX_RECORD_BYTES) {
            throw trace.error("expected a record of at most " + (MAX_RECORD_BYTES >> 20) + " MiB");
        }
        byte[] message = in.readNBytes(length);
        if (message.length < length) {
            throw trace.error("it is cut short, after " + message.length + " of " + length + " bytes");
        }
        return message;
    }

    private void add(ChakraNode node) {
        if (node.type < 0 || node.type > COLLECTIVE || node.microseconds < 0) {
            throw trace.error("expected a type from 0 to 7, and a duration that is not negative");
        }
        if (node.type == METADATA) {
            readGroups(node.inputValues);
        }
        // The host's side of a collective has the type of one, and moves nothing.
        boolean host = node.number("is_cpu_op") != 0;
        boolean moves = node.type >= SEND && (!host || node.has("comm_size"));
        int operation = !moves ? work(node, host) : node.type == COLLECTIVE ? collective(node) : message(node);
        if (!nodes.define(node.id, operation)) {
            throw trace.error("an earlier node has the same id, " + Long.toUnsignedString(node.id));
        }
        for (int i = 0; i < node.dependencies.size(); i++) {
            nodes.depend(node.id, node.dependencies.get(i), false);
        }
    }

    private int work(ChakraNode node, boolean host) {
        double time = (double) node.microseconds;
        if (time == 0 && (node.has("num_ops") || node.has("tensor_size"))) {
            time = roofline.applyAsDouble(amount(node, "num_ops"), amount(node, "tensor_size"));
        }
        int operation = host
                ? trace.pause(trace.label(node.name, Trace.HOST), time)
                : trace.compute(trace.label(node.name, Trace.COMPUTING), time);
        if (time > 0) {
            int next = Math.min(lanes.size() + 1, Program.MAX_LANES - 1);
            trace.program.putInLane(
                    operation,
                    lanes.computeIfAbsent(new Worker(host, node.number(host ? "tid" : "stream")), unseen -> next));
        }
        return operation;
    }

    private int message(ChakraNode node) {
        int label = trace.label(node.name, Trace.MESSAGES);
        String peer = node.type == SEND ? "comm_dst" : "comm_src";
        if (!node.has(peer)) {

            return trace.collectives.withNoPeer(label, (double) node.microseconds);
        }
        int tag = (int) amount(node, "comm_tag");
        return node.type == SEND
                ? trace.send(label, (int) amount(node, peer), tag, amount(node, "comm_size"))
                : trace.receive(label, (int) amount(node, peer), tag);
    }

    private int collective(ChakraNode node) {
        double type = node.number("comm_type");
        if (!(type >= 0 && type < OPERATIONS.size())) {
            throw trace.error("expected a comm_type from 0 to " + (OPERATIONS.size() - 1));
        }
        Operation operation = OPERATIONS.get((int) type);
        RankGroup group = groups.computeIfAbsent(node.text("pg_name"), name -> group(name, List.of()));
        boolean sized = node.has("comm_size") || operation == Operation.BARRIER;
        if (!sized) {
            trace.assume(CollectiveCalls.UNSIZED);
        }
        CallShape shape = sized
                ? new CallShape(group, operation, amount(node, "comm_size"), false, 0)
                : new CallShape(group, null, (double) node.microseconds, false, 0);
        int join = trace.collectives.join(trace.label(operation.toString(), operation.toString()), shape);
        Integer before = lastCalls.put(group, join);
        if (before != null) {
            inTurn.add(join, before);
        }
        return join;
    }

    /** PyTorch's record of its process groups is a JSON list, wrapped as a list of one string. */
    private void readGroups(String values) {
        if (!values.contains("\"pg_name\"")) {
            return;
        }
        JsonNode listed;
        try {
            listed = Json.parse(values.substring(2, values.length() - 2));
        } catch (InvalidInputException e) {
            throw trace.error("its process groups are " + e.getMessage());
        }
        for (JsonNode group : listed) {
            String name = Json.plain(group.path("pg_name"));
            List<Integer> ranks = CollectiveCalls.ranksIn(group.path("ranks"));
            if (group.path("group_size").isInt()) {
                trace.nameRanks(group.path("group_size").intValue());
            }
            groups.put(name, group(ranks.isEmpty() ? CollectiveCalls.WORLD : name, ranks));
        }
    }

    private RankGroup group(String name, List<Integer> ranks) {
        return trace.collectives.group(name.equals("0") ? CollectiveCalls.WORLD : name, ranks);
    }

    private double amount(ChakraNode node, String attribute) {
        double value = node.number(attribute);
        if (!(value >= 0 && value <= 1e18)) {
            throw trace.error("expected a " + attribute + " from 0 to 1e18, not " + value);
        }
        return value;
    }
}

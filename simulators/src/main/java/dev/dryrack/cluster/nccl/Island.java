package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.ServerGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A communicator's GPUs that reach each other with no network: those of one node, or of one NVLink domain. NCCL calls
 * this a node.
 *
 * @param nodes the job's nodes that it has GPUs in
 * @param shape shared by all islands that use the same GPUs of their nodes
 */
record Island(int[] nodes, Shape shape) {
    /** @param node counted within the island */
    record Member(int node, int gpu) {}

    /**
     * A port that is in use.
     *
     * @param member at whose GPU its data enter and leave
     * @param share of what the island sends to others
     */
    record Rail(int member, int port, double share) {}

    /** @param rings orders of the members, which carry equal shares of the data */
    record Shape(List<Member> members, List<List<Integer>> rings, List<Rail> rails) {}

    int size() {
        return shape.members.size();
    }

    int nodeOf(int member) {
        return nodes[shape.members.get(member).node];
    }

    int gpuOf(int member) {
        return shape.members.get(member).gpu;
    }

    List<Rail> rails() {
        return shape.rails;
    }

    boolean hasNvLink(ServerGraph graph, int a, int b) {
        return nodeOf(a) != nodeOf(b) || graph.hasNvLink(gpuOf(a), gpuOf(b));
    }

    /** Finds communicators' islands. */
    static final class Finder {
        private final Fabric fabric;
        private final ServerGraph graph;
        private final boolean spansNodes;
        private final Map<List<Member>, Shape> shapes = new HashMap<>();

        Finder(Fabric fabric) {
            this.fabric = fabric;
            graph = fabric.server();
            spansNodes = IntStream.range(0, fabric.ranksPerNode()).allMatch(gpu -> graph.switchLinks(gpu) > 0);
        }

        /** In the order of their first members. */
        List<Island> of(Communicator communicator) {
            Map<Integer, IntStream.Builder> ranksByIsland = new LinkedHashMap<>();
            for (int member = 0; member < communicator.size(); member++) {
                int rank = communicator.rank(member);
                int node = fabric.nodeOf(rank);
                ranksByIsland
                        .computeIfAbsent(spansNodes ? graph.domainOf(node) : node, key -> IntStream.builder())
                        .add(rank);
            }
            return ranksByIsland.values().stream()
                    .map(ranks -> island(ranks.build().toArray()))
                    .toList();
        }

        private Island island(int[] ranks) {
            Arrays.sort(ranks);
            int[] nodes = new int[ranks.length];
            int count = 0;
            List<Member> members = new ArrayList<>(ranks.length);
            for (int rank : ranks) {
                if (count == 0 || nodes[count - 1] != fabric.nodeOf(rank)) {
                    nodes[count++] = fabric.nodeOf(rank);
                }
                members.add(new Member(count - 1, fabric.slotOf(rank)));
            }
            return new Island(Arrays.copyOf(nodes, count), shapes.computeIfAbsent(members, this::shape));
        }

        private Shape shape(List<Member> members) {
            int nodes = members.get(members.size() - 1).node + 1;
            List<Rail> rails = new ArrayList<>();
            List<List<Integer>> rings =
                    List.of(IntStream.range(0, members.size()).boxed().toList());
            for (int first = 0; first < members.size(); ) {
                int node = members.get(first).node;
                int[] gpus = members.stream()
                        .skip(first)
                        .takeWhile(member -> member.node == node)
                        .mapToInt(Member::gpu)
                        .toArray();
                addRails(gpus, first, rails);
                rings = nodes == 1 ? Rings.find(graph, gpus) : rings;
                first += gpus.length;
            }
            double total = rails.stream().mapToDouble(Rail::share).sum();
            return new Shape(
                    members,
                    rings,
                    rails.stream()
                            .map(rail -> new Rail(rail.member, rail.port, rail.share / total))
                            .toList());
        }

        /** Each port gets the share that it is built for. So a port that is slow by a fault holds back the others. */
        private void addRails(int[] gpus, int firstMember, List<Rail> rails) {
            int portsPerGpu = (fabric.cluster().network().ports() - 1)
                            / fabric.cluster().requireServer().gpus().size()
                    + 1;
            Arrays.stream(graph.assignPorts(gpus, portsPerGpu))
                    .distinct()
                    .forEach(port ->
                            rails.add(new Rail(firstMember + nearest(gpus, port), port, graph.nominalRate(port))));
        }

        /** Of equally near GPUs, neighbouring ports take different ones. */
        private int nearest(int[] gpus, int port) {
            return IntStream.range(0, gpus.length)
                    .mapToObj(i -> (port + i) % gpus.length)
                    .max(Comparator.comparingInt(index -> graph.kinshipWithPort(gpus[index], port)))
                    .orElseThrow();
        }
    }
}

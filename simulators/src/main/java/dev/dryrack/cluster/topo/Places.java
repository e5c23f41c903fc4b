package dev.dryrack.cluster.topo;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Rebuilds the PCIe tree from what each two devices have in common. */
final class Places {
    private final TopoTable table;
    private final int[] sockets;
    private final int[] roots;
    private final int[] trees;
    private final int[] switches;
    private final Map<String, Map<Integer, Integer>> numbers = new HashMap<>();

    Places(TopoTable table) {
        this.table = table;
        sockets = groups(Connection.Reach.NODE);
        roots = groups(Connection.Reach.PHB);
        trees = groups(Connection.Reach.PXB);
        switches = groups(Connection.Reach.PIX);
        for (int a = 0; a < table.gpus(); a++) {
            for (int b = 0; b < a; b++) {
                if (sockets[a] != sockets[b]
                        && table.between(a, b).nvlinks() > 0
                        && table.haveOneAffinity(a, b)
                        && !areKnownApart(a, b)) {
                    join(sockets, a, b);
                }
            }
        }
    }

    /** Such as "socket0/root1/switch0". Parts are numbered as they are first asked for. */
    String of(int device) {
        String place = name("socket", sockets[device]) + "/" + name("root", roots[device]);
        long inTree = members(trees, device).count();
        long onSwitch = members(switches, device).count();
        if (inTree > 1) {
            place += "/" + name("switch", trees[device]);
        }
        return onSwitch > 1 && onSwitch < inTree ? place + "/" + name("leaf", switches[device]) : place;
    }

    private String name(String kind, int group) {
        Map<Integer, Integer> known = numbers.computeIfAbsent(kind, unused -> new HashMap<>());
        known.putIfAbsent(group, known.size());
        return kind + known.get(group);
    }

    /** For each device, a number that it shares with all that are at least this close to it or to each other. */
    private int[] groups(Connection.Reach least) {
        int[] groups = IntStream.range(0, table.devices()).toArray();
        for (int a = 0; a < groups.length; a++) {
            for (int b = 0; b < a; b++) {
                if (table.between(a, b).reach().compareTo(least) >= 0) {
                    join(groups, a, b);
                }
            }
        }
        return groups;
    }

    private boolean areKnownApart(int a, int b) {
        return members(sockets, a)
                .anyMatch(x ->
                        members(sockets, b).anyMatch(y -> table.between(x, y).reach() == Connection.Reach.SYS));
    }

    private static void join(int[] groups, int a, int b) {
        for (int member : members(groups, a).toArray()) {
            groups[member] = groups[b];
        }
    }

    private static IntStream members(int[] groups, int device) {
        return IntStream.range(0, groups.length).filter(other -> groups[other] == groups[device]);
    }
}

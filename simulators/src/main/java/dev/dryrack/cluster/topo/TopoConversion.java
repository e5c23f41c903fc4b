package dev.dryrack.cluster.topo;

import static java.util.stream.Collectors.joining;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.NvLink;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Doc("The table of nvidia-smi topo -m as overrides of a machine.")
public record TopoConversion(
        @Doc("For a job or a saved machine with this base.") ObjectNode overrides,
        @Doc("What was left out or assumed.") List<String> warnings) {

    /** @throws InvalidInputException naming the line that is wrong, or at {@code /base} */
    public static TopoConversion of(String text, Machine base) {
        Server server = base.type().equals(Cluster.TYPE.name())
                ? base.as(Cluster.TYPE, "/base").server()
                : null;
        if (server == null) {
            throw new InvalidInputException("/base", "expected a machine with GPUs, such as hgx-h100 or pcie4-server");
        }
        TopoConversion conversion = new TopoConversion(Json.object(), new ArrayList<>());
        TopoTable table = new TopoTable(text, conversion.warnings);
        Set<String> parts = conversion.place(table, server);
        server.devices().keySet().stream()
                .filter(name -> !parts.contains(name))
                .forEach(name ->
                        conversion.server().withObjectProperty("devices").putNull(name));
        conversion.wire(table, server.nvlink());
        conversion.warnings.add("the table does not show PCIe generations and lanes, port rates, peer access, ACS or "
                + "the IOMMU; these stay as in " + base.name());
        return conversion;
    }

    private ObjectNode server() {
        return overrides.withObjectProperty("server");
    }

    /** Says where the GPUs and ports are, and gives the names of all parts. */
    private Set<String> place(TopoTable table, Server base) {
        Places places = new Places(table);
        List<String> gpus =
                IntStream.range(0, table.gpus()).mapToObj(places::of).toList();
        List<String> ports = cardsInUse(table).stream().map(places::of).toList();
        if (!ports.isEmpty()) {
            overrides.putObject("network").put("ports", ports.size());
        } else if (table.gpus() == base.gpus().size()
                && table.gpus() > 1
                && allHaveNvLink(table)
                && hasSocketsOf(table, base)) {
            warnings.add(
                    "NVLink hides where these GPUs are on PCIe, so they and the network ports stay as in the base");
            gpus = base.gpus();
            ports = base.ports();
        } else {
            warnings.add("the table has no network card, so the base's ports are put beside the GPUs");
            ports = gpus;
        }
        server().set("gpus", Json.tree(gpus));
        server().set("ports", Json.tree(ports));
        Set<String> parts = new HashSet<>();
        for (int i = 0; i < gpus.size(); i++) {
            parts.addAll(List.of((gpus.get(i) + "/gpu" + i).split("/", -1)));
        }
        for (int i = 0; i < ports.size(); i++) {
            parts.addAll(List.of((ports.get(i) + "/port" + i).split("/", -1)));
        }
        return parts;
    }

    private static boolean hasSocketsOf(TopoTable table, Server base) {
        List<String> sockets =
                base.gpus().stream().map(place -> place.replaceFirst("/.*", "")).toList();
        return !table.showsAffinity()
                || IntStream.range(1, table.gpus())
                        .allMatch(gpu ->
                                table.haveOneAffinity(0, gpu) == sockets.get(0).equals(sockets.get(gpu)));
    }

    /** NCCL sends by the cards that are nearest to some GPU. The others usually serve storage. */
    private List<Integer> cardsInUse(TopoTable table) {
        List<Integer> cards =
                IntStream.range(table.gpus(), table.devices()).boxed().toList();
        Map<Boolean, List<Integer>> used = cards.stream()
                .collect(Collectors.partitioningBy(card -> IntStream.range(0, table.gpus())
                        .anyMatch(gpu -> cards.stream()
                                .allMatch(other -> table.between(gpu, card)
                                                .reach()
                                                .compareTo(table.between(gpu, other)
                                                        .reach())
                                        >= 0))));
        List<Integer> idle = used.getOrDefault(false, List.of());
        if (!idle.isEmpty()) {
            warnings.add("left out, since every GPU has a nearer card: "
                    + idle.stream().map(card -> Names.quote(table.name(card))).collect(joining(", ")));
        }
        return used.getOrDefault(true, List.of());
    }

    /** Behind NVSwitches each pair shows all of a GPU's links, so a row adds up to more than a GPU has. */
    private void wire(TopoTable table, @Nullable NvLink nvlink) {
        int most = IntStream.range(0, table.gpus())
                .map(gpu -> links(table, gpu).sum())
                .max()
                .orElseThrow();
        if (nvlink == null) {
            if (most > 0) {
                throw new InvalidInputException(
                        "/base", "the table has NVLink, so expected a base whose GPUs have it, such as pcie4-server");
            }
            return;
        }
        ObjectNode patch = server().putObject("nvlink").put("switchLinks", 0);
        ArrayNode bridges = patch.putArray("bridges");
        if (areOnSwitches(table) && most > nvlink.maxLinks()) {
            int[] links = IntStream.range(0, table.gpus())
                    .map(gpu -> links(table, gpu).max().orElseThrow())
                    .toArray();
            most = Arrays.stream(links).max().orElseThrow();
            patch.put("switchLinks", most);
            for (int gpu = 0; gpu < links.length; gpu++) {
                if (links[gpu] < most) {
                    server().withObjectProperty("devices")
                            .putObject("gpu" + gpu)
                            .put("nvlinks", links[gpu]);
                    warnings.add("GPU" + gpu + " has only " + links[gpu] + " of " + most + " NVLinks");
                }
            }
        } else {
            for (int a = 0; a < table.gpus(); a++) {
                for (int b = a + 1; b < table.gpus(); b++) {
                    int links = table.between(a, b).nvlinks();
                    if (links > 0) {
                        bridges.add(Json.tree(new NvLink.Bridge(List.of(a, b), links)));
                    }
                }
            }
        }
        if (most > 0 && most != nvlink.maxLinks()) {
            warnings.add("a GPU has up to " + most + " NVLinks here and " + nvlink.maxLinks() + " in the base. Each is "
                    + "taken as " + nvlink.bandwidth() + "; for another generation, override server.nvlink.bandwidth");
        }
    }

    private static IntStream links(TopoTable table, int gpu) {
        return IntStream.range(0, table.gpus())
                .filter(other -> other != gpu)
                .map(other -> table.between(gpu, other).nvlinks());
    }

    /** Whether all the GPUs that have any NVLink reach each other by it. */
    private static boolean areOnSwitches(TopoTable table) {
        long linked = IntStream.range(0, table.gpus())
                .filter(gpu -> links(table, gpu).sum() > 0)
                .count();
        return linked > 2
                && IntStream.range(0, table.gpus())
                        .mapToLong(gpu ->
                                links(table, gpu).filter(links -> links > 0).count())
                        .allMatch(peers -> peers == 0 || peers == linked - 1);
    }

    private static boolean allHaveNvLink(TopoTable table) {
        return IntStream.range(0, table.gpus())
                .flatMap(gpu -> links(table, gpu))
                .allMatch(links -> links > 0);
    }
}

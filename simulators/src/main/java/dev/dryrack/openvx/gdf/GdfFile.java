package dev.dryrack.openvx.gdf;

import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The statements of a file: its data objects, and its nodes with their arguments looked up. */
final class GdfFile {
    private static final Pattern DATA = Pattern.compile("([^\\s=]++)\\s*+=\\s*+(.+)");
    /** These say how runvx is to run the graph, or what to do with its results. */
    private static final Set<String> PASSED_OVER =
            Set.of("view", "write", "compare", "set", "directive", "pause", "help", "shell", "import", "type");

    /** @param arguments null for a gap */
    record NodeLine(int line, String kernel, List<@Nullable DataObject> arguments, List<String> attributes) {}

    /** A delay's slot or a pyramid's level. */
    private static final Pattern PART = Pattern.compile("([^\\[]++(?:\\[-?\\d{1,4}])?)\\[(-?\\d{1,4})]");

    private final Remarks remarks;
    private final Map<String, DataObject> objects = new HashMap<>();
    private final List<NodeLine> nodes = new ArrayList<>();
    /** Whether the nodes so far are of a graph that has been put aside. */
    private boolean reset;

    GdfFile(String text, Remarks remarks) {
        this.remarks = remarks;
        List<String> lines =
                text.replace('\uFEFF', ' ').replace('\u00A0', ' ').lines().toList();
        for (int next = 0; next < lines.size(); ) {
            int line = next + 1;
            StringBuilder statement = new StringBuilder();
            boolean continues = true;
            while (continues && next < lines.size()) {
                String part = lines.get(next++).split("#", 2)[0].strip();
                continues = part.endsWith("\\");
                statement.append(part, 0, part.length() - (continues ? 1 : 0)).append(' ');
            }
            String[] parts = statement.toString().strip().split("\\s+", 2);
            String command = parts[0].toLowerCase(Locale.ROOT);
            if (command.equals("exit") || command.equals("quit")) {
                break;
            }
            if (!command.isEmpty() && !PASSED_OVER.contains(command)) {
                remarks.at(line, () -> read(line, command, parts.length > 1 ? parts[1] : ""));
            }
        }
    }

    List<NodeLine> nodes() {
        return nodes;
    }

    private void read(int line, String command, String rest) {
        List<String> words = List.of(rest.replaceAll("(?<=[,;{])\\s++", "").split("\\s+"));
        switch (command) {
            case "data" -> declare(line, rest);
            case "node" -> {
                if (reset && !nodes.isEmpty()) {
                    remarks.warn(
                            nodes.get(0).line(),
                            "a job is one graph, so the one that starts here gives way to that on line " + line);
                    nodes.clear();
                }
                reset = false;
                nodes.add(node(line, words));
            }
            case "camera" -> find(words.get(0)).readFrom("camera " + (words.size() > 1 ? words.get(1) : "0"));
            case "read" -> find(words.get(0)).readFrom(words.size() > 1 ? words.get(1) : "a file");
            case "init" -> find(words.get(0)).initialise(String.join("", words.subList(1, words.size())));
            case "graph" -> {
                if (words.get(0).endsWith("reset")) {
                    reset = true;
                    // Virtual objects go with their graph, and their names are free again.
                    objects.values().removeIf(DataObject::isVirtual);
                }
            }
            case "include" -> throw Remarks.fault("an included file cannot be opened; paste its lines in");
            default ->
                throw Remarks.fault(Names.unknown("command", command, List.of("data", "node", "init", "read", "camera"))
                        + ". A comment starts with #");
        }
    }

    private void declare(int line, String rest) {
        Matcher data = DATA.matcher(rest);
        if (!data.matches()) {
            throw Remarks.fault("expected data NAME = TYPE:ARGUMENTS");
        }
        DataObject earlier = objects.putIfAbsent(data.group(1), new DataObject(line, data.group(1), data.group(2)));
        if (earlier != null) {
            throw Remarks.fault(Names.quote(earlier.name()) + " is already declared on line " + earlier.line());
        }
    }

    private NodeLine node(int line, List<String> words) {
        if (nodes.size() == PipelineSpec.MAX_NODES) {
            throw Remarks.fault("a graph may have " + PipelineSpec.MAX_NODES + " nodes");
        }
        NodeLine node = new NodeLine(line, words.get(0), new ArrayList<>(), new ArrayList<>());
        for (String word : words.subList(1, words.size())) {
            if (word.regionMatches(true, 0, "attr:", 0, 5)) {
                node.attributes().add(word.substring(5).toUpperCase(Locale.ROOT));
            } else if (word.startsWith("!")) {
                node.arguments().add(new DataObject(line, word, "scalar:ENUM," + word.substring(1)));
            } else {
                node.arguments().add(word.equalsIgnoreCase("null") ? null : find(word));
            }
        }
        return node;
    }

    private DataObject find(String name) {
        DataObject object = objects.get(name);
        Matcher part = PART.matcher(name);
        if (object == null && part.matches()) {
            DataObject found = part(find(part.group(1)), Integer.parseInt(part.group(2)));
            return objects.computeIfAbsent("[" + found.name(), key -> found);
        } else if (object == null) {
            throw Remarks.fault(Names.quote(name)
                    + (name.startsWith("$")
                            ? " comes from runvx's command line; declare it with data"
                            : " is not declared by a data line above"));
        }
        return object;
    }

    /** Slot 0 of a delay is this frame's, and slot -1 the last frame's. They are called NAME_0 and NAME_1. */
    private DataObject part(DataObject whole, int index) {
        if (whole.require("delay", "pyramid").type().equals("pyramid")) {
            return whole.level(index);
        }
        int slots = whole.whole(1);
        if (Math.abs(index) >= slots) {
            throw whole.fault("has the slots 0 to " + (1 - slots) + ", not " + index);
        }
        DataObject exemplar = objects.get(whole.argumentsFrom(0).get(0));
        if (exemplar == null) {
            throw whole.fault("needs the name of a data object above as its exemplar");
        }
        return exemplar.like(whole.line(), whole.name() + "_" + Math.abs(index));
    }
}

package dev.dryrack.analysis.logs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a launcher's command line says, where a log has it above its table.
 *
 * @param processes how many it starts, each of which may drive several GPUs
 */
record LaunchLine(
        @Nullable Integer nodes,
        @Nullable Integer perNode,
        @Nullable Integer processes,
        List<String> hosts) {
    private static final LaunchLine UNKNOWN = new LaunchLine(null, null, null, List.of());

    /** The launcher's own options end at the benchmark, which has some of the same letters. */
    private static final Pattern COMMAND =
            Pattern.compile("\\b(mpirun|mpiexec|srun)(?:\\.\\w+)?( .*? )\\S*(?:_perf|osu_[a-z]|IMB-)");

    private static final String COUNT = "[= ]?([1-9]\\d{0,6})(?= |:node)";
    private static final Pattern PROCESSES = Pattern.compile(" --?(?:np?|ntasks)" + COUNT);
    private static final Pattern PER_NODE =
            Pattern.compile("(?: --?(?:npernode|ppn|ntasks-per-node)|ppr:(?=\\d+:node))" + COUNT);
    private static final Pattern CAPITAL_N = Pattern.compile(" (?:-N|--nodes)" + COUNT);
    private static final Pattern HOSTS = Pattern.compile(" --?(?:H|hosts?|w|nodelist)[= ]([\\w.:,-]++) ");

    /** A script may echo all its commands before it runs any, so they count only if they agree. */
    static LaunchLine in(List<Line> lines) {
        List<LaunchLine> found = lines.stream()
                .flatMap(line -> line.find(COMMAND).stream())
                .map(command -> of(command.group(1), command.group(2)))
                .distinct()
                .limit(2)
                .toList();
        return found.size() == 1 ? found.get(0) : UNKNOWN;
    }

    private static LaunchLine of(String launcher, String options) {
        Matcher list = HOSTS.matcher(options);
        List<String> hosts = list.find()
                ? Stream.of(list.group(1).split(","))
                        .map(host -> host.replaceFirst(":.*", ""))
                        .filter(host -> !host.isEmpty())
                        .distinct()
                        .toList()
                : List.of();
        // -N counts nodes for Slurm, and a node's ranks for Open MPI.
        boolean slurm = launcher.equals("srun");
        Integer capital = count(CAPITAL_N, options);
        Integer nodes = slurm ? capital : null;
        Integer perNode = !slurm && capital != null ? capital : count(PER_NODE, options);
        return new LaunchLine(
                nodes == null && !hosts.isEmpty() ? Integer.valueOf(hosts.size()) : nodes,
                perNode,
                count(PROCESSES, options),
                hosts.stream().filter(host -> !host.equals("localhost")).toList());
    }

    private static @Nullable Integer count(Pattern option, String options) {
        Matcher found = option.matcher(options);
        return found.find() ? Integer.valueOf(found.group(1)) : null;
    }

    Optional<RankLayout> layout() {
        return RankLayout.ofAnyTwo(nodes, perNode, processes);
    }
}

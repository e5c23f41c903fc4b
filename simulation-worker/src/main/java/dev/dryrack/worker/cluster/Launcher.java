package dev.dryrack.worker.cluster;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The site's command for starting MPI jobs, with the options that place ranks on nodes.
 *
 * @param words in which {nodes}, {ranksPerNode} and {ranks} stand for those numbers
 */
record Launcher(List<String> words) {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\S)++");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    private static final String SLURM =
            "--nodes={nodes} --ntasks={ranks} --ntasks-per-node={ranksPerNode} --distribution=block --kill-on-bad-exit";
    private static final String OPEN_MPI = "-n {ranks} --map-by ppr:{ranksPerNode}:node";
    private static final String HYDRA = "-n {ranks} -ppn {ranksPerNode}";

    /** A command that has no place for the numbers gets the options of srun, Open MPI or Hydra, whichever it is. */
    static Launcher of(String command) {
        List<String> words = split(command);
        if (command.contains("{ranks}") || command.contains("{nodes}")) {
            return new Launcher(words);
        }
        // The launcher may follow a wrapper, such as env or taskset.
        int program = IntStream.range(0, words.size())
                .filter(i -> words.get(i).matches("(.*/)?(srun|mpirun|mpiexec)(\\.\\w+)?"))
                .findFirst()
                .orElse(0);
        String options = words.get(program).endsWith("srun")
                ? SLURM
                : isOpenMpi(words.subList(0, program + 1)) ? OPEN_MPI : HYDRA;
        return new Launcher(
                Stream.concat(words.stream(), split(options).stream()).toList());
    }

    private static boolean isOpenMpi(List<String> program) {
        List<String> command =
                Stream.concat(program.stream(), Stream.of("--version")).toList();
        return LaunchedProcess.of(command, Duration.ofSeconds(30), () -> false)
                .lastLines()
                .contains("open-mpi.org");
    }

    /** At spaces, except within quotes. Nothing is expanded. */
    static List<String> split(String command) {
        return WORD.matcher(command)
                .results()
                .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
                .toList();
    }

    Stream<String> on(int nodes, int ranksPerNode) {
        return words.stream()
                .map(word -> word.replace("{nodes}", Integer.toString(nodes))
                        .replace("{ranksPerNode}", Integer.toString(ranksPerNode))
                        .replace("{ranks}", Integer.toString(nodes * ranksPerNode)));
    }
}

package dev.dryrack.analysis.acceptance;

import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.analysis.check.HostList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one host came out of a check, or one run whose log names no host.
 *
 * @param why the run that decided it, or the evidence against a suspect
 */
record HostStanding(boolean isHost, String name, Mark mark, String why) {
    enum Mark {
        PASS,
        FAILURE,
        /** It could not be judged. */
        ERROR
    }

    /** The hosts in order of name, and then the runs. */
    static List<HostStanding> allIn(CheckSummary summary) {
        Map<String, HostStanding> hosts = new TreeMap<>();
        for (CheckSummary.Suspect suspect : summary.suspects()) {
            hosts.put(
                    HostList.key(suspect.host()),
                    new HostStanding(true, suspect.host(), Mark.FAILURE, suspect.evidence()));
        }
        Set<String> suspects = Set.copyOf(hosts.keySet());
        Set<String> withGoodRun = summary.jobs().stream()
                .filter(job -> job.verdict().passes())
                .flatMap(job -> job.hosts().stream())
                .map(HostList::key)
                .collect(Collectors.toSet());
        List<HostStanding> runs = new ArrayList<>();
        for (CheckSummary.Job job : summary.jobs()) {
            Mark mark = job.verdict().passes() ? Mark.PASS : job.verdict().isBad() ? Mark.FAILURE : Mark.ERROR;
            String why = job.name() + ": " + job.verdict() + ". " + job.explanation();
            if (job.hosts().isEmpty()) {
                runs.add(new HostStanding(false, job.name(), mark, why));
            }
            // A suspect takes the blame for a bad run, which then says nothing of its other hosts.
            boolean excused = mark == Mark.FAILURE
                    && job.hosts().stream().map(HostList::key).anyMatch(suspects::contains);
            for (String host : job.hosts()) {
                String key = HostList.key(host);
                Mark own = !excused ? mark : withGoodRun.contains(key) ? Mark.PASS : Mark.ERROR;
                hosts.merge(key, new HostStanding(true, host, own, why), HostStanding::worse);
            }
        }
        return Stream.concat(hosts.values().stream(), runs.stream()).toList();
    }

    private static HostStanding worse(HostStanding first, HostStanding next) {
        return first.mark() == Mark.FAILURE || next.mark() == Mark.PASS ? first : next;
    }
}

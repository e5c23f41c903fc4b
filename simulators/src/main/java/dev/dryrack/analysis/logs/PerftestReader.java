package dev.dryrack.analysis.logs;

import dev.dryrack.analysis.evidence.Sign;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** perftest's ib_write_bw, ib_read_lat and their like, which use RDMA verbs with no MPI. */
final class PerftestReader implements LogReader {
    private static final Pattern HEADING = Pattern.compile("(?i)^#bytes #iterations ");
    private static final Pattern TITLE =
            Pattern.compile("(?i)^(RDMA_Write\\w*|RDMA_Read|Send|Atomic \\w+)( .{0,40})? (?:BW|Latency) Test");
    private static final Pattern COLUMN = Pattern.compile("(?i)(?:bw |tps |[\\d.]+% )?[^\\s\\[]+(?:\\[[^]]{0,12}])?");
    private static final Pattern AVERAGE = Pattern.compile("bw average\\[(mi?b|gb)/sec]");
    private static final Pattern GPU = Pattern.compile("device name = \\[([^]]+)]");
    private static final Pattern GPU_MEMORY =
            Pattern.compile("(?i)device name = \\[|--use_(?:cuda|rocm)|using rocm device");
    private static final Pattern DUAL_PORT = Pattern.compile("(?i)Dual-port ?: ON");
    private static final Pattern CARD = Pattern.compile("\\bDevice ?: (\\S+)");

    @Override
    public String anchor() {
        return "#bytes #iterations ";
    }

    @Override
    public boolean heads(Line line) {
        return line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        Line heading = section.heading();
        List<String> headings = COLUMN.matcher(heading.text().toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
        Optional<String> title = section.above(TITLE).map(Matcher::group);
        Optional<SizeTable.Column> rate = rate(headings);
        String words = title.orElse("").toLowerCase(Locale.ROOT);
        // The typical time is the median, which the first iteration does not move.
        int time = headings.indexOf(headings.contains("t_typical[usec]") ? "t_typical[usec]" : "t_avg[usec]");
        if ((rate.isEmpty() && time < 0)
                || words.matches(".*(atomic|multicast).*")
                || section.above(DUAL_PORT).isPresent()) {
            tables.skip(heading, title.orElse(heading.text()));
            return;
        }
        List<String> choices = rate.isPresent()
                ? List.of(Operations.STREAM, Operations.BISTREAM)
                : List.of(Operations.PINGPONG, "fetch");
        // A write's or a send's latency is half a round trip, and a read's a whole one.
        boolean second = words.contains(rate.isPresent() ? "bidirectional" : "read")
                || (title.isEmpty() && choices.get(1).equals(hints.operation()));
        String operation = choices.get(second ? 1 : 0);

        // Its data pass through the cards even where both ends are on one host.
        ObjectNode spec = RankLayout.ofPair(false).spec(operation).put("library", "verbs");
        if (section.setting(GPU_MEMORY).isPresent()) {
            spec.put("memory", "device");
        }
        MeasuredTable table =
                tables.open("perftest", heading, title.orElse(operation), Tables.COLLECTIVE, spec, "bytes");
        table.show(Sign.RDMA, heading);
        table.ranOn(section.above(GPU).map(found -> found.group(1)).stream());
        section.above(CARD).ifPresent(card -> table.provenance.put("card", card.group(1)));
        if (title.isEmpty() && hints.operation() == null) {
            table.doubt("this table has no title, and is taken for " + operation + "; if it is not, give operation "
                    + choices.get(1));
        }
        SizeTable.read(
                section,
                headings.size(),
                List.of(rate.orElse(new SizeTable.Column(time, "time", 1))),
                row -> false,
                table,
                tables);
    }

    /** Its MB are MiB, though only recent versions say so. */
    private static Optional<SizeTable.Column> rate(List<String> headings) {
        return IntStream.range(0, headings.size())
                .filter(column -> AVERAGE.matcher(headings.get(column)).matches())
                .mapToObj(column -> new SizeTable.Column(
                        column, "bandwidth", headings.get(column).contains("[gb") ? 1.0 / 8 : (1 << 20) / 1e9))
                .findFirst();
    }
}

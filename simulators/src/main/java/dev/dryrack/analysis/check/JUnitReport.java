package dev.dryrack.analysis.check;

import dev.dryrack.schema.Names;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A check as JUnit XML: a test case for each host, and one for each run whose log names no host. */
public final class JUnitReport {
    private enum Mark {
        PASS,
        FAILURE,
        ERROR
    }

    private record Case(String group, String name, Mark mark, String why) {}

    /** What XML 1.0 cannot hold, even escaped. */
    private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private JUnitReport() {}

    public static void write(CheckSummary summary, Writer out) throws IOException {
        List<Case> cases = cases(summary);
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "dryrack check");
            xml.writeAttribute("tests", Integer.toString(cases.size()));
            xml.writeAttribute("failures", count(cases, Mark.FAILURE));
            xml.writeAttribute("errors", count(cases, Mark.ERROR));
            for (Case one : cases) {
                write(one, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        out.append('\n').flush();
    }

    private static void write(Case one, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", one.group());
        xml.writeAttribute("name", text(one.name()));
        if (one.mark() != Mark.PASS) {
            xml.writeStartElement(Names.of(one.mark()));
            xml.writeAttribute("message", text(one.why()));
            xml.writeCharacters(text(one.why()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static List<Case> cases(CheckSummary summary) {
        Map<String, Case> hosts = new TreeMap<>();
        for (CheckSummary.Suspect suspect : summary.suspects()) {
            hosts.put(
                    HostList.key(suspect.host()), new Case("hosts", suspect.host(), Mark.FAILURE, suspect.evidence()));
        }
        Set<String> suspects = Set.copyOf(hosts.keySet());
        Set<String> withGoodRun = summary.jobs().stream()
                .filter(job -> job.verdict().passes())
                .flatMap(job -> job.hosts().stream())
                .map(HostList::key)
                .collect(Collectors.toSet());
        List<Case> runs = new ArrayList<>();
        for (CheckSummary.Job job : summary.jobs()) {
            Mark mark = job.verdict().passes() ? Mark.PASS : job.verdict().isBad() ? Mark.FAILURE : Mark.ERROR;
            String why = job.name() + ": " + job.verdict() + ". " + job.explanation();
            if (job.hosts().isEmpty()) {
                runs.add(new Case("runs", job.name(), mark, why));
            }
            // A suspect takes the blame for a bad run, which then says nothing of its other hosts.
            boolean excused = mark == Mark.FAILURE
                    && job.hosts().stream().map(HostList::key).anyMatch(suspects::contains);
            for (String host : job.hosts()) {
                String key = HostList.key(host);
                Mark own = !excused ? mark : withGoodRun.contains(key) ? Mark.PASS : Mark.ERROR;
                hosts.merge(key, new Case("hosts", host, own, why), JUnitReport::worse);
            }
        }
        return Stream.concat(hosts.values().stream(), runs.stream()).toList();
    }

    private static Case worse(Case first, Case next) {
        return first.mark() == Mark.FAILURE || next.mark() == Mark.PASS ? first : next;
    }

    private static String count(List<Case> cases, Mark mark) {
        return Long.toString(cases.stream().filter(one -> one.mark() == mark).count());
    }

    private static String text(String text) {
        return FORBIDDEN.matcher(text).replaceAll("?");
    }
}

package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** clpeak's text, and the OpenCL runs in its XML. Each device is one job. */
final class ClpeakReader implements LogReader {
    private static final Pattern HEADING = Pattern.compile(
            "(?i)^(?:(\\w[^:]{0,60}?)\\s*\\((?:GBPS|GFLOPS|TFLOPS|GI?OPS)\\)|(Kernel launch latency).*)$");
    private static final Pattern DEVICE = Pattern.compile("(?i)^Device(?: \\d+)?\\s*:\\s*(.+)");
    private static final Pattern BACKEND = Pattern.compile("(?i)^Backend\\s*:\\s*(\\S+)");
    private static final Pattern DRIVER = Pattern.compile("(?i)^Driver version\\s*:\\s*(.+)");
    private static final Pattern ROW = Pattern.compile("(?i)^((?:float|double|half|int)\\d*)\\s*:\\s*(.*)");
    private static final Pattern TYPE = Pattern.compile("(float|double|half|int)(2|4|8|16)?");
    /** By the letters of a test's name, which are the same in text and XML. */
    private static final Map<String, String> BENCHMARKS = Map.of(
            "globalmemorybandwidth", "bandwidth",
            "singleprecisioncompute", "arithmetic",
            "doubleprecisioncompute", "arithmetic",
            "halfprecisioncompute", "arithmetic",
            "integercompute", "arithmetic");

    private @Nullable MeasuredTable device;

    private String backend = "OpenCL";

    @Override
    public String anchor() {
        return "Global memory bandwidth \\(|\\w+-precision compute \\(|Integer compute \\(|<clpeak";
    }

    @Override
    public boolean heads(Line line) {
        return line.text().contains("<clpeak") || line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        Line heading = section.heading();
        Matcher title = heading.find(HEADING).orElse(null);
        if (title == null) {
            readXml(section, tables);
            return;
        }
        backend = section.above(BACKEND).map(found -> found.group(1)).orElse(backend);
        if (!backend.equalsIgnoreCase("OpenCL")) {
            tables.skip(heading, backend + " " + heading.text());
            return;
        }
        Optional<String> name = section.above(DEVICE).map(found -> found.group(1));
        if (device == null || name.isPresent()) {
            device = open(
                    tables,
                    heading,
                    name.orElse(null),
                    section.above(DRIVER).map(found -> found.group(1)).orElse(null));
        }
        String benchmark =
                title.group(1) == null || heading.text().contains("TFLOPS") ? null : benchmark(title.group(1));
        if (benchmark == null) {
            tables.skip(heading, heading.text());
            return;
        }
        for (Line line : section.body()) {
            Matcher row = line.find(ROW).orElse(null);
            if (row != null) {
                boolean cut = line.unterminated() && !row.group(2).matches(".*\\.\\d\\d+");
                add(device, line.number(), benchmark, row.group(1), cut ? "" : row.group(2), tables);
            }
        }
    }

    private void readXml(Section section, Tables tables) {
        Line heading = section.heading();
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        List<Line> lines =
                Stream.concat(Stream.of(heading), section.body().stream()).toList();
        String text = lines.stream().map(Line::text).collect(joining("\n"));
        IntUnaryOperator inLog =
                line -> lines.get(Math.max(0, Math.min(lines.size(), line) - 1)).number();
        int end = text.indexOf("</clpeak>");
        try {
            int start = text.indexOf("<clpeak");
            walk(
                    factory.createXMLStreamReader(new StringReader(
                            end > start ? text.substring(start, end) + "</clpeak>" : text.substring(start))),
                    inLog,
                    tables);
        } catch (XMLStreamException e) {
            tables.warn(
                    inLog.applyAsInt(
                            e.getLocation() == null ? 1 : e.getLocation().getLineNumber()),
                    "the XML is broken or cut short here, and the rest of it is skipped");
        }
    }

    /** Version 2 has {@code <test name="x">} and {@code <metric name="x">} where version 1 has {@code <x>}. */
    private void walk(XMLStreamReader xml, IntUnaryOperator inLog, Tables tables) throws XMLStreamException {
        MeasuredTable run = null;
        String benchmark = null;
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                continue;
            }
            String element = xml.getLocalName();
            String name = requireNonNullElse(xml.getAttributeValue(null, "name"), element);
            String unit = xml.getAttributeValue(null, "unit");
            Line line = new Line(inLog.applyAsInt(xml.getLocation().getLineNumber()), name, false);
            if (element.equals("device")) {
                run = open(tables, line, name, xml.getAttributeValue(null, "driver_version"));
            } else if (element.equals("run")) {
                String api = String.valueOf(xml.getAttributeValue(null, "backend"));
                run = api.equalsIgnoreCase("OpenCL")
                        ? open(
                                tables,
                                line,
                                xml.getAttributeValue(null, "device"),
                                xml.getAttributeValue(null, "driver"))
                        : null;
                if (run == null) {
                    tables.skip(line, api + " run");
                }
            } else if (run != null && unit != null) {
                benchmark = unit.matches("(?i)gbps|gflops|gi?ops") ? benchmark(name) : null;
                if (benchmark == null) {
                    tables.skip(line, name);
                }
            } else if (run != null && benchmark != null && !element.equals("category") && !element.equals("platform")) {
                add(run, line.number(), benchmark, name, xml.getElementText().strip(), tables);
            }
        }
    }

    private static MeasuredTable open(Tables tables, Line heading, @Nullable String name, @Nullable String driver) {
        MeasuredTable table = tables.open(
                "clpeak",
                heading,
                requireNonNullElse(name, "an unnamed device"),
                "opencl",
                Json.object(),
                "benchmark",
                "type",
                "vectorWidth");
        if (name != null) {
            table.ranOn(Stream.of(name));
        }
        if (driver != null) {
            table.provenance.put("driver", driver);
        }
        return table;
    }

    private static @Nullable String benchmark(String title) {
        return BENCHMARKS.get(title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""));
    }

    private static void add(
            MeasuredTable table, int line, String benchmark, String vectorType, String value, Tables tables) {
        Matcher type = TYPE.matcher(vectorType.toLowerCase(Locale.ROOT));
        if (!type.matches()) {
            tables.warn(line, "skipped a row of the type " + Names.quote(vectorType));
            return;
        }
        int width = type.group(2) == null ? 1 : Integer.parseInt(type.group(2));
        table.add(
                line,
                List.of(benchmark, type.group(1), width),
                Map.of(benchmark.equals("bandwidth") ? "bandwidth" : "throughput", Line.number(value)),
                false);
    }
}

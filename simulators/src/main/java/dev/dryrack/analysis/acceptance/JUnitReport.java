package dev.dryrack.analysis.acceptance;

import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.schema.Names;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A check as JUnit XML: a test case for each host, and one for each run whose log names no host. */
public final class JUnitReport {
    /** What XML 1.0 cannot hold, even escaped. */
    private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private JUnitReport() {}

    public static void write(CheckSummary summary, Writer out) throws IOException {
        List<HostStanding> cases = HostStanding.allIn(summary);
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "dryrack check");
            xml.writeAttribute("tests", Integer.toString(cases.size()));
            xml.writeAttribute("failures", count(cases, HostStanding.Mark.FAILURE));
            xml.writeAttribute("errors", count(cases, HostStanding.Mark.ERROR));
            for (HostStanding one : cases) {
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

    private static void write(HostStanding one, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", one.isHost() ? "hosts" : "runs");
        xml.writeAttribute("name", text(one.name()));
        if (one.mark() != HostStanding.Mark.PASS) {
            xml.writeStartElement(Names.of(one.mark()));
            xml.writeAttribute("message", text(one.why()));
            xml.writeCharacters(text(one.why()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<HostStanding> cases, HostStanding.Mark mark) {
        return Long.toString(cases.stream().filter(one -> one.mark() == mark).count());
    }

    private static String text(String text) {
        return FORBIDDEN.matcher(text).replaceAll("?");
    }
}

package dev.dryrack.analysis.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Paint;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.StringWriter;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.w3c.dom.Element;

/** Draws a chart with JFreeChart, as SVG that can stand inside a page. */
final class SvgChart {
    private static final int WIDTH = 860;
    private static final int HEIGHT = 300;
    private static final int BAR_HEIGHT = 22;

    /** Okabe and Ito's colours, which stay apart for colour-blind readers. */
    private static final List<Integer> PALETTE =
            List.of(0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x444444);

    static {
        // Only fonts are measured, which needs no display.
        System.getProperties().putIfAbsent("java.awt.headless", "true");
    }

    private SvgChart() {}

    /** @param id unique in the page */
    static String of(Chart chart, String id) throws IOException {
        JFreeChart picture = new JFreeChart(null, font(), plot(chart), true);
        picture.getLegend().setItemFont(font());
        return draw(
                picture, chart.title(), HEIGHT + BAR_HEIGHT * (chart.series().size() / 3), id);
    }

    static String of(Bars bars, String id) throws IOException {
        DefaultCategoryDataset data = new DefaultCategoryDataset();
        for (Bars.Bar bar : bars.bars()) {
            // Bars of one name would merge, so each gets as many spaces as it takes to differ.
            String name = Html.withoutControls(bar.name());
            while (data.getColumnIndex(name) >= 0) {
                name += " ";
            }
            data.addValue(bar.value(), "", name);
        }
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Paint getItemPaint(int row, int column) {
                return colour(bars.bars().get(column).tone(), 0);
            }
        };
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        CategoryAxis names = new CategoryAxis();
        names.setTickLabelFont(font());
        names.setMaximumCategoryLabelWidthRatio(0.6f);
        CategoryPlot plot =
                new CategoryPlot(data, names, axis(new Chart.Axis(bars.label(), Chart.Scale.LINEAR)), renderer);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setOutlineVisible(false);
        return draw(
                new JFreeChart(null, font(), plot, false),
                bars.title(),
                BAR_HEIGHT * (bars.bars().size() + 3),
                id);
    }

    private static Color colour(Document.Tone tone, int index) {
        return new Color(
                switch (tone) {
                    case PLAIN -> PALETTE.get(index % PALETTE.size());
                    case GOOD -> 0x009e73;
                    case BAD -> 0xd55e00;
                    case DOUBT -> 0x777777;
                });
    }

    private static String draw(JFreeChart picture, String title, int height, String id) throws IOException {
        SVGGeneratorContext context = SVGGeneratorContext.createDefault(emptyDocument());
        context.setComment(null);
        context.setPrecision(2);
        context.setIDGenerator(new SVGIDGenerator() {
            @Override
            public String generateID(String prefix) {
                return id + "-" + super.generateID(prefix);
            }
        });
        SVGGraphics2D graphics = new SVGGraphics2D(context, false);
        picture.setBackgroundPaint(Color.WHITE);
        picture.draw(graphics, new Rectangle2D.Double(0, 0, WIDTH, height));

        Element root = graphics.getRoot();
        root.setAttribute("viewBox", "0 0 " + WIDTH + " " + height);
        root.setAttribute("role", "img");
        root.setAttribute("aria-label", Html.withoutControls(title));
        StringWriter svg = new StringWriter();
        graphics.stream(root, svg, false, true);
        return svg.getBuffer().substring(svg.getBuffer().indexOf("<svg"));
    }

    private static XYPlot plot(Chart chart) {
        YIntervalSeriesCollection data = new YIntervalSeriesCollection();
        DeviationRenderer renderer = new DeviationRenderer();
        renderer.setAlpha(0.16f);
        for (Chart.Series series : chart.series()) {
            int index = data.getSeriesCount();
            YIntervalSeries values = new YIntervalSeries(Html.withoutControls(series.name()));
            series.dots().stream()
                    .filter(dot ->
                            isOn(chart.x(), dot.x()) && isOn(chart.y(), dot.low()) && isOn(chart.y(), dot.high()))
                    .forEach(dot -> values.add(dot.x(), dot.y(), dot.low(), dot.high()));
            data.addSeries(values);
            boolean banded = series.dots().stream().anyMatch(dot -> dot.low() < dot.high());
            Color colour = colour(series.tone(), index);
            renderer.setSeriesPaint(index, colour);
            renderer.setSeriesFillPaint(index, banded ? colour : new Color(0, true));
            renderer.setSeriesStroke(index, new BasicStroke(1.6f));
            renderer.setSeriesLinesVisible(index, series.joined());
            renderer.setSeriesShapesVisible(index, !banded);
            renderer.setSeriesShape(index, new Ellipse2D.Double(-3, -3, 6, 6));
        }
        XYPlot plot = new XYPlot(data, axis(chart.x()), axis(chart.y()), renderer);
        plot.setOutlineVisible(false);
        return plot;
    }

    private static boolean isOn(Chart.Axis axis, double value) {
        return Double.isFinite(value) && (value > 0 || axis.scale() == Chart.Scale.LINEAR);
    }

    private static ValueAxis axis(Chart.Axis wanted) {
        ValueAxis axis = wanted.scale() == Chart.Scale.LINEAR ? linearAxis() : logAxis(wanted.scale());
        axis.setLabel(Html.withoutControls(wanted.label()));
        axis.setLabelFont(font());
        axis.setTickLabelFont(font());
        return axis;
    }

    private static NumberAxis linearAxis() {
        NumberAxis axis = new NumberAxis();
        axis.setAutoRangeIncludesZero(false);
        axis.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
        return axis;
    }

    private static LogAxis logAxis(Chart.Scale scale) {
        LogAxis axis = new LogAxis();
        axis.setBase(2);
        axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        axis.setNumberFormatOverride(new NumberFormat() {
            @Override
            public StringBuffer format(double value, StringBuffer text, FieldPosition position) {
                return text.append(Chart.label(value, scale));
            }

            @Override
            public StringBuffer format(long value, StringBuffer text, FieldPosition position) {
                return format((double) value, text, position);
            }

            @Override
            public Number parse(String text, ParsePosition position) {
                throw new UnsupportedOperationException("ticks are only written");
            }
        });
        return axis;
    }

    private static Font font() {
        return new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    }

    private static org.w3c.dom.Document emptyDocument() {
        try {
            return DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}

package dev.dryrack.api.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.CsvExport;
import dev.dryrack.job.Point;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.springframework.http.HttpHeaders;

/** The forms that a result comes in. All but JSON hold every point, and are written as the points are read. */
enum Format {
    JSON,
    CSV;

    void export(StoredJob job, Iterable<Point> points, HttpServletResponse response) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + job.id() + ".csv\"");
        Writer out = new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
        CsvExport.write(out, job.source(), job.paths(), job.metrics().values(), points);
    }
}

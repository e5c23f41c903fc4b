package dev.dryrack.api.access;

import dev.dryrack.api.http.Refusal;
import dev.dryrack.schema.Names;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Keeps other sites' pages from using a visitor's browser against the service, which may have no tokens to stop them. */
final class SiteGuard {
    /** DNS rebinding needs a name, so a bare address is always safe. */
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");

    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");

    private final Set<String> hosts = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    SiteGuard(List<String> hosts) {
        this.hosts.add("localhost");
        hosts.forEach(host -> this.hosts.add(host.strip().replaceFirst(":\\d+$", "")));
    }

    void check(HttpServletRequest request) {
        String host = request.getServerName();
        if (!hosts.contains(host) && !ADDRESS.matcher(host).matches()) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "this service does not know itself as " + Names.quote(host)
                            + "; if it should, start it with --host");
        }
        if (!SAFE_METHODS.contains(request.getMethod()) && fromAnotherSite(request)) {
            throw new Refusal(HttpStatus.FORBIDDEN, "a page of another site may not write to this service");
        }
    }

    /** Browsers send Sec-Fetch-Site only over HTTPS and to loopback, and Origin with every write. Programs send neither. */
    private static boolean fromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin != null
                && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader(HttpHeaders.HOST));
    }
}

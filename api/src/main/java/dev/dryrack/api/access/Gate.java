package dev.dryrack.api.access;

import dev.dryrack.api.http.Problems;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.filter.OncePerRequestFilter;

/** What every request passes first: where it comes from, whose it is, and whether that owner may ask again yet. */
final class Gate extends OncePerRequestFilter {

    private final SiteGuard sites;
    private final RequestMatcher open;
    private final AccessControl access;
    private final RateLimit rate;
    private final Problems problems;

    /** @param open the requests that need no token */
    Gate(SiteGuard sites, RequestMatcher open, AccessControl access, RateLimit rate, Problems problems) {
        this.sites = sites;
        this.open = open;
        this.access = access;
        this.rate = rate;
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            sites.check(request);
            if (!open.matches(request)) {
                access.identify(request).ifPresent(this::admit);
            }
        } catch (RuntimeException e) {
            problems.answer(e, response);
            return;
        }
        chain.doFilter(request, response);
    }

    private void admit(Caller caller) {
        rate.charge(caller.owner());
        var role = new SimpleGrantedAuthority(caller.role().name());
        SecurityContextHolder.getContext()
                .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(caller, null, List.of(role)));
    }
}

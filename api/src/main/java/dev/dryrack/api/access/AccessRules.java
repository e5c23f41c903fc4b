package dev.dryrack.api.access;

import dev.dryrack.api.http.Limits;
import dev.dryrack.api.http.Problems;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.token.Role;
import dev.dryrack.schema.InvalidInputException;
import io.github.bucket4j.TimeMeter;
import jakarta.servlet.DispatcherType;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.ProviderNotFoundException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Which role each route needs. Whose a job, machine or baseline is, the routes ask themselves. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(AccessSettings.class)
class AccessRules {
    /** Swagger UI and the charts' tooltips set styles inline. Scripts come only from this service. */
    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;"
                    + " object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    /** Health, the OpenAPI document and the static pages. */
    private static final RequestMatcher OPEN = new OrRequestMatcher(
            Stream.of("/*", "/assets/**", "/swagger-ui/**", "/v3/api-docs/**", "/actuator/health/**")
                    .<RequestMatcher>map(PathPatternRequestMatcher::pathPattern)
                    .toList());

    @Bean
    SecurityFilterChain securityFilterChain(
            HttpSecurity http, AccessSettings settings, AccessControl access, Limits limits, Problems problems) {
        Gate gate = new Gate(
                new SiteGuard(settings.hosts()),
                OPEN,
                access,
                new RateLimit(limits.requestsPerSecond(), TimeMeter.SYSTEM_NANOTIME),
                problems);
        return http.addFilterBefore(gate, AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(routes -> routes
                        // These only finish a request that was let in.
                        .dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR, DispatcherType.FORWARD)
                        .permitAll()
                        .requestMatchers(OPEN)
                        .permitAll()
                        .requestMatchers("/api/v1/tokens/**")
                        .hasAuthority(Role.ADMIN.name())
                        .requestMatchers(HttpMethod.GET)
                        .authenticated()
                        // These store nothing.
                        .requestMatchers("/api/v1/jobs/preview", "/api/v1/conversions/*")
                        .authenticated()
                        .anyRequest()
                        .hasAnyAuthority(Role.USER.name(), Role.ADMIN.name()))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint((request, response, why) -> {
                            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
                            problems.answer(
                                    new Refusal(
                                            HttpStatus.UNAUTHORIZED,
                                            "expected Authorization: Bearer TOKEN, with a token that is valid here"),
                                    response);
                        })
                        .accessDeniedHandler((request, response, why) -> problems.answer(
                                new Refusal(HttpStatus.FORBIDDEN, "this token's role may not do that"), response)))
                .headers(headers ->
                        headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_SECURITY_POLICY)))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // There are no cookies to forge a request with, and the gate refuses other sites' writes.
                .csrf(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    /** Without one, Spring Boot makes up a user and logs its password. */
    @Bean
    AuthenticationManager noPasswords() {
        return attempt -> {
            throw new ProviderNotFoundException("only bearer tokens are accepted");
        };
    }

    @Bean
    RequestRejectedHandler malformedRequests(Problems problems) {
        return (request, response, why) -> problems.answer(
                new InvalidInputException(
                        "", "the request's path, method or headers hold characters that are not allowed"),
                response);
    }
}

package dev.dryrack.api.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.connection.Outages;
import dev.dryrack.db.token.Role;
import dev.dryrack.db.token.StoredToken;
import dev.dryrack.db.token.TokenRepository;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Knows callers by their tokens or, where there are none, lets in only the account that started the service. */
@Component
public class AccessControl {
    public static final String UNPROTECTED =
            "Refusing to listen beyond loopback with no access control: set DRYRACK_ADMIN_TOKEN, or give --allow-anyone";

    private static final Caller FIRST_ADMIN = new Caller("admin", Role.ADMIN);
    private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+) *");
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Who gets in. */
    public enum Mode {
        TOKENS,
        OWN_ACCOUNT,
        /** Whoever has the token that was made at this start, on a system that cannot say which account calls. */
        START_TOKEN,
        ANYONE
    }

    private final TokenRepository tokens;
    private final String adminToken;
    private final String startToken = newSecret();
    private final Optional<OwnAccount> ownAccount;
    private final Mode mode;

    /** By their tokens' hashes. */
    private final Map<String, Caller> scrapers = new ConcurrentHashMap<>();

    AccessControl(
            AccessSettings settings, TokenRepository tokens, @Value("${server.address:0.0.0.0}") InetAddress address) {
        this.tokens = tokens;
        adminToken = settings.adminToken().strip();
        ownAccount = settings.byAccount() ? OwnAccount.find() : Optional.empty();
        // Stored tokens keep it on, so that a restart which loses the variable does not open the service.
        if (!adminToken.isEmpty() || tokens.count() > 0) {
            mode = Mode.TOKENS;
        } else if (settings.unprotected()) {
            mode = Mode.ANYONE;
        } else if (address.isLoopbackAddress()) {
            mode = ownAccount.isPresent() ? Mode.OWN_ACCOUNT : Mode.START_TOKEN;
        } else {
            throw new IllegalStateException(UNPROTECTED);
        }
    }

    public Mode mode() {
        return mode;
    }

    /** It gets in only in {@link Mode#START_TOKEN}. */
    public String startToken() {
        return startToken;
    }

    static String newSecret() {
        byte[] random = new byte[24];
        RANDOM.nextBytes(random);
        return "dryrack_" + HexFormat.of().formatHex(random);
    }

    /** @throws Refusal if no token could help */
    Optional<Caller> identify(HttpServletRequest request) {
        if (mode == Mode.OWN_ACCOUNT && !ownAccount.orElseThrow().sent(request)) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "only the account that started this server may use it; to share it, start it with DRYRACK_ADMIN_TOKEN set");
        }
        return switch (mode) {
            case ANYONE, OWN_ACCOUNT -> Optional.of(Caller.LOCAL);
            case START_TOKEN ->
                bearer(request).filter(token -> same(token, startToken)).map(token -> Caller.LOCAL);
            case TOKENS ->
                bearer(request)
                        .flatMap(token -> same(token, adminToken)
                                ? Optional.of(FIRST_ADMIN)
                                : stored(StoredToken.hashOf(token), request));
        };
    }

    /** Metrics are wanted most while the database is down, so a token that has read them before then still may. */
    private Optional<Caller> stored(String hash, HttpServletRequest request) {
        boolean scrape = request.getRequestURI().equals("/actuator/prometheus");
        try {
            Optional<Caller> caller = tokens.findByHash(hash).map(token -> new Caller(token.owner(), token.role()));
            if (caller.isEmpty()) {
                scrapers.remove(hash);
            } else if (scrape) {
                scrapers.put(hash, caller.get());
            }
            return caller;
        } catch (RuntimeException e) {
            return Optional.of(Optional.ofNullable(scrapers.get(hash))
                    .filter(known -> scrape && Outages.isOutage(e))
                    .orElseThrow(() -> e));
        }
    }

    /** For an answer that goes on long after its request was let in: whether that would still be let in. */
    public BooleanSupplier admissionOf(HttpServletRequest request) {
        Optional<String> revocable = bearer(request)
                .filter(token -> mode == Mode.TOKENS && !same(token, adminToken))
                .map(StoredToken::hashOf);
        return () -> revocable.map(hash -> tokens.findByHash(hash).isPresent()).orElse(true);
    }

    void forget(StoredToken revoked) {
        scrapers.remove(revoked.hash());
    }

    private static Optional<String> bearer(HttpServletRequest request) {
        Matcher matcher = BEARER.matcher(requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), ""));
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    private static boolean same(String given, String secret) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}

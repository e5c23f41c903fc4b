package dev.dryrack.api.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.db.token.Role;
import dev.dryrack.db.token.StoredToken;
import dev.dryrack.db.token.TokenRepository;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Knows callers by their tokens. */
@Component
public class AccessControl {
    private static final Caller FIRST_ADMIN = new Caller("admin", Role.ADMIN);

    public static final String UNPROTECTED =
            "Refusing to listen beyond loopback with no access control: set DRYRACK_ADMIN_TOKEN, or give --allow-anyone";

    private final TokenRepository tokens;
    private final Optional<byte[]> adminHash;
    private final boolean on;

    AccessControl(
            AccessSettings settings, TokenRepository tokens, @Value("${server.address:0.0.0.0}") InetAddress address) {
        this.tokens = tokens;
        adminHash = Optional.of(settings.adminToken().strip())
                .filter(token -> !token.isEmpty())
                .map(token -> StoredToken.hashOf(token).getBytes(UTF_8));
        // Stored tokens keep it on, so that a restart which loses the variable does not open the service.
        on = adminHash.isPresent() || tokens.count() > 0;
        if (!on && !address.isLoopbackAddress() && !settings.unprotected()) {
            throw new IllegalStateException(UNPROTECTED);
        }
    }

    public boolean isOn() {
        return on;
    }

    /** @param token what followed {@code Bearer}, if anything did */
    Optional<Caller> identify(@Nullable String token) {
        if (!on) {
            return Optional.of(Caller.LOCAL);
        }
        if (token == null) {
            return Optional.empty();
        }
        String hash = StoredToken.hashOf(token);
        return adminHash
                .filter(known -> MessageDigest.isEqual(known, hash.getBytes(UTF_8)))
                .map(known -> FIRST_ADMIN)
                .or(() -> tokens.findByHash(hash).map(stored -> new Caller(stored.owner(), stored.role())));
    }
}

package dev.dryrack.api.access;

import jakarta.servlet.http.HttpServletRequest;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the account that started this process from the host's others. It asks the system once for each connection. */
final class OwnAccount {
    private static final int REMEMBERED = 10_000;

    private final String account;
    private final Set<String> ownConnections = ConcurrentHashMap.newKeySet();

    private OwnAccount(String account) {
        this.account = account;
    }

    /** Nothing, on a system that cannot say who calls. */
    static Optional<OwnAccount> find() {
        return SocketTable.ownAccount().map(OwnAccount::new);
    }

    boolean sent(HttpServletRequest request) {
        // The server never gives a connection's id to another, as the system does its port.
        String connection = request.getServletConnection().getConnectionId();
        if (ownConnections.contains(connection)) {
            return true;
        }
        boolean own = SocketTable.accountOf(
                        new InetSocketAddress(request.getRemoteAddr(), request.getRemotePort()),
                        new InetSocketAddress(request.getLocalAddr(), request.getLocalPort()))
                .filter(account::equals)
                .isPresent();
        if (own) {
            if (ownConnections.size() > REMEMBERED) {
                ownConnections.clear();
            }
            ownConnections.add(connection);
        }
        return own;
    }
}

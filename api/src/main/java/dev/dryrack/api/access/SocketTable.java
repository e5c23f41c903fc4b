package dev.dryrack.api.access;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Linux's list of TCP sockets, which says which account opened a loopback connection. The format is in the kernel's
 * {@code Documentation/networking/proc_net_tcp.rst}.
 */
final class SocketTable {
    private static final Path IPV4 = Path.of("/proc/net/tcp");
    private static final Path IPV6 = Path.of("/proc/net/tcp6");
    private static final int ACCOUNT_COLUMN = 7;
    private static final int INODE_COLUMN = 9;

    /** The table is not read atomically, so a row can be missed while other sockets come and go. */
    private static final int READINGS = 3;

    private SocketTable() {}

    /** The account that holds the client's end of a connection, if a process still does. */
    static Optional<String> accountOf(InetSocketAddress client, InetSocketAddress server) {
        Optional<String> account = Optional.empty();
        for (int reading = 0; reading < READINGS && account.isEmpty(); reading++) {
            account = client.getAddress() instanceof Inet4Address ? search(IPV4, ends(client, server, 4)) : account;
            account = account.or(() -> search(IPV6, ends(client, server, 16)));
        }
        return account;
    }

    /** This process's account, if the table shows it rightly for a connection that the process makes to itself. */
    static Optional<String> ownAccount() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (var listener = new ServerSocket(0, 1, loopback);
                var client = new Socket(loopback, listener.getLocalPort())) {
            String own = Files.getAttribute(Path.of("/proc/self"), "unix:uid").toString();
            // In a user namespace, every account from outside it is shown as this one.
            String overflow =
                    Files.readAllLines(Path.of("/proc/sys/kernel/overflowuid")).get(0);
            return accountOf((InetSocketAddress) client.getLocalSocketAddress(), (InetSocketAddress)
                            client.getRemoteSocketAddress())
                    .filter(account -> account.equals(own) && !account.equals(overflow));
        } catch (IOException | UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    /** A socket that has been closed lingers with no inode, and may then be listed as root's. */
    static Optional<String> accountIn(Stream<String> rows, String ends) {
        return rows.filter(row -> row.contains(ends))
                .map(row -> row.strip().split(" +"))
                .filter(columns -> !columns[INODE_COLUMN].equals("0"))
                .map(columns -> columns[ACCOUNT_COLUMN])
                .findFirst();
    }

    private static Optional<String> search(Path table, String ends) {
        try (BufferedReader rows = Files.newBufferedReader(table)) {
            return accountIn(rows.lines(), ends);
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static String ends(InetSocketAddress local, InetSocketAddress remote, int addressBytes) {
        return ": " + written(local, addressBytes) + " " + written(remote, addressBytes) + " ";
    }

    /** In 32-bit words of the machine's own byte order. An IPv6 socket has an IPv4 address as {@code ::ffff:a.b.c.d}. */
    private static String written(InetSocketAddress end, int addressBytes) {
        byte[] address = end.getAddress().getAddress();
        ByteBuffer bytes = ByteBuffer.allocate(addressBytes).order(ByteOrder.nativeOrder());
        bytes.put(addressBytes - address.length, address);
        if (address.length < addressBytes) {
            bytes.putShort(10, (short) 0xffff);
        }
        StringBuilder text = new StringBuilder();
        HexFormat hex = HexFormat.of().withUpperCase();
        while (bytes.hasRemaining()) {
            text.append(hex.toHexDigits(bytes.getInt()));
        }
        return text + ":" + hex.toHexDigits((short) end.getPort());
    }
}

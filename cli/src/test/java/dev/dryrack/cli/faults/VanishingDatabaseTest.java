package dev.dryrack.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.http.Requests;
import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.queue.Signals;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The database's host goes silent with no reset, as in a power cut, and a new one then answers at its address. */
class VanishingDatabaseTest {
    /** Passes bytes on, except on connections that it has been told to forget. */
    private static final class Relay implements AutoCloseable {
        private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        private final ExecutorService threads = Executors.newCachedThreadPool();
        private final List<Socket> sockets = new CopyOnWriteArrayList<>();
        private final Set<Socket> forgotten = ConcurrentHashMap.newKeySet();

        Relay(URI server) throws IOException {
            var unused = threads.submit(() -> {
                while (true) {
                    Socket client = listener.accept();
                    Socket onward = new Socket(server.getHost(), server.getPort());
                    sockets.addAll(List.of(client, onward));
                    threads.execute(() -> pass(client, onward));
                    threads.execute(() -> pass(onward, client));
                }
            });
        }

        private void pass(Socket from, Socket to) {
            byte[] buffer = new byte[8192];
            try {
                for (int count; (count = from.getInputStream().read(buffer)) >= 0 && !forgotten.contains(from); ) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            } catch (IOException closed) {
                // The test is over.
            }
        }

        void forgetAll() {
            forgotten.addAll(sockets);
        }

        @Override
        public void close() throws IOException {
            listener.close();
            for (Socket socket : sockets) {
                socket.close();
            }
            threads.shutdownNow();
        }
    }

    @Test
    void aRequestUnderWayGets503AndEverythingReconnects() throws Exception {
        String database = TestDatabase.create();
        URI server = URI.create(database.substring("jdbc:".length()));
        try (Relay relay = new Relay(server);
                TestService service = TestService.start(
                        database.replace(server.getAuthority(), "127.0.0.1:" + relay.listener.getLocalPort()),
                        1,
                        Map.of())) {

            CompletableFuture<TestService.Reply> underWay;
            try (Connection lock = DriverManager.getConnection(database);
                    Statement statement = lock.createStatement()) {
                statement.execute("begin; lock table baselines");
                underWay = CompletableFuture.supplyAsync(() -> service.get("baselines"));
                await().until(() -> Workload.count(database, "pg_locks where not granted") > 0);
                relay.forgetAll();
            }

            assertThat(underWay.get(1, TimeUnit.MINUTES).status()).isEqualTo(503);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> service.get("baselines").status() == 200);
            CompletableFuture<String> signalled = new CompletableFuture<>();
            Signals signals = service.bean(Signals.class);
            signals.listen(Signals.Channel.JOB_CHANGED, signalled::complete);
            String id = service.run(Requests.ring());
            assertThat(signalled.get(1, TimeUnit.MINUTES)).isEqualTo(id);
        }
    }
}

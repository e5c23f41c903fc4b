package dev.dryrack.db.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.connection.Connections;
import dev.dryrack.db.connection.Migrations;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class SignalsTest {
    @Test
    void aTaskWakesOneWorkerAndOneThatHasAThreadFree() {
        Connections connections = new Connections(TestDatabase.create());
        Migrations.configure(Flyway.configure(), connections).load().migrate();
        JdbcClient jdbc = JdbcClient.create(connections.patient());
        Signals signals = new Signals(connections, jdbc);
        List<UUID> workers = IntStream.range(0, 4).mapToObj(i -> new UUID(0, i)).toList();
        List<UUID> woken = new CopyOnWriteArrayList<>();
        List<String> marks = new CopyOnWriteArrayList<>();
        workers.forEach(worker -> signals.listenForTasks(worker, hardware -> woken.add(worker)));
        signals.listen(Signals.Channel.JOB_CHANGED, marks::add);
        signals.start();
        await().until(() -> {
            signals.send(Signals.Channel.JOB_CHANGED, "listening");
            return !marks.isEmpty();
        });

        // The first has no thread, and the others have one each.
        workers.forEach(worker ->
                new WorkerRegistry(jdbc).announce(worker, workers.indexOf(worker) == 0 ? 0 : 1, "1", List.of()));
        IntStream.range(0, 30).forEach(task -> signals.sendToOneWorker("any"));
        signals.send(Signals.Channel.JOB_CHANGED, "end");
        await().until(() -> marks.contains("end"));
        signals.stop();

        assertThat(woken).hasSize(30).doesNotContain(workers.get(0));
    }
}

package dev.dryrack.db;

import com.zaxxer.hikari.HikariDataSource;
import dev.dryrack.registry.Kinds;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.PropertySource;

/** The stores and the queue, on the database that {@code dryrack.database} names. Flyway migrates it on start. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@ComponentScan
@PropertySource("classpath:dryrack-db.properties")
public class DatabaseConfiguration {

    @Bean
    HikariDataSource dataSource(
            @Value("${dryrack.database}") String url, @Value("${dryrack.connections:12}") int connections) {
        HikariDataSource pool = new HikariDataSource();
        // The driver and the pool both quote the URL in errors, so the password travels apart from it.
        JdbcUrl address = JdbcUrl.parse(url);
        pool.setJdbcUrl(address.withoutPassword());
        pool.setPassword(address.password());
        pool.setMaximumPoolSize(connections);
        pool.setMinimumIdle(2);
        pool.setConnectionTimeout(Duration.ofSeconds(4).toMillis());
        pool.setValidationTimeout(Duration.ofSeconds(2).toMillis());
        pool.setConnectionInitSql("""
                -- A process that freezes in the middle of a commit must not keep its locks.
                set idle_in_transaction_session_timeout = '15s';
                -- The queue is usually empty when it is analysed, and a scan planned then would be kept through a flood.
                set enable_seqscan = off;
                -- A scan that cannot be avoided now looks costly enough to compile, which takes longer than running it.
                set jit = off""");
        // JSON columns are mapped as strings, which the server then casts.
        pool.addDataSourceProperty("stringtype", "unspecified");
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        pool.addDataSourceProperty("tcpKeepAlive", "true");
        pool.addDataSourceProperty("ApplicationName", "dryrack");
        return pool;
    }

    /** A program that embeds the service may register kinds of its own. */
    @Bean
    @ConditionalOnMissingBean
    Kinds kinds() {
        return Kinds.standard();
    }
}

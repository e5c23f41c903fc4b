package dev.dryrack.db;

import com.zaxxer.hikari.HikariDataSource;
import dev.dryrack.db.connection.Connections;
import dev.dryrack.db.connection.Migrations;
import dev.dryrack.registry.Kinds;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.PropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/** The stores and the queue, on the database that {@code dryrack.database} names. Flyway migrates it on start. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@ComponentScan
@PropertySource("classpath:dryrack-db.properties")
public class DatabaseConfiguration {

    @Bean
    Connections connections(
            @Value("${dryrack.database}") String url, @Value("${dryrack.direct-database:}") String directUrl) {
        return new Connections(url, directUrl);
    }

    @Bean
    TransactionExecutionListener transactionPreamble(Connections connections, DataSource source) {
        return new TransactionExecutionListener() {
            @Override
            public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
                if (failure == null) {
                    connections.transactionPreamble().ifPresent(sql -> new JdbcTemplate(source).execute(sql));
                }
            }
        };
    }

    @Bean
    HikariDataSource dataSource(Connections connections, @Value("${dryrack.connections:12}") int size) {
        return connections.pool(size);
    }

    @Bean
    FlywayConfigurationCustomizer migrations(Connections connections) {
        return flyway -> Migrations.configure(flyway, connections);
    }

    @Bean
    Kinds kinds() {
        return Kinds.standard();
    }
}

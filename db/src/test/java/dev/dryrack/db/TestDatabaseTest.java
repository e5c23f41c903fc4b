package dev.dryrack.db;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class TestDatabaseTest {
    @Test
    void eachDatabaseStartsEmpty() {
        new JdbcTemplate(new DriverManagerDataSource(TestDatabase.create())).execute("create table mine (id int)");

        var second = new JdbcTemplate(new DriverManagerDataSource(TestDatabase.create()));

        assertThat(second.queryForList("select tablename from pg_tables where schemaname = 'public'"))
                .isEmpty();
    }
}

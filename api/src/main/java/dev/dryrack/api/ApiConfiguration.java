package dev.dryrack.api;

import dev.dryrack.api.http.Limits;
import dev.dryrack.db.DatabaseConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.PropertySource;

/** The REST API, its OpenAPI document and the dashboard's files. */
@Configuration(proxyBeanMethods = false)
@Import(DatabaseConfiguration.class)
@ComponentScan
@EnableConfigurationProperties(Limits.class)
@PropertySource("classpath:dryrack-api.properties")
public class ApiConfiguration {}

package dev.dryrack.worker;

import dev.dryrack.db.DatabaseConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** A worker, alone in its process or beside the API. */
@Configuration(proxyBeanMethods = false)
@Import(DatabaseConfiguration.class)
@ComponentScan
@EnableConfigurationProperties(WorkerSettings.class)
public class WorkerConfiguration {}

package dev.dryrack.cli.service;

import dev.dryrack.api.ApiConfiguration;
import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.job.WarmUp;
import dev.dryrack.worker.WorkerConfiguration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.MapPropertySource;

/** A running Spring application: the API, a worker, or both. Whoever starts one closes it. */
public final class Service implements AutoCloseable {
    // Logging is set up before any configuration class is read, so its defaults have to be given here.
    private static final Map<String, Object> LOGGING = Map.of(
            "logging.level.root",
            "warn",
            "logging.level.dev.dryrack",
            "info",
            // These log a failure that is then thrown, with every value of the statement.
            "logging.level.org.hibernate.orm.jdbc.error",
            "off",
            "logging.pattern.correlation",
            "%replace([job %X{job}] ){'^\\[job \\] ', ''}",
            "logging.register-shutdown-hook",
            "false");

    private final ConfigurableApplicationContext context;

    private Service(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /** Starts the API, and a worker beside it unless {@code threads} is 0. */
    public static Service api(String database, int threads, Map<String, String> properties) {
        var builder = new SpringApplicationBuilder(ApiConfiguration.class).web(WebApplicationType.SERVLET);
        return start(threads > 0 ? builder.sources(WorkerConfiguration.class) : builder, database, threads, properties);
    }

    public static Service worker(String database, int threads, Map<String, String> properties) {
        var builder = new SpringApplicationBuilder(WorkerConfiguration.class).web(WebApplicationType.NONE);
        return start(builder, database, threads, properties);
    }

    /** For a command that uses the database with no application, whose libraries would otherwise log all that they do. */
    public static void logOnlyErrors() {
        LoggingSystem.get(Service.class.getClassLoader()).setLogLevel(null, LogLevel.ERROR);
    }

    /** Has Java compile the engine in the background, while the rest starts. */
    public static void warmUp() {
        Thread thread = new Thread(WarmUp::run, "warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static Service start(
            SpringApplicationBuilder builder, String database, int threads, Map<String, String> properties) {
        var chosen = new HashMap<String, Object>(properties);
        chosen.put("dryrack.database", database);
        chosen.put("dryrack.worker.threads", threads);
        builder.bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .registerShutdownHook(false)
                .properties(LOGGING)
                // Spring would otherwise read an application.properties that happens to lie in the working folder.
                .properties("spring.config.location=optional:classpath:/")
                .initializers(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new MapPropertySource("options", chosen)));
        try {
            return new Service(builder.run());
        } catch (RuntimeException e) {
            // Spring has logged the details.
            throw new CommandFailure(
                    "Cannot start: "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
                    e);
        }
    }

    /** The port that the API listens on. */
    public int port() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    /** Says whether no model has run away with a thread, and goes on answering while the service closes. */
    public BooleanSupplier liveness() {
        ApplicationAvailability availability = bean(ApplicationAvailability.class);
        return () -> availability.getLivenessState() == LivenessState.CORRECT;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }
}

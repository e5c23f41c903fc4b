package dev.dryrack.cli.service;

import dev.dryrack.cli.failure.CommandFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Finds the common reasons for a failed start at once, where Spring would take seconds and print a stack trace. */
public final class Preflight {
    private Preflight() {}

    public static void requireFreePort(InetAddress address, int port) {
        try {
            new ServerSocket(port, 1, address).close();
        } catch (IOException | IllegalArgumentException e) {
            throw new CommandFailure(
                    "Cannot listen on %s port %d (%s): choose another --port or --bind"
                            .formatted(address.getHostAddress(), port, e.getMessage()),
                    e);
        }
    }

    public static void requireDatabase(String url) {
        // The driver logs a URL that it cannot parse, password included.
        Logger driverLog = Logger.getLogger("org.postgresql");
        Level level = driverLog.getLevel();
        driverLog.setLevel(Level.OFF);
        try {
            connect(url);
        } finally {
            driverLog.setLevel(level);
        }
    }

    private static void connect(String url) {
        String address = url.split("\\?", 2)[0];
        if (!hasDriver(url) || address.contains("@")) {
            throw new CommandFailure(
                    "--database must be a JDBC URL: jdbc:postgresql://HOST:5432/NAME?user=USER, and then its password"
                            + " as a further parameter, URL-encoded");
        }
        var settings = new Properties();
        settings.setProperty("loginTimeout", "10");
        try {
            DriverManager.getConnection(url, settings).close();
        } catch (SQLException e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new CommandFailure("Cannot use the database " + address + ": " + reason, e);
        }
    }

    private static boolean hasDriver(String url) {
        try {
            DriverManager.getDriver(url);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}

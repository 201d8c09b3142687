package io.esclusa.blackbox.lifecycle;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** What an operator finds in the data directory of a server on its private PostgreSQL. */
public record DataDirectory(Path root) {
    public static DataDirectory of(Launch launch) {
        return new DataDirectory(Path.of(launch.environment().get("ESCLUSA_DATA_DIR")));
    }

    Path cluster() {
        return root.resolve("postgres/data");
    }

    public String read(String file) {
        return Unchecked.get(() -> Files.readString(root.resolve(file))).strip();
    }

    /** A generated secret, read as a shell reads it. */
    String credential(String variable) {
        return Shell.run(". \"$0\"/credentials*.env && printf %s \"$" + variable + "\"", root);
    }

    Account defaultAccount() {
        return new Account("default", credential("ESCLUSA_ACCESS_KEY_ID"), credential("ESCLUSA_ACCESS_KEY_SECRET"));
    }

    public Database database() {
        return new Database(port(), "esclusa", read("postgres.password"), "postgres");
    }

    public ProcessHandle postmaster() {
        return ProcessHandle.of(Long.parseLong(lockFileLine(0))).orElseThrow();
    }

    public int port() {
        return Integer.parseInt(lockFileLine(3));
    }

    Connection connect(String password) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + Ports.LOOPBACK + ":" + port() + "/postgres", "esclusa", password);
    }

    /** Runs the statement as the superuser, and returns its first value, if it has one. */
    public String sql(String sql) {
        return Unchecked.get(() -> {
            try (Connection connection = connect(read("postgres.password"));
                    Statement statement = connection.createStatement()) {
                return statement.execute(sql) && statement.getResultSet().next()
                        ? statement.getResultSet().getString(1)
                        : "";
            }
        });
    }

    private String lockFileLine(int index) {
        return read("postgres/data/postmaster.pid").lines().toList().get(index);
    }
}

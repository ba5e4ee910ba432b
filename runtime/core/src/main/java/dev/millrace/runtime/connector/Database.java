package dev.millrace.runtime.connector;

import dev.millrace.runtime.launcher.console.Secrets;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The database that a {@code jdbc} table's options name. */
record Database(
    String url, @Nullable String driver, @Nullable String user, @Nullable String password)
    implements Serializable {
  private static final String UNABLE_TO_CONNECT = "08001";

  static Database of(Map<String, String> options) {
    return new Database(
        options.getOrDefault("url", ""),
        options.get("driver"),
        options.get("username"),
        options.get("password"));
  }

  Connection connect() throws SQLException {
    Properties login = new Properties();
    Optional.ofNullable(user).ifPresent(value -> login.setProperty("user", value));
    Optional.ofNullable(password).ifPresent(value -> login.setProperty("password", value));
    for (Driver candidate : drivers()) {
      Optional<Logger> log = logOf(candidate);
      Handler censor = new Censor();
      log.ifPresent(logger -> logger.addHandler(censor));
      try {
        Connection connection = candidate.connect(url, login);
        if (connection != null) {
          return connection;
        }
      } finally {
        log.ifPresent(logger -> logger.removeHandler(censor));
      }
    }
    throw new SQLException("no JDBC driver on the class path takes this URL", UNABLE_TO_CONNECT);
  }

  /** Leaves out the URL and the password. */
  @Override
  public String toString() {
    return "a database";
  }

  /** {@code DriverManager} looks for drivers once, so on a cluster it knows only one job's. */
  private List<Driver> drivers() throws SQLException {
    if (driver == null) {
      return ServiceLoader.load(Driver.class).stream().map(ServiceLoader.Provider::get).toList();
    }
    try {
      return List.of(
          Class.forName(driver, true, Thread.currentThread().getContextClassLoader())
              .asSubclass(Driver.class)
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException e) {
      throw new SQLException("cannot load the JDBC driver " + driver, UNABLE_TO_CONNECT, e);
    }
  }

  private static Optional<Logger> logOf(Driver driver) {
    try {
      return Optional.ofNullable(driver.getParentLogger());
    } catch (SQLFeatureNotSupportedException hasNone) {
      return Optional.empty();
    }
  }

  /**
   * PostgreSQL's driver logs a URL that it cannot parse, or any piece of it, to standard error.
   * This sees each entry before the handlers that write it.
   */
  private static final class Censor extends Handler {
    @Override
    public void publish(LogRecord entry) {
      if (entry.getParameters() != null) {
        entry.setParameters(
            Arrays.stream(entry.getParameters()).map(any -> Secrets.MASK).toArray());
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}

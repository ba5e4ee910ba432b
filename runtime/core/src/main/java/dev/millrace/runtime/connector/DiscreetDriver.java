package dev.millrace.runtime.connector;

import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.launcher.console.Secrets;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.InstantiationUtil;

/**
 * Stands between Flink's JDBC connector and a database whose URL holds a secret. The connector gets
 * a URL without the secret, and failures of the real driver are redacted before it sees them, so
 * neither can put the secret into a cluster's logs or web UI.
 */
public final class DiscreetDriver implements Driver {
  /** It travels as the password, which is all that the connector hands on and never shows. */
  private record Sealed(Database database, Secrets secrets) implements Serializable {}

  /** The options of a table, with this driver put in between if the table needs it. */
  public static Map<String, String> around(Map<String, String> options, Secrets secrets) {
    Database database = Database.of(options);
    if (!"jdbc".equals(options.get("connector")) || !secrets.areIn(database.url())) {
      return options;
    }
    Map<String, String> discreet = new LinkedHashMap<>(options);
    // The connector chooses its dialect by the start of the URL.
    discreet.put("url", database.url().replaceFirst("(?s)(jdbc:\\w+:)?.*", "$1//hidden/hidden"));
    discreet.put("driver", DiscreetDriver.class.getName());
    discreet.put("username", "hidden");
    try {
      byte[] sealed = InstantiationUtil.serializeObject(new Sealed(database, secrets));
      discreet.put("password", Base64.getEncoder().encodeToString(sealed));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return discreet;
  }

  @Override
  public Connection connect(String standIn, Properties login) throws SQLException {
    Sealed sealed = unseal(login.getProperty("password"));
    try {
      return sealed.database().connect();
    } catch (SQLException | RuntimeException e) {
      if (!sealed.secrets().areIn(ExceptionUtils.stringifyException(e))) {
        throw e;
      }
      SQLException redacted =
          new SQLException(
              new Failure(e).describe(sealed.secrets()::redact),
              e instanceof SQLException sql ? sql.getSQLState() : null);
      redacted.setStackTrace(e.getStackTrace());
      throw redacted;
    }
  }

  private static Sealed unseal(String password) throws SQLException {
    try {
      return InstantiationUtil.deserializeObject(
          Base64.getDecoder().decode(password), DiscreetDriver.class.getClassLoader());
    } catch (IOException | ClassNotFoundException e) {
      throw new SQLException(e);
    }
  }

  @Override
  public boolean acceptsURL(String url) {
    return true;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties login) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}

package dev.millrace.compiler;

import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the dialect and the driver behind the URL of a {@code jdbc} table. */
final class NeededDrivers {
  private static final ClassLoader LOADER = NeededDrivers.class.getClassLoader();

  private NeededDrivers() {}

  /** Both go by the database's name in the URL, such as {@code postgresql}. */
  static Stream<NeededFactory> of(Map<String, String> options, String pipeline) {
    String url = options.getOrDefault("url", "");
    String database = StringUtils.defaultString(StringUtils.substringBetween(url, "jdbc:", ":"));
    return Stream.concat(dialects(url).limit(1), drivers(url, options.get("driver")).limit(1))
        .map(found -> new NeededFactory(found.getClass().getName(), database, pipeline));
  }

  /** The connector is the project's, and not the plugin's, so its classes go by name. */
  private static Stream<?> dialects(String url) {
    try {
      Class<?> kind = Class.forName(NeededFactory.DIALECTS, false, LOADER);
      Stream.Builder<Object> found = Stream.builder();
      for (Object dialect : ServiceLoader.load(kind, LOADER)) {
        if ((boolean) kind.getMethod("acceptsURL", String.class).invoke(dialect, url)) {
          found.add(dialect);
        }
      }
      return found.build();
    } catch (ReflectiveOperationException anotherConnector) {
      return Stream.empty();
    }
  }

  private static Stream<Driver> drivers(String url, @Nullable String chosen) {
    return ServiceLoader.load(Driver.class, LOADER).stream()
        .map(ServiceLoader.Provider::get)
        .filter(
            driver ->
                chosen == null ? accepts(driver, url) : driver.getClass().getName().equals(chosen));
  }

  private static boolean accepts(Driver driver, String url) {
    try {
      return driver.acceptsURL(url);
    } catch (SQLException e) {
      return false;
    }
  }
}

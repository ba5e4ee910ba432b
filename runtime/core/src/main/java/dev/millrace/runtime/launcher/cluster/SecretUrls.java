package dev.millrace.runtime.launcher.cluster;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.console.Secrets;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;

/**
 * Keeps a URL with a secret in it from a cluster. Connectors quote their URLs freely, and a job has
 * no say in what a cluster logs. A database's URL is safe, since its connector never sees it.
 */
final class SecretUrls {
  static final ConfigOption<Boolean> ALLOWED =
      ConfigOptions.key("millrace.allow-secrets-in-urls").booleanType().defaultValue(false);

  /** A weak password may well be a word of a host or a path, so those are passed over. */
  private static final Pattern LOGIN_OR_QUERY = Pattern.compile("(?s)(?<=://).*@|[?;#].*");

  private static final Pattern URL = Pattern.compile("\\s*\\w[\\w+.:-]*://");

  private SecretUrls() {}

  /**
   * Checks the options of these tables.
   *
   * @throws UsageException for the first that is such a URL
   */
  static void refuse(Map<String, Endpoint> tables, Secrets secrets, ReadableConfig settings) {
    if (settings.get(ALLOWED)) {
      return;
    }
    tables.forEach(
        (table, endpoint) ->
            endpoint
                .options()
                .forEach(
                    (key, value) -> {
                      boolean isShielded = endpoint.connector().equals("jdbc") && key.equals("url");
                      if (!isShielded && isSecretUrl(value, secrets)) {
                        throw new UsageException(
                            """
                            %s: '%s' is a URL with a secret in it, which the cluster may log and show
                            Give the secret in an option of its own, or in the cluster's settings for a file system. \
                            -D %s=true takes the risk."""
                                .formatted(table, key, ALLOWED.key()));
                      }
                    }));
  }

  private static boolean isSecretUrl(String value, Secrets secrets) {
    return URL.matcher(value).lookingAt()
        && (secrets.redact(value).equals(Secrets.MASK)
            || LOGIN_OR_QUERY
                .matcher(value)
                .results()
                .anyMatch(part -> secrets.areIn(part.group())));
  }
}

package dev.millrace.runtime.launcher.cluster;

import dev.millrace.runtime.UsageException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;

/** The URL of a cluster's web UI, as people type it or copy it from a browser. */
final class ClusterAddress {
  private static final int RETRIES = 3;

  private ClusterAddress() {}

  static URI parse(String url) {
    String whole = (url.contains("://") ? url : "http://" + url).replaceFirst("/*(#.*)?$", "");
    URI address;
    try {
      address = new URI(whole);
    } catch (URISyntaxException e) {
      throw notAnAddress();
    }
    if (address.getHost() == null
        || address.getUserInfo() != null
        || !List.of("http", "https").contains(address.getScheme())) {
      throw notAnAddress();
    }
    return address;
  }

  static Configuration clientSettings(URI address, Configuration given) {
    boolean secure = address.getScheme().equals("https");
    int usualPort = secure ? 443 : 80;
    int port = address.getPort() > 0 ? address.getPort() : usualPort;
    Configuration settings = new Configuration();
    // Flink's own patience is a minute.
    settings.set(RestOptions.RETRY_MAX_ATTEMPTS, RETRIES);
    settings.set(RestOptions.RETRY_DELAY, Duration.ofSeconds(1));
    settings.addAll(given);
    settings.set(RestOptions.ADDRESS, address.getHost());
    settings.set(RestOptions.PORT, port);
    settings.set(RestOptions.PATH, address.getPath());
    settings.set(JobManagerOptions.ADDRESS, address.getHost());
    settings.set(JobManagerOptions.PORT, port);
    settings.set(SecurityOptions.SSL_REST_ENABLED, secure);
    return settings;
  }

  /** Leaves out what was typed, which may hold a password. */
  private static UsageException notAnAddress() {
    return new UsageException(
        "--cluster takes the address of Flink's web UI, such as http://localhost:8081,"
            + " with no user or password");
  }
}

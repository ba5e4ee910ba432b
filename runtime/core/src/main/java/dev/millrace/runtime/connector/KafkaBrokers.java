package dev.millrace.runtime.connector;

import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;

/** Apart from its caller, since a project has Kafka's client only with Kafka's connector. */
final class KafkaBrokers {
  private static final String PROPERTY = "properties.";

  private KafkaBrokers() {}

  /** Logs in as a table with these options would. */
  static void greet(Map<String, String> options) throws ExecutionException, InterruptedException {
    Properties properties = new Properties();
    options.forEach(
        (key, value) -> {
          if (key.startsWith(PROPERTY)) {
            properties.setProperty(key.substring(PROPERTY.length()), value);
          }
        });
    Admin admin = Admin.create(properties);
    try {
      // The caller decides how long to wait.
      admin
          .describeCluster(new DescribeClusterOptions().timeoutMs(Integer.MAX_VALUE))
          .nodes()
          .get();
    } finally {
      admin.close(Duration.ZERO);
    }
  }
}

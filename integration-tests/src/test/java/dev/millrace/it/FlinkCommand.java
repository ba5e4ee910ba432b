package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.servers.StandaloneFlink;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Flink's own {@code flink} command. */
final class FlinkCommand {
  private FlinkCommand() {}

  static Outcome flink(StandaloneFlink cluster, Map<String, String> variables, String... arguments)
      throws Exception {
    Map<String, String> all = new HashMap<>(variables);
    all.put("FLINK_CONF_DIR", cluster.folder().toString());
    return Outcome.of(cluster.folder(), all, cluster.client(arguments));
  }

  /** The id that {@code job submit} or {@code flink run} has printed. */
  static String jobId(Outcome started) {
    Matcher id = Pattern.compile("Job ?ID:? ([0-9a-f]{32})").matcher(started.out());
    assertThat(id.find()).as("an id in: %s", started).isTrue();
    return id.group(1);
  }
}

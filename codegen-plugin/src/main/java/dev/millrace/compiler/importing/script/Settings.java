package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.sql.FlinkErrors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** A script's {@code SET} statements, and the top-level keys that they become. */
final class Settings {
  private static final String MODE = "execution.runtime-mode";
  private static final String ZONE = "table.local-time-zone";
  private static final String MINI_BATCH = "table.exec.mini-batch.";
  private static final String INTERVAL = "execution.checkpointing.interval";
  private static final String IDLE = "table.exec.source.idle-timeout";
  private static final String WAITS = "table.dml-sync";
  private static final List<String> DIRECTORIES =
      List.of("execution.checkpointing.dir", "state.checkpoints.dir");

  /** They concern the client, or how it hands a job over. */
  private static final Pattern OF_THE_CLIENT =
      Pattern.compile(
          "sql-client\\..*|sql-gateway\\..*|table\\.(dml-sync|sql-dialect|display\\..*)"
              + "|execution\\.(target|attached|result-mode)|pipeline\\.(jars|classpaths)");

  /** They hold for one start, and would be wrong for every later one. */
  private static final Pattern OF_ONE_START =
      Pattern.compile("execution\\.(savepoint|state-recovery)\\.path");

  private record Setting(String value, Location place) {}

  private final Secrets secrets;
  private final Problems problems;
  private final Map<String, Setting> current = new LinkedHashMap<>();
  private @Nullable Map<String, Setting> ofTheJob;
  private boolean waits;
  private int lastJob;

  Settings(Secrets secrets, Problems problems) {
    this.secrets = secrets;
    this.problems = problems;
  }

  void set(String key, String value, Location place) {
    if (key.equals("table.sql-dialect") && !value.equalsIgnoreCase("default")) {
      throw ProblemKind.CANNOT_IMPORT
          .at(place, "only Flink's own dialect can be imported")
          .abandon();
    } else if (key.equals(MODE) && !value.matches("(?i)batch|streaming")) {
      throw ProblemKind.BAD_VALUE
          .at(place, "Flink SQL runs in 'batch' or 'streaming' mode")
          .abandon();
    }
    waits = key.equals(WAITS) ? Boolean.parseBoolean(value) : waits;
    if (secrets.areIn(value)) {
      problems.add(
          ProblemKind.IMPORT_DIFFERS
              .at(place, "'" + key + "' holds a secret, and is left out")
              .hint("keep it in the cluster's own configuration"));
    } else if (OF_ONE_START.matcher(key).matches()) {
      problems.add(
          ProblemKind.IMPORT_DIFFERS.at(
              place, "the script's saved state does not fit the spec's job, which starts afresh"));
    } else if (OF_THE_CLIENT.matcher(key).matches()) {
      note(place, "'" + key + "' is for the SQL client, and is left out");
    } else {
      current.put(key, new Setting(value, place));
    }
  }

  /** Forgets one setting, or all. */
  void reset(@Nullable String key) {
    current.keySet().removeIf(set -> key == null || set.equals(key));
    waits &= key != null && !key.equals(WAITS);
  }

  /** The settings of the first job are the spec's, so every later one must have the same. */
  void startJob(Location place) {
    Map<String, Setting> first = Objects.requireNonNullElse(ofTheJob, new LinkedHashMap<>(current));
    ofTheJob = first;
    lastJob = place.start();
    Set<String> keys = new TreeSet<>(first.keySet());
    keys.addAll(current.keySet());
    keys.removeIf(key -> valueIn(first, key).equals(valueIn(current, key)));
    if (keys.remove("pipeline.name")) {
      note(place, "a spec is one job, which keeps the name of the script's first");
    }
    if (!keys.isEmpty()) {
      throw ProblemKind.CANNOT_IMPORT
          .at(
              place,
              "this job differs from the script's first in '%s', and a spec is one job"
                  .formatted(String.join("', '", keys)))
          .hint("split the script in two, or put the SET before the first job")
          .abandon();
    }
  }

  /** Says which settings came too late for any job. */
  void finish() {
    current.forEach(
        (key, setting) -> {
          if (ofTheJob != null && setting.place().start() > lastJob) {
            note(setting.place(), "no job follows this setting, so it is left out");
          }
        });
  }

  boolean isBatch() {
    return valueIn(all(), MODE).equals("batch");
  }

  /** Whether a job is meant to end before the next one starts. */
  boolean takesTurns() {
    return waits || isBatch();
  }

  boolean hasTimeZone() {
    return get(ZONE).filter(zone -> !zone.value().equals("default")).isPresent();
  }

  boolean setsMiniBatches() {
    return get(MINI_BATCH + "enabled").isPresent();
  }

  private boolean hasMiniBatches() {
    return valueIn(all(), MINI_BATCH + "enabled").equalsIgnoreCase("true");
  }

  boolean hasCheckpoints() {
    return get(INTERVAL).isPresent();
  }

  Optional<String> idleTimeout() {
    return get(IDLE).map(Settings::duration);
  }

  /** The statement that a line of the spec's top level came from. */
  Optional<Location> placeOf(String line) {
    return all().entrySet().stream()
        .filter(entry -> line.contains(entry.getKey()) || line.contains(entry.getValue().value()))
        .map(entry -> entry.getValue().place())
        .findFirst();
  }

  /**
   * Adds the keys.
   *
   * @param needsMode false if the sources make the job a stream anyway
   * @param keepsRows whether a sink keeps what it gets
   */
  void write(
      Node.Mapping spec, boolean needsMode, boolean keepsRows, Params params, Comments comments) {
    Map<String, Setting> left = new LinkedHashMap<>(all());
    Setting mode = left.remove(MODE);
    if (needsMode || mode != null) {
      spec.put("mode", isBatch() ? "batch" : "streaming");
      comments.attach(spec, mode == null ? null : mode.place());
    }
    Setting zone = left.remove(ZONE);
    if (zone != null && hasTimeZone()) {
      comments.attach(spec.put("time-zone", params.text(zone.value(), zone.place())), zone.place());
    }
    Setting latency = left.remove(MINI_BATCH + "allow-latency");
    if (latency != null && hasMiniBatches()) {
      comments.attach(spec.put("max-delay", duration(latency)), latency.place());
    } else if (setsMiniBatches() && !hasMiniBatches()) {
      spec.put("max-delay", "0s");
    }
    get(MINI_BATCH + "size")
        .ifPresent(size -> note(size.place(), "Millrace chooses the size of mini-batches itself"));
    left.keySet().removeIf(key -> key.startsWith(MINI_BATCH) || key.equals(IDLE));
    checkpoint(spec, left, keepsRows, params, comments);
    Node.Mapping flink = Node.mapping();
    left.forEach(
        (key, setting) ->
            comments.attach(
                flink.put(key, params.text(setting.value(), setting.place())), setting.place()));
    spec.put("flink", flink);
  }

  private void checkpoint(
      Node.Mapping spec,
      Map<String, Setting> left,
      boolean keepsRows,
      Params params,
      Comments comments) {
    Node.Mapping checkpoint = Node.flowMapping();
    Setting interval = left.remove(INTERVAL);
    if (interval != null && duration(interval).equals("0s")) {
      spec.put("checkpoint", "none");
      return;
    } else if (interval != null) {
      checkpoint.put("every", duration(interval));
    }
    DIRECTORIES.stream()
        .filter(key -> valueIn(left, key).contains(":/"))
        .findFirst()
        .map(left::remove)
        .ifPresent(dir -> checkpoint.put("dir", params.text(dir.value(), dir.place())));
    if (!checkpoint.isEmpty()) {
      comments.attach(
          spec.put("checkpoint", checkpoint), interval == null ? null : interval.place());
    } else if (!keepsRows && !isBatch()) {
      spec.put("checkpoint", "none");
    }
  }

  private static String duration(Setting setting) {
    return duration(setting.value(), setting.place());
  }

  /** One of Flink's durations, in which a bare number is milliseconds, as a spec's. */
  static String duration(String value, Location place) {
    return FlinkErrors.guard(
        () -> Durations.text(TimeUtils.parseDuration(value)),
        failure -> ProblemKind.BAD_VALUE.at(place, "'" + value + "' is not a duration"));
  }

  private Map<String, Setting> all() {
    return Objects.requireNonNullElse(ofTheJob, current);
  }

  private Optional<Setting> get(String key) {
    return Optional.ofNullable(all().get(key));
  }

  private static String valueIn(Map<String, Setting> settings, String key) {
    Setting setting = settings.get(key);
    if (key.equals(MODE)) {
      return setting == null ? "streaming" : setting.value().toLowerCase(Locale.ROOT);
    }
    return setting == null ? "" : setting.value();
  }

  private void note(Location place, String message) {
    problems.add(ProblemKind.IMPORT_CHOICE.at(place, message));
  }
}

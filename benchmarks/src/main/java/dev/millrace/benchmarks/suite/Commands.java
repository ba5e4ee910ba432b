package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.job.DuckDbSql;
import dev.millrace.benchmarks.job.FlinkSql;
import dev.millrace.benchmarks.job.StartMark;
import dev.millrace.benchmarks.race.Command;
import dev.millrace.benchmarks.race.Contestant;
import dev.millrace.benchmarks.workload.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.configuration.MemorySize;

/** Each contestant's command line: all that differs between them is here. */
final class Commands {
  /** Millrace's default, as is the mini-batch's latency below. */
  private static final String CHECKPOINT_INTERVAL = "10s";

  private static final Map<String, String> TUNED_STREAM =
      Map.of(
          "pipeline.object-reuse", "true",
          "table.exec.mini-batch.enabled", "true",
          "table.exec.mini-batch.allow-latency", "200ms",
          "table.exec.mini-batch.size", "50000",
          "execution.checkpointing.incremental", "true");

  private static final Map<String, String> TUNED_BATCH =
      Map.of("pipeline.object-reuse", "true", "table.optimizer.join-reorder-enabled", "true");

  private final Options options;
  private final Project project;
  private final Venue venue;
  private final List<String> tunedJvm = new ArrayList<>();

  /**
   * One run of a workload.
   *
   * @param script the SQL with its params filled in, for the peers
   * @param sink the options of the sink for the script's queries
   */
  record Run(
      Workload workload,
      Path folder,
      Map<String, String> params,
      Path script,
      Map<String, String> sink) {}

  Commands(Options options, Project project, Venue venue) {
    this.options = options;
    this.project = project;
    this.venue = venue;
  }

  Command of(Contestant contestant, Run run) throws IOException {
    return switch (contestant) {
      case MILLRACE -> millrace(run);
      case STOCK -> flinkSql(project.jdkAccess(), "run", run.script(), peerSettings(run));
      case TUNED -> flinkSql(tunedJvm, "run", run.script(), tunedSettings(run));
      case DUCKDB -> duckDb(run);
    };
  }

  Command stockExplaining(Path script) throws IOException {
    return flinkSql(project.jdkAccess(), "explain", script, Map.of());
  }

  /**
   * Gives the tuned peer the options that Millrace's JVM had in a run, and has it list the classes
   * that it loads until {@link #archiveTunedClasses}.
   */
  void copyJvmOptions(StartMark millrace) {
    millrace.jvmOptions().stream()
        .filter(option -> !option.matches("-(Xmx|Xshare|Dmillrace|XX:.*(Archive|ClassList)).*"))
        .forEach(tunedJvm::add);
    tunedJvm.add("-XX:DumpLoadedClassList=" + project.file("tuned.classes"));
  }

  /** Makes a class-data archive for the tuned peer, in the way of {@code bin/job}. */
  void archiveTunedClasses() throws IOException, InterruptedException {
    String archive = "-XX:SharedArchiveFile=" + project.file("tuned.jsa");
    project.delete("tuned.jsa");
    new Command(
            List.of(
                Command.JAVA,
                "-Xshare:dump",
                "-Xmx1g",
                "-XX:SharedClassListFile=" + project.file("tuned.classes"),
                archive,
                "-cp",
                project.peerClassPath()))
        .time(project.file("."));
    tunedJvm.set(tunedJvm.size() - 1, archive);
  }

  private Command millrace(Run run) {
    List<String> words = new ArrayList<>(List.of(project.home().resolve("bin/job").toString()));
    words.addAll(venue.jobArguments(run.workload().query().name()));
    words.addAll(List.of("--parallelism", String.valueOf(run.workload().parallelism())));
    pairs(run.params()).forEach(param -> words.addAll(List.of("--param", param)));
    pairs(sharedSettings(run)).forEach(setting -> words.addAll(List.of("-D", setting)));
    return new Command(words, Map.of("JAVA_OPTS", "-Xmx" + options.heap()));
  }

  private Command flinkSql(
      List<String> jvm, String action, Path script, Map<String, String> settings)
      throws IOException {
    List<String> words = java(jvm, project.peerClassPath(), FlinkSql.class);
    words.addAll(List.of(action, script.toString()));
    words.addAll(pairs(settings));
    return new Command(words);
  }

  private Command duckDb(Run run) {
    String driver =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, 0))
            .filter(jar -> jar.contains("duckdb_jdbc"))
            .findFirst()
            .orElseThrow();
    List<String> words =
        java(List.of(), driver + File.pathSeparator + JobJar.path(options), DuckDbSql.class);
    words.addAll(List.of(run.script().toString(), String.valueOf(run.workload().parallelism())));
    return new Command(words);
  }

  private List<String> java(List<String> jvm, String classPath, Class<?> main) {
    List<String> words = new ArrayList<>(List.of(Command.JAVA));
    words.addAll(jvm);
    words.add("-Xmx" + options.heap());
    words.add("-Dfile.encoding=UTF-8");
    words.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    words.addAll(List.of("-cp", classPath, main.getName()));
    return words;
  }

  private Map<String, String> sharedSettings(Run run) {
    Map<String, String> settings = new TreeMap<>(venue.settings());
    if (run.workload().isOnRocksDb()) {
      settings.put("state.backend.type", "rocksdb");
    }
    return settings;
  }

  private Map<String, String> peerSettings(Run run) throws IOException {
    Map<String, String> settings = sharedSettings(run);
    settings.putAll(venue.peerSettings(run.folder()));
    settings.put("parallelism.default", String.valueOf(run.workload().parallelism()));
    settings.put("table.local-time-zone", "UTC");
    if (!run.workload().query().isBatch()) {
      settings.put("execution.checkpointing.interval", CHECKPOINT_INTERVAL);
      // With checkpoints, Flink would otherwise retry a failure for ever.
      settings.put("restart-strategy.type", "none");
    }
    run.sink().forEach((key, value) -> settings.put(FlinkSql.SINK + key, value));
    return settings;
  }

  private Map<String, String> tunedSettings(Run run) throws IOException {
    Map<String, String> settings = peerSettings(run);
    settings.putAll(run.workload().query().isBatch() ? TUNED_BATCH : TUNED_STREAM);
    // As much as Millrace takes for sorts, joins and RocksDB.
    settings.replace(
        "taskmanager.memory.managed.size", MemorySize.parse(options.heap()).divide(2).toString());
    return settings;
  }

  private static List<String> pairs(Map<String, String> values) {
    return values.entrySet().stream().map(pair -> pair.getKey() + "=" + pair.getValue()).toList();
  }
}

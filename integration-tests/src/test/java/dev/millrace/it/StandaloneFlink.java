package dev.millrace.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.servers.Programs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/**
 * A JobManager and a TaskManager of the distribution in {@code FLINK_HOME}, as two processes on
 * 127.0.0.1. They are started without Flink's scripts, which conda-forge's package lacks.
 */
final class StandaloneFlink implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final String SETTINGS =
      """
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      rest.port: %1$s
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      jobmanager.rpc.port: %2$s
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 4
      taskmanager.cpu.cores: 2
      taskmanager.memory.task.heap.size: 128m
      taskmanager.memory.task.off-heap.size: 0m
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.managed.size: 512m
      taskmanager.memory.network.min: 64m
      taskmanager.memory.network.max: 64m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      web.refresh-interval: 200ms
      heartbeat.interval: 1s
      heartbeat.timeout: 5min
      pekko.ask.timeout: 2min
      io.tmp.dirs: %3$s/tmp
      web.tmpdir: %3$s/tmp
      execution.checkpointing.dir: file:%3$s/checkpoints
      """;

  private static final String LOGGING =
      """
      rootLogger.level = INFO
      rootLogger.appenderRef.file.ref = file
      appender.file.name = file
      appender.file.type = File
      appender.file.fileName = ${sys:log.file}
      appender.file.layout.type = PatternLayout
      appender.file.layout.pattern = %d %p %c - %m%n
      """;

  private final Path folder;
  private final Path jvmOptions;
  private final String url;
  private final List<Process> processes = new ArrayList<>();

  private StandaloneFlink(Path folder, UserProject project) throws IOException {
    this.folder = folder;
    this.jvmOptions = project.file("target/millrace/conf/jvm.options");
    int port = Programs.freePort();
    this.url = "http://127.0.0.1:" + port;
    Files.createDirectories(folder.resolve("tmp"));
    Files.createDirectories(logs());
    Files.writeString(
        folder.resolve("config.yaml"), SETTINGS.formatted(port, Programs.freePort(), folder));
    Files.writeString(folder.resolve("log4j.properties"), LOGGING);
  }

  /** A session cluster, which knows nothing of the project but the JVM options that Flink needs. */
  static StandaloneFlink session(Path folder, UserProject project) throws Exception {
    return new StandaloneFlink(folder, project)
        .start(
            Map.of(),
            "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            List.of());
  }

  /** An application cluster, with the jar in {@code usrlib} as in a container's image. */
  static StandaloneFlink application(
      Path folder, UserProject project, Path jar, Map<String, String> variables, String... options)
      throws Exception {
    Files.copy(jar, Files.createDirectories(folder.resolve("usrlib")).resolve(jar.getFileName()));
    return new StandaloneFlink(folder, project)
        .start(
            variables,
            "org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint",
            List.of(options));
  }

  static Path lib() {
    String home = System.getenv("FLINK_HOME");
    assertThat(home).as("FLINK_HOME, the folder of a Flink 2.2 distribution").isNotNull();
    return Path.of(home, "lib");
  }

  /** The id that {@code job submit} or {@code flink run} has printed. */
  static String jobId(Outcome started) {
    Matcher id = Pattern.compile("Job ?ID:? ([0-9a-f]{32})").matcher(started.out());
    assertThat(id.find()).as("an id in: %s", started).isTrue();
    return id.group(1);
  }

  String url() {
    return url;
  }

  /** Holds the log, standard output and standard error of every process. */
  Path logs() {
    return folder.resolve("log");
  }

  /** Holds checkpoints and savepoints. */
  Path state() {
    return folder.resolve("checkpoints");
  }

  /** What print sinks have written. */
  List<String> printed() throws IOException {
    return Files.readAllLines(logs().resolve("taskmanager.out"));
  }

  /** Flink's {@code flink} command. */
  Outcome flink(Map<String, String> variables, String... arguments) throws Exception {
    List<String> command = java("client", "512m", "org.apache.flink.client.cli.CliFrontend");
    command.addAll(List.of(arguments));
    Map<String, String> all = new HashMap<>(variables);
    all.put("FLINK_CONF_DIR", folder.toString());
    return Outcome.of(folder, all, command);
  }

  String reply(String path) throws IOException, InterruptedException {
    HttpResponse<String> response = ask(path);
    if (response.statusCode() != 200) {
      throw new IOException(path + ": " + response.body());
    }
    return response.body();
  }

  boolean hasPage(String path) throws IOException, InterruptedException {
    return ask(path).statusCode() == 200;
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return new ObjectMapper().readTree(reply(path));
  }

  /** Waits for a condition. One that cannot be read yet counts as false. */
  void await(String what, Callable<Boolean> condition) throws Exception {
    Instant end = Instant.now().plus(PATIENCE);
    Exception last = null;
    while (Instant.now().isBefore(end) && processes.stream().allMatch(Process::isAlive)) {
      try {
        if (condition.call()) {
          return;
        }
      } catch (IOException e) {
        last = e;
      }
      Thread.sleep(100);
    }
    List<String> log = Files.readAllLines(logs().resolve("jobmanager.log"));
    throw new AssertionError(
        "Gave up on %s. The JobManager's log ends with:%n%s"
            .formatted(
                what, String.join("\n", log.subList(Math.max(0, log.size() - 80), log.size()))),
        last);
  }

  /** Ends the TaskManager with {@code kill -9}, and starts another, which adds to its logs. */
  void replaceTaskManager() throws IOException {
    processes.remove(processes.size() - 1).destroyForcibly().onExit().join();
    spawnTaskManager();
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }

  private HttpResponse<String> ask(String path) throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE).build(),
        HttpResponse.BodyHandlers.ofString(UTF_8));
  }

  private StandaloneFlink start(
      Map<String, String> variables, String entryPoint, List<String> options) throws Exception {
    try {
      spawn("jobmanager", "768m", variables, entryPoint, options);
      spawnTaskManager();
      await("the TaskManager", () -> get("/overview").get("taskmanagers").asInt() == 1);
      return this;
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  private void spawnTaskManager() throws IOException {
    spawn(
        "taskmanager",
        "256m",
        Map.of(),
        "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
        List.of());
  }

  private void spawn(
      String name, String heap, Map<String, String> variables, String main, List<String> options)
      throws IOException {
    List<String> command = java(name, heap, main);
    command.addAll(List.of("--configDir", folder.toString()));
    command.addAll(options);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(logs().resolve(name + ".out").toFile()));
    builder.environment().put("FLINK_LIB_DIR", folder.resolve("lib").toString());
    builder.environment().putAll(variables);
    Files.createDirectories(folder.resolve("lib"));
    Process process = builder.start();
    processes.add(process);
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  private List<String> java(String name, String heap, String main) {
    return new ArrayList<>(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + jvmOptions,
            "-Xmx" + heap,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Djava.io.tmpdir=" + folder.resolve("tmp"),
            "-Dlog.file=" + logs().resolve(name + ".log"),
            "-Dlog4j.configurationFile=" + folder.resolve("log4j.properties"),
            "-cp",
            lib() + "/*",
            main));
  }
}

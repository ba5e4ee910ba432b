package dev.millrace.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/**
 * A JobManager and TaskManagers of the distribution in {@code FLINK_HOME}, as processes on
 * 127.0.0.1. They are started without Flink's scripts, which conda-forge's package lacks.
 */
public final class StandaloneFlink implements AutoCloseable {
  /** How many TaskManagers there are, with how many slots each, and their JVMs' options. */
  public record Workers(int count, int slots, List<String> jvmOptions) {
    public static final Workers ONE_SMALL = new Workers(1, 4, shortLived("256m"));
  }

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
      taskmanager.numberOfTaskSlots: %4$s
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
  private final List<String> jvmOptions;
  private final Workers workers;
  private final String url;
  private final List<Process> processes = new ArrayList<>();

  private StandaloneFlink(Path folder, List<String> jvmOptions, Workers workers)
      throws IOException {
    this.folder = folder;
    this.jvmOptions = jvmOptions;
    this.workers = workers;
    int port = Programs.freePort();
    this.url = "http://127.0.0.1:" + port;
    Files.createDirectories(folder.resolve("tmp"));
    Files.createDirectories(logs());
    Files.writeString(
        folder.resolve("config.yaml"),
        SETTINGS.formatted(port, Programs.freePort(), folder, workers.slots()));
    Files.writeString(folder.resolve("log4j.properties"), LOGGING);
  }

  /** A session cluster, which knows nothing of the project but the JVM options that Flink needs. */
  public static StandaloneFlink session(Path folder, List<String> jvmOptions, Workers workers)
      throws Exception {
    return new StandaloneFlink(folder, jvmOptions, workers)
        .start(
            Map.of(),
            "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            List.of());
  }

  /** An application cluster, with the jar in {@code usrlib} as in a container's image. */
  public static StandaloneFlink application(
      Path folder,
      List<String> jvmOptions,
      Path jar,
      Map<String, String> variables,
      String... options)
      throws Exception {
    Files.copy(jar, Files.createDirectories(folder.resolve("usrlib")).resolve(jar.getFileName()));
    return new StandaloneFlink(folder, jvmOptions, Workers.ONE_SMALL)
        .start(
            variables,
            "org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint",
            List.of(options));
  }

  public static Path lib() {
    String home = System.getenv("FLINK_HOME");
    assertThat(home).as("FLINK_HOME, the folder of a Flink 2.2 distribution").isNotNull();
    return Path.of(home, "lib");
  }

  /** Holds its configuration. */
  public Path folder() {
    return folder;
  }

  public String url() {
    return url;
  }

  /** Holds the log, standard output and standard error of every process. */
  public Path logs() {
    return folder.resolve("log");
  }

  /** Holds checkpoints and savepoints. */
  public Path state() {
    return folder.resolve("checkpoints");
  }

  /** What print sinks have written. */
  public List<String> printed() throws IOException {
    return Files.readAllLines(logs().resolve("taskmanager.out"));
  }

  /** Flink's {@code flink} command, which needs {@code FLINK_CONF_DIR} to name the folder. */
  public List<String> client(String... arguments) {
    List<String> command =
        java("client", shortLived("512m"), "org.apache.flink.client.cli.CliFrontend");
    command.addAll(List.of(arguments));
    return command;
  }

  public String reply(String path) throws IOException, InterruptedException {
    HttpResponse<String> response = ask(path);
    if (response.statusCode() != 200) {
      throw new IOException(path + ": " + response.body());
    }
    return response.body();
  }

  public boolean hasPage(String path) throws IOException, InterruptedException {
    return ask(path).statusCode() == 200;
  }

  public JsonNode get(String path) throws IOException, InterruptedException {
    return new ObjectMapper().readTree(reply(path));
  }

  /** Waits for a condition. One that cannot be read yet counts as false. */
  public void await(String what, Callable<Boolean> condition) throws Exception {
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
  public void replaceTaskManager() throws IOException {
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
      spawn("jobmanager", shortLived("768m"), variables, entryPoint, options);
      for (int worker = 0; worker < workers.count(); worker++) {
        spawnTaskManager();
      }
      await(
          "the TaskManagers",
          () -> get("/overview").get("taskmanagers").asInt() == workers.count());
      return this;
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  private void spawnTaskManager() throws IOException {
    spawn(
        "taskmanager",
        workers.jvmOptions(),
        Map.of(),
        "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
        List.of());
  }

  private void spawn(
      String name,
      List<String> sizing,
      Map<String, String> variables,
      String main,
      List<String> options)
      throws IOException {
    List<String> command = java(name, sizing, main);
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

  private List<String> java(String name, List<String> sizing, String main) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(sizing);
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + folder.resolve("tmp"),
            "-Dlog.file=" + logs().resolve(name + ".log"),
            "-Dlog4j.configurationFile=" + folder.resolve("log4j.properties"),
            "-cp",
            lib() + "/*",
            main));
    return command;
  }

  private static List<String> shortLived(String heap) {
    return List.of("-Xmx" + heap, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }
}

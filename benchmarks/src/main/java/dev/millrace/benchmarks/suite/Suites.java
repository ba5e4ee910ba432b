package dev.millrace.benchmarks.suite;

import static dev.millrace.benchmarks.race.Contestant.DUCKDB;
import static dev.millrace.benchmarks.race.Contestant.MILLRACE;
import static dev.millrace.benchmarks.race.Contestant.STOCK;
import static dev.millrace.benchmarks.race.Contestant.TUNED;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.Options.Suite;
import dev.millrace.benchmarks.race.Contestant;
import dev.millrace.benchmarks.suite.JobSuite.Output;
import dev.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;

/** What each suite is made of: its contestants, its project's dependencies and its venue. */
public final class Suites {
  private static final String FLINK = EnvironmentInformation.getVersion();
  private static final List<String> ROCKSDB =
      List.of("org.apache.flink:flink-statebackend-rocksdb:" + FLINK);
  private static final List<String> DATABASE =
      List.of(
          "org.apache.flink:flink-connector-jdbc-core:4.1.0-2.2",
          "org.apache.derby:derby:10.16.1.1",
          "org.apache.derby:derbytools:10.16.1.1");
  private static final List<String> KAFKA =
      List.of("org.apache.flink:flink-connector-kafka:5.0.0-2.2");
  private static final List<String> FORMATS =
      List.of(
          "org.apache.flink:flink-avro:" + FLINK,
          "org.apache.flink:flink-parquet:" + FLINK,
          "org.apache.hadoop:hadoop-client-api:3.4.2",
          "org.apache.hadoop:hadoop-client-runtime:3.4.2");

  private final Options options;
  private final Track track;

  public Suites(Options options, Track track) throws IOException, InterruptedException {
    this.options = options;
    this.track = track;
    JobJar.install(options);
  }

  public void run(Suite suite) throws Exception {
    Callable<Venue> local = () -> Venue.LOCAL;
    Callable<Venue> kafka = () -> new KafkaVenue(options.work().resolve("broker"));
    Callable<Venue> cluster = () -> new ClusterVenue(options);
    switch (suite) {
      case BATCH -> jobs(suite, Output.PRINTED, List.of(), local, MILLRACE, STOCK, TUNED, DUCKDB);
      case START ->
          jobs(suite, Output.PRINTED_UNTIL_FIRST_ROW, List.of(), local, MILLRACE, STOCK, TUNED);
      case STREAMING ->
          jobs(suite, Output.DIGESTED, List.of(ROCKSDB, DATABASE), local, MILLRACE, STOCK, TUNED);
      case KAFKA -> jobs(suite, Output.DIGESTED, List.of(KAFKA), kafka, MILLRACE, STOCK, TUNED);
      case CLUSTER -> jobs(suite, Output.DIGESTED, List.of(), cluster, MILLRACE, STOCK);
      case BUILD -> new BuildSuite(options, track).run();
      case FEATURES -> {
        jobs(suite, Output.DIGESTED, List.of(FORMATS, DATABASE), local, MILLRACE, STOCK);
        for (Options.Size size : options.sizes()) {
          new ToolRaces(options, track, size).run();
        }
      }
    }
  }

  private void jobs(
      Suite suite,
      Output output,
      List<List<String>> libraries,
      Callable<Venue> venues,
      Contestant... possible)
      throws Exception {
    List<Workload> workloads =
        workloads(suite).stream().filter(workload -> options.selects(workload.name())).toList();
    List<Contestant> contestants =
        Stream.of(possible).filter(options.contestants()::contains).toList();
    if (workloads.isEmpty() || contestants.isEmpty()) {
      return;
    }
    List<String> dependencies = new ArrayList<>(List.of(JobJar.COORDINATES));
    libraries.forEach(dependencies::addAll);
    Project project = new Project(options, suite.label(), dependencies);
    try (Venue venue = venues.call()) {
      new JobSuite(options, suite.label(), output, project, venue)
          .run(workloads, contestants, track);
    }
  }

  private List<Workload> workloads(Suite suite) throws IOException {
    List<Workload> listed = Workload.listedFor(options.checkout(), suite.label());
    return switch (suite) {
      case START -> listed;
      case FEATURES ->
          options.sizes().stream()
              .flatMap(size -> scaled(listed, size.factor(), size.label()))
              .toList();
      default -> scaled(listed, 1, "").toList();
    };
  }

  private Stream<Workload> scaled(List<Workload> listed, double factor, String sizeName) {
    return listed.stream().map(workload -> workload.scaled(factor * options.scale(), sizeName));
  }
}

package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.job.DigestSinkFactory;
import dev.millrace.benchmarks.job.StartMark;
import dev.millrace.benchmarks.race.Contestant;
import dev.millrace.benchmarks.race.Race;
import dev.millrace.benchmarks.race.Rows;
import dev.millrace.benchmarks.race.Sample;
import dev.millrace.benchmarks.race.Timing;
import dev.millrace.benchmarks.workload.Inputs;
import dev.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Races jobs: builds one project with all their specs, warms up, and then takes each in turn. */
final class JobSuite {
  /** The param with the folder of a table that a query writes, and that table's name. */
  private static final String ARCHIVE = "archive";

  private final Options options;
  private final String name;
  private final Output output;
  private final Project project;
  private final Venue venue;
  private final Inputs inputs;
  private final Commands commands;

  /** Where the rows of queries go, and what ends the time. */
  enum Output {
    PRINTED,
    PRINTED_UNTIL_FIRST_ROW,
    DIGESTED
  }

  JobSuite(Options options, String name, Output output, Project project, Venue venue) {
    this.options = options;
    this.name = name;
    this.output = output;
    this.project = project;
    this.venue = venue;
    this.inputs = new Inputs(options.data());
    this.commands = new Commands(options, project, venue);
  }

  void run(List<Workload> workloads, List<Contestant> contestants, Track track) throws Exception {
    build(workloads);
    venue.open(project);
    warmUp(workloads.get(0), contestants);
    for (Workload workload : workloads) {
      Map<String, String> params = params(workload);
      track.hold(
          new Race(
              new Race.Title(name, workload.group(), workload.name(), workload.size()),
              contestants.stream()
                  .map(
                      contestant ->
                          new Race.Entrant(
                              contestant.label(),
                              round -> attempt(contestant, workload, params, round)))
                  .toList()));
    }
    project.delete("run");
  }

  private void build(List<Workload> workloads) throws IOException, InterruptedException {
    Map<String, String> files = new HashMap<>();
    for (Workload workload : workloads) {
      Map<String, String> sink = sink(workload);
      String keys =
          "connector: "
              + sink.remove("connector")
              + (sink.isEmpty() ? "" : ", options: " + sink.toString().replace("=", ": "));
      Specs.of(options, workload.query())
          .forEach(
              (file, text) -> files.put(file, venue.adapt(text).replace("connector: print", keys)));
    }
    project.fill(Project.SPECS, files);
    project.build();
  }

  /**
   * The first run of each makes its class-data archive, if it has one. The tuned peer cannot do
   * without that, nor without a local run of Millrace to take the JVM's options from.
   */
  private void warmUp(Workload workload, List<Contestant> contestants) throws Exception {
    boolean tuned = contestants.contains(Contestant.TUNED);
    if (!options.warmUp() && !tuned) {
      return;
    }
    System.err.println("Warming up on " + workload.name());
    Map<String, String> params = params(workload);
    if (tuned || contestants.contains(Contestant.MILLRACE)) {
      time(Contestant.MILLRACE, prepare(workload, params));
    }
    if (tuned) {
      commands.copyJvmOptions(StartMark.in(project.file("run")));
      time(Contestant.TUNED, prepare(workload, params));
      commands.archiveTunedClasses();
    }
    for (Contestant contestant : List.of(Contestant.STOCK, Contestant.DUCKDB)) {
      if (options.warmUp() && contestants.contains(contestant)) {
        time(contestant, prepare(workload, params));
      }
    }
  }

  private Race.Finish attempt(
      Contestant contestant, Workload workload, Map<String, String> params, int round)
      throws Exception {
    Commands.Run run = prepare(workload, params);
    Timing timing = time(contestant, run);
    Venue.Trace trace = venue.trace(timing, run.folder());
    Sample sample =
        new Sample(
            output == Output.PRINTED_UNTIL_FIRST_ROW
                ? timing.secondsUntil(Rows::isChange)
                : timing.seconds(),
            timing.secondsUntil(trace.started()),
            timing.seconds(),
            trace.peakMebibytes());
    if (!writesFiles(workload)) {
      return new Race.Finish(
          sample, Optional.of(Rows.in(trace.printed(), workload.query().isBatch())));
    }
    // Reading them takes as long as a run, so only each contestant's first files are compared.
    return new Race.Finish(sample, round == 0 ? Optional.of(written(run)) : Optional.empty());
  }

  private Timing time(Contestant contestant, Commands.Run run)
      throws IOException, InterruptedException {
    venue.beforeRun();
    try {
      return commands.of(contestant, run).time(run.folder());
    } finally {
      project.awaitBackgroundWork();
    }
  }

  /** The rows that stock Flink finds in the files of a run. */
  private Rows written(Commands.Run run) throws IOException, InterruptedException {
    Files.writeString(
        run.script(),
        Files.readString(run.script()).replaceFirst("(?s)INSERT.*", "SELECT * FROM " + ARCHIVE));
    return Rows.in(time(Contestant.STOCK, run).text(), false);
  }

  /** Gives a run an empty folder, so that it finds no state or output of the one before. */
  private Commands.Run prepare(Workload workload, Map<String, String> params) throws IOException {
    project.delete("run");
    Path folder = Files.createDirectories(project.file("run"));
    Map<String, String> all = new TreeMap<>(params);
    if (writesFiles(workload)) {
      all.putIfAbsent(ARCHIVE, folder.resolve(ARCHIVE).toString());
    }
    String script = venue.adapt(workload.query().script());
    for (Map.Entry<String, String> param : all.entrySet()) {
      script = script.replace("${" + param.getKey() + "}", param.getValue().replace("'", "''"));
    }
    Path file = Files.writeString(folder.resolve("job.sql"), script);
    return new Commands.Run(workload, folder, all, file, sink(workload));
  }

  /** Makes a workload's inputs, and says where they are. */
  private Map<String, String> params(Workload workload) throws Exception {
    Map<String, String> params = new HashMap<>();
    Path files = inputs.of(workload);
    params.put("data", venue.data(workload, files));
    if (workload.query().hasParam("database")) {
      params.put("database", inputs.database());
    }
    if (workload.writer().isPresent()) {
      Workload writer = workload.writer().get();
      Path copy =
          inputs.made(
              files.getFileName() + "-" + writer.query().name(),
              folder ->
                  time(
                      Contestant.STOCK,
                      prepare(
                          writer, Map.of("data", files.toString(), ARCHIVE, folder.toString()))));
      params.put(ARCHIVE, copy.toString());
    }
    return params;
  }

  private Map<String, String> sink(Workload workload) {
    Map<String, String> sink = new TreeMap<>();
    sink.put("connector", output == Output.DIGESTED ? DigestSinkFactory.IDENTIFIER : "print");
    workload.lastBy().ifPresent(column -> sink.put(DigestSinkFactory.LAST_BY.key(), column));
    return sink;
  }

  private static boolean writesFiles(Workload workload) throws IOException {
    return workload.query().hasParam(ARCHIVE) && workload.writer().isEmpty();
  }
}

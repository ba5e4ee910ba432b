package dev.millrace.benchmarks.suite;

import static dev.millrace.benchmarks.race.Contestant.MILLRACE;
import static dev.millrace.benchmarks.race.Contestant.STOCK;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.race.Race;
import dev.millrace.benchmarks.race.Race.Entrant;
import dev.millrace.benchmarks.race.Sample;
import dev.millrace.benchmarks.workload.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Times {@code generate} with nothing changed, after one edit, and from clean. */
final class BuildSuite {
  private static final int SPECS = 50;

  /** What the edits change, in the spec and in the SQL. */
  private static final String CONDITION = "category = 10";

  private final Options options;
  private final Track track;
  private final int specs;

  BuildSuite(Options options, Track track) {
    this.options = options;
    this.track = track;
    this.specs = (int) Math.ceil(SPECS * options.scale());
  }

  void run() throws IOException, InterruptedException {
    if (Stream.of("unchanged", "one-edit", "clean").noneMatch(options::selects)) {
      return;
    }
    Project many = Goals.project(options, "build", specs);
    Project one = Goals.project(options, "build-one", 1);
    many.build();
    hold("unchanged", new Entrant(MILLRACE.label(), round -> generate(many)));
    hold(
        "one-edit",
        new Entrant(MILLRACE.label(), round -> generateAfterEdit(many, round)),
        new Entrant(STOCK.label(), round -> explain(many, round)));
    hold(
        "clean",
        new Entrant(MILLRACE.label(), round -> generateFromClean(many)),
        new Entrant("one spec", round -> generateFromClean(one)));
  }

  private void hold(String name, Entrant... entrants) throws IOException, InterruptedException {
    if (options.selects(name)) {
      Race.Title title = new Race.Title(Options.Suite.BUILD.label(), name, name, specs);
      track.hold(new Race(title, List.of(entrants)));
    }
  }

  private Race.Finish generateAfterEdit(Project project, int round)
      throws IOException, InterruptedException {
    Query query = Goals.first(options);
    Files.writeString(
        project.file(Project.SPECS).resolve(query.name() + ".yaml"),
        edited(query.spec().orElseThrow(), round));
    return generate(project);
  }

  private Race.Finish explain(Project project, int round) throws IOException, InterruptedException {
    String text = edited(Goals.first(options).script(), round).replace("${data}", "data");
    Path script = Files.writeString(project.file("edited.sql"), text);
    double seconds =
        new Commands(options, project, Venue.LOCAL)
            .stockExplaining(script)
            .time(project.file("."))
            .seconds();
    return new Race.Finish(new Sample(seconds, Double.NaN, seconds, Double.NaN), Optional.empty());
  }

  private static String edited(String text, int round) {
    if (!text.contains(CONDITION)) {
      throw new IllegalStateException("There is no '" + CONDITION + "' to edit in:\n" + text);
    }
    return text.replace(CONDITION, CONDITION + round);
  }

  private static Race.Finish generateFromClean(Project project)
      throws IOException, InterruptedException {
    project.delete("target");
    return generate(project);
  }

  private static Race.Finish generate(Project project) throws IOException, InterruptedException {
    return Goals.timeFrom("generate", project, "generate-sources");
  }
}

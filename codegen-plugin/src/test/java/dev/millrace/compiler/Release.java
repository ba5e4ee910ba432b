package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.runtime.upgrade.Change;
import dev.millrace.runtime.upgrade.Comparison;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Lock;
import dev.millrace.runtime.upgrade.Owner;
import dev.millrace.runtime.upgrade.Piece;
import dev.millrace.runtime.upgrade.RestoreGuard;
import dev.millrace.runtime.upgrade.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.util.ExceptionUtils;

/**
 * A version of a pipeline that has run on the first part of the streams, and whose savepoint edited
 * versions are started from.
 */
final class Release {
  static final Fixture STREAMS = Fixture.read(Fixture.FOLDER.resolve("streams.txt"));

  /**
   * What came of an edit.
   *
   * @param differing the sinks whose rows after the savepoint are not those of an uninterrupted run
   * @param fedByKeptState the sinks before which the build called all state kept
   */
  record Upgrade(
      Build build, Comparison comparison, Set<String> differing, Set<String> fedByKeptState) {
    boolean losesState() {
      return comparison.changes().stream()
          .anyMatch(change -> change.isBreaking() && change.verdict() != Verdict.BREAKS_READERS);
    }
  }

  private final Path folder;
  private final Path data;
  private final String lock;
  private final String savepoint;
  private int edits;

  private Release(Path folder, Path data, String lock, String savepoint) {
    this.folder = folder;
    this.data = data;
    this.lock = lock;
    this.savepoint = savepoint;
  }

  /** Runs a spec over the sources in {@code streams.txt}, which it finds in the folder of data. */
  static Release run(Path folder, Path data, String spec, Map<String, String> java) {
    Build build = build(folder.resolve("released"), spec, java);
    Lock lock = Lock.of(build.pipeline().inventories());
    feed(data, 1);
    String savepoint;
    try (Running job = runOf(build, data, java).start()) {
      awaitRows(job, rowsIn(sourcesOf(lock.job()), 1));
      // The first gives sources that end the time to do so.
      job.save(folder.resolve("savepoints"));
      savepoint = job.save(folder.resolve("savepoints"));
    }
    return saved(folder, data, lock.text(), savepoint);
  }

  static Release saved(Path folder, Path data, String lock, String savepoint) {
    feed(data, 1);
    feed(data, 2);
    return new Release(folder, data, lock, savepoint);
  }

  String lock() {
    return lock;
  }

  String savepoint() {
    return savepoint;
  }

  static String withSources(String viewsAndSinks) {
    return STREAMS.get("sources") + viewsAndSinks;
  }

  /**
   * Builds an edited spec against the lock, restores it, and runs it beside itself uninterrupted.
   */
  Upgrade upgradeTo(String spec, Map<String, String> java) {
    Path project = folder.resolve("edit" + ++edits);
    Map<String, String> files = new HashMap<>(java);
    files.put("pipelines/job.lock", lock);
    Inventory before = RestoreGuard.read(lock, "the lock");
    Build build = build(project, spec + "version: 2\n", files);
    Inventory after = Lock.of(build.pipeline().inventories()).job();
    Comparison comparison = Comparison.ofReleases(before, after);
    Upgrade upgrade =
        new Upgrade(
            build, comparison, new TreeSet<>(), fedByKeptState(build.pipeline(), comparison));
    assertThat(
            build.problems().stream()
                .anyMatch(problem -> problem.kind() == ProblemKind.UPGRADE_LOSES))
        .isEqualTo(comparison.isBreaking());

    Run restoring = runOf(build, data, java);
    restoring.restoring(savepoint);
    if (upgrade.losesState()) {
      assertThatThrownBy(
              () -> {
                try (Running job = restoring.start()) {
                  job.await(unused -> job.isSettled());
                }
              })
          .as("a restore that nobody has accepted")
          .satisfies(
              refusal ->
                  assertThat(ExceptionUtils.stringifyException(refusal))
                      .containsAnyOf(
                          "--accept-state-changes",
                          "Cannot map checkpoint/savepoint state",
                          "Max parallelism mismatch"));
      restoring.acceptingStateChanges();
    }
    Set<String> sources = sourcesOf(after);
    Set<String> anew = new HashSet<>(sources);
    after.state().stream()
        .filter(
            piece ->
                piece.step().equals("position")
                    && before.state().stream().anyMatch(old -> old.id().equals(piece.id())))
        .forEach(piece -> anew.remove(folderOf(piece)));
    Map<String, Integer> restored;
    try (Running job = restoring.start()) {
      awaitRows(job, rowsIn(sources, 2) + rowsIn(anew, 1));
      restored = net(job.drain(project.resolve("savepoints")).changes());
    }
    Map<String, Integer> whole = uninterrupted(build, project, sources, java);
    Stream.concat(restored.keySet().stream(), whole.keySet().stream())
        .filter(row -> !Objects.equals(restored.get(row), whole.get(row)))
        .forEach(row -> upgrade.differing().add(row.substring(0, row.indexOf('>'))));
    assertThat(Collections.disjoint(upgrade.differing(), upgrade.fedByKeptState()))
        .as(
            "state called kept gives the rows of an uninterrupted run%n%s%n%s%nrestored: %s%nuninterrupted: %s",
            spec.substring(spec.indexOf("views:")), build.report(), restored, whole)
        .isTrue();
    return upgrade;
  }

  /** What the second part of the streams does to the sinks. */
  private static Map<String, Integer> uninterrupted(
      Build build, Path project, Set<String> sources, Map<String, String> java) {
    Path data = project.resolve("data");
    feed(data, 1);
    try (Running job = runOf(build, data, java).start()) {
      awaitRows(job, rowsIn(sources, 1));
      job.save(project.resolve("savepoints"));
      int before = job.await(unused -> true).changes().size();
      feed(data, 2);
      awaitRows(job, rowsIn(sources, 1) + rowsIn(sources, 2));
      List<String> changes = job.drain(project.resolve("savepoints")).changes();
      return net(changes.subList(before, changes.size()));
    }
  }

  private static Set<String> fedByKeptState(CompiledPipeline pipeline, Comparison comparison) {
    Set<String> changed = new HashSet<>();
    for (Change change : comparison.news()) {
      if (change.owner().kind() == Owner.Kind.PIPELINE) {
        return Set.of();
      }
      if (change.owner().kind() != Owner.Kind.SINK) {
        changed.add(change.owner().name());
      }
    }
    for (LoweredRelation relation : pipeline.relations()) {
      if (relation.inputs().stream().anyMatch(input -> changed.contains(input.relation()))) {
        changed.add(relation.id());
      }
    }
    return pipeline.spec().sinks().stream()
        .filter(
            sink ->
                !changed.contains(sink.from().value())
                    && (changed.isEmpty() || !sink.from().value().equals("rejects")))
        .map(sink -> sink.name().value())
        .collect(Collectors.toSet());
  }

  /** How much more often each row is there after some changes than before. */
  static Map<String, Integer> net(List<String> changes) {
    Map<String, Integer> counts = new TreeMap<>();
    for (String change : changes) {
      counts.merge(
          change.replaceFirst("> [+-][IUD]", "> "),
          change.matches("[^>]*> \\+.*") ? 1 : -1,
          Integer::sum);
    }
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  private static Build build(Path project, String spec, Map<String, String> others) {
    Map<String, String> files = new HashMap<>(others);
    files.put("job.yaml", spec);
    return Build.of(project, files).succeeded();
  }

  private static Run runOf(Build build, Path data, Map<String, String> java) {
    return (java.isEmpty()
            ? new Run(build.interpreted())
            : new Run(build.interpreted(), build.classes()))
        .param("data", data);
  }

  private static void awaitRows(Running job, long rows) {
    job.await(unused -> job.rowsRead() >= rows && job.isSettled());
  }

  private static Set<String> sourcesOf(Inventory inventory) {
    return inventory.state().stream()
        .filter(piece -> piece.step().equals("position"))
        .map(Release::folderOf)
        .collect(Collectors.toSet());
  }

  private static String folderOf(Piece position) {
    return position.layout().substring(position.layout().lastIndexOf('/') + 1);
  }

  private static long rowsIn(Set<String> sources, int part) {
    return STREAMS.files().entrySet().stream()
        .filter(
            file ->
                sources.stream()
                    .anyMatch(source -> file.getKey().startsWith(source + "/" + part + ".")))
        .mapToLong(
            file -> file.getValue().lines().count() - (file.getKey().endsWith(".csv") ? 1 : 0))
        .sum();
  }

  /** Each file appears whole, as a source that watches a folder needs. */
  private static void feed(Path data, int part) {
    STREAMS
        .files()
        .forEach(
            (name, text) -> {
              if (name.contains("/" + part + ".") && !Files.exists(data.resolve(name))) {
                try {
                  Files.createDirectories(data.resolve(name).getParent());
                  Files.move(Files.writeString(data.resolve("draft"), text), data.resolve(name));
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              }
            });
  }
}

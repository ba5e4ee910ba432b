package dev.millrace.runtime.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.IfExists;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.local.LocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Publishes staged files on a real disk that stops working at a chosen step. */
class OutputTest {
  private final Instant start = Instant.now();

  @TempDir Path temp;
  private int runs;

  /** As a kill does, this goes past every handler. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  private static final class FailingDisk extends LocalFileSystem {
    private final boolean kills;
    private int stepsLeft;

    FailingDisk(int steps, boolean kills) {
      this.stepsLeft = steps;
      this.kills = kills;
    }

    boolean hasFailed() {
      return stepsLeft < 0;
    }

    private void step() throws IOException {
      if (stepsLeft-- == 0) {
        if (kills) {
          throw new Killed();
        }
        throw new IOException("disk error");
      }
    }

    @Override
    public boolean rename(org.apache.flink.core.fs.Path from, org.apache.flink.core.fs.Path to)
        throws IOException {
      step();
      return super.rename(from, to);
    }

    @Override
    public boolean delete(org.apache.flink.core.fs.Path path, boolean recursive)
        throws IOException {
      step();
      return super.delete(path, recursive);
    }
  }

  /** A run that has staged a file of one line for each entry, such as {@code p=1/text}. */
  private record Staged(RunId run, SortedMap<String, Long> files) {
    void publish(Output output) throws IOException {
      output.publish(run, files);
    }
  }

  private Output output(Path path, IfExists ifExists, boolean partitioned, FileSystem disk) {
    return new Output(
        new Destination(
            "sales", "totals", path.toString(), partitioned ? List.of("p") : List.of(), ifExists),
        new Folder(disk, new org.apache.flink.core.fs.Path(path.toUri())));
  }

  private Output output(IfExists ifExists, boolean partitioned) {
    return output(temp.resolve("out"), ifExists, partitioned, new LocalFileSystem());
  }

  private RunId nextRun() {
    return RunId.startingAt(start.plusSeconds(++runs));
  }

  private Staged stage(Output output, List<String> lines) throws IOException {
    return stage(output, nextRun(), lines);
  }

  private static Staged stage(Output output, RunId run, List<String> lines) throws IOException {
    SortedMap<String, Long> files = new TreeMap<>();
    for (String line : lines) {
      String partition = line.substring(0, line.lastIndexOf('/') + 1);
      String name = partition + run.filePrefix() + "-" + files.size() + ".csv";
      byte[] bytes = (line.substring(partition.length()) + "\n").getBytes(UTF_8);
      try (OutputStream out = output.folder().create(Ledger.parked(run, name))) {
        out.write(bytes);
      }
      files.put(name, (long) bytes.length);
    }
    return new Staged(run, files);
  }

  private void run(Output output, String... lines) throws IOException {
    stage(output, List.of(lines)).publish(output);
  }

  private static List<String> randomLines(Random random, boolean partitioned, String word) {
    return IntStream.rangeClosed(0, random.nextInt(5))
        .mapToObj(n -> (partitioned ? "p=" + random.nextInt(3) + "/" : "") + word + n)
        .toList();
  }

  private static Map<String, Set<String>> byPartition(List<String> lines) {
    Map<String, Set<String>> partitions = new TreeMap<>();
    for (String line : lines) {
      partitions.computeIfAbsent(Folder.parentOf(line), unused -> new TreeSet<>()).add(line);
    }
    return partitions;
  }

  @ParameterizedTest
  @CsvSource({
    "REPLACE, false, true", "REPLACE, true, true", "APPEND, true, true", "FAIL, false, true",
    "REPLACE, false, false", "REPLACE, true, false", "APPEND, true, false", "FAIL, true, false"
  })
  void aRunStoppedAtAnyStepLeavesTheOldOutputOrTheNew(
      IfExists ifExists, boolean partitioned, boolean kills) throws IOException {
    Random random = new Random(7);
    int stops = 0;
    for (int round = 0; round < 4; round++) {
      List<String> old =
          ifExists == IfExists.FAIL ? List.of() : randomLines(random, partitioned, "old");
      List<String> fresh = randomLines(random, partitioned, "new");
      Map<String, Set<String>> before = byPartition(old);
      Map<String, Set<String>> after = byPartition(old);
      if (ifExists == IfExists.APPEND) {
        after = byPartition(Stream.concat(old.stream(), fresh.stream()).toList());
      } else {
        after.putAll(byPartition(fresh));
      }
      for (int steps = 0; ; steps++) {
        Path path = temp.resolve(round + "-" + steps);
        Output sound = output(path, ifExists, partitioned, new LocalFileSystem());
        if (!old.isEmpty()) {
          stage(sound, old).publish(sound);
        }
        FailingDisk disk = new FailingDisk(steps, kills);
        Staged staged = stage(sound, fresh);
        Throwable stop =
            catchThrowable(() -> staged.publish(output(path, ifExists, partitioned, disk)));

        Map<String, Set<String>> seen = byPartition(Written.lines(path));
        if (stop == null) {
          assertThat(seen).isEqualTo(after);
        } else if (!kills) {
          assertThat(stop).hasMessage("disk error");
          assertThat(seen).isEqualTo(before);
        } else {
          assertThat(stop).isInstanceOf(Killed.class);
          if (ifExists != IfExists.APPEND) {
            for (String partition : seen.keySet()) {
              assertThat(seen.get(partition)).isIn(before.get(partition), after.get(partition));
            }
          }
          Swap.recover(sound.folder());
          assertThat(byPartition(Written.lines(path))).isIn(before, after);
        }
        Output again = output(path, IfExists.REPLACE, partitioned, new LocalFileSystem());
        List<String> last = after.keySet().stream().map(partition -> partition + "last").toList();
        stage(again, last).publish(again);
        assertThat(Written.lines(path)).isEqualTo(last);
        if (!disk.hasFailed()) {
          break;
        }
        stops++;
      }
    }
    assertThat(stops).isGreaterThan(20);
  }

  @Test
  void anAppendThatWasKilledHalfWayIsUndoneByTheNextRun() throws IOException {
    Output output = output(IfExists.APPEND, false);
    Staged killed = stage(output, List.of("a", "b"));
    Path out = temp.resolve("out");
    assertThatThrownBy(
            () -> killed.publish(output(out, IfExists.APPEND, false, new FailingDisk(2, true))))
        .isInstanceOf(Killed.class);
    assertThat(Written.lines(out)).containsExactly("a");

    run(output, "a", "b");

    assertThat(Written.lines(out)).containsExactly("a", "b");
  }

  @Test
  void replacingKeepsHiddenFilesAndOneRecord() throws IOException {
    Output output = output(IfExists.REPLACE, false);
    run(output, "a", "b");
    Files.writeString(temp.resolve("out/.gitkeep"), "");
    stage(output, List.of("from a killed run"));
    run(output, "c");

    assertThat(Written.lines(temp.resolve("out"))).containsExactly("c");
    assertThat(Written.allFiles(temp)).hasSize(3).contains("out/.gitkeep");
  }

  @Test
  void replacingWritesThroughALinkToTheFolder() throws IOException {
    Path real = Files.createDirectory(temp.resolve("real"));
    Files.createSymbolicLink(temp.resolve("out"), real);
    run(output(IfExists.REPLACE, false), "a");
    run(output(IfExists.REPLACE, false), "b");

    assertThat(temp.resolve("out")).isSymbolicLink();
    assertThat(Written.lines(real)).containsExactly("b");
  }

  @Test
  void aFileThatWasEditedSinceIsNotReplaced() throws IOException {
    Output output = output(IfExists.REPLACE, false);
    run(output, "a");
    Path out = temp.resolve("out");
    Files.writeString(out.resolve(Written.files(out).get(0)), "a\nmy note\n");

    assertThatThrownBy(() -> output.prepare(nextRun())).hasMessageContaining("has been edited");
  }

  @Test
  void theFilesOfAnotherPipelineAreNotReplaced() throws IOException {
    Output ours = output(IfExists.REPLACE, false);
    run(
        new Output(
            new Destination("returns", "totals", "out", List.of(), IfExists.FAIL), ours.folder()),
        "a");

    assertThatThrownBy(() -> ours.prepare(nextRun()))
        .hasMessageContaining("was written by sink 'totals' of pipeline 'returns'");
  }

  @Test
  void aForeignFileMattersOnlyInAPartitionThatIsWritten() throws IOException {
    Output output = output(IfExists.REPLACE, true);
    run(output, "p=1/a", "p=2/a");
    Files.writeString(temp.resolve("out/p=2/mine.csv"), "mine\n");

    run(output, "p=1/b");
    assertThatThrownBy(() -> run(output, "p=1/c", "p=2/c"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("p=2/mine.csv is not on record");

    assertThat(Written.lines(temp.resolve("out"))).containsExactly("p=1/b", "p=2/mine", "p=2/a");
  }

  @Test
  void aChangeOfPartitioningNeverLeavesRowsTwice() throws IOException {
    run(output(IfExists.REPLACE, true), "p=1/a", "p=2/b");
    run(output(IfExists.REPLACE, false), "a", "b");
    assertThat(Written.lines(temp.resolve("out"))).containsExactly("a", "b");
    assertThat(temp.resolve("out/p=1")).doesNotExist();

    assertThatThrownBy(() -> output(IfExists.REPLACE, true).prepare(nextRun()))
        .hasMessageContaining("is not a partition by p");
  }

  @Test
  void runsThatOverlapInTimeMayWriteDifferentPartitions() throws IOException {
    Output output = output(IfExists.REPLACE, true);
    Staged slow = stage(output, List.of("p=1/slow"));
    run(output, "p=2/quick");
    slow.publish(output);

    assertThat(Written.lines(temp.resolve("out"))).containsExactly("p=1/slow", "p=2/quick");
  }

  @Test
  void aRunThatALaterOneOvertookPublishesNothing() throws IOException {
    Output output = output(IfExists.REPLACE, false);
    Staged slow = stage(output, List.of("slow"));
    run(output, "quick");

    assertThatThrownBy(() -> slow.publish(output)).hasMessageContaining("a later run");
    assertThat(Written.lines(temp.resolve("out"))).containsExactly("quick");
  }

  @Test
  void filesStagedOverAWeekAgoAreRemoved() throws IOException {
    Output output = output(IfExists.APPEND, false);
    stage(output, RunId.startingAt(start.minus(Duration.ofDays(8))), List.of("dead"));
    run(output, "a");

    assertThat(Written.allFiles(temp)).noneMatch(file -> file.contains("staging"));
  }

  @Test
  void aJournalThatNamesAFileOutsideTheFolderIsRefused() throws IOException {
    Output output = output(IfExists.REPLACE, false);
    Files.writeString(temp.resolve("mine.csv"), "mine");
    new Change("", IfExists.REPLACE, new TreeMap<>(), new TreeSet<>(Set.of("../mine.csv")))
        .write(output.folder(), Ledger.journal(nextRun()));

    assertThatThrownBy(() -> output.prepare(nextRun())).hasMessageContaining("is damaged");
    assertThat(temp.resolve("mine.csv")).hasContent("mine");
  }
}

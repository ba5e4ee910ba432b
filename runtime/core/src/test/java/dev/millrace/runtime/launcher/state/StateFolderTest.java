package dev.millrace.runtime.launcher.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {

  @TempDir Path temporary;

  @Test
  void resumesFromTheNewestWholeSnapshot() throws IOException {
    try (StateFolder folder = StateFolder.lock(temporary)) {
      Path run = begin(folder, false, "chk-9", "chk-10");
      Files.createDirectory(run.resolve("chk-11"));

      assertThat(folder.resumePoint().orElseThrow()).endsWith("/chk-10");
    }
  }

  @Test
  void keepsTheOldSnapshotsUntilARunHasOneOfItsOwn() throws IOException {
    try (StateFolder folder = StateFolder.lock(temporary)) {
      Path first = begin(folder, false, "chk-1", "savepoint-a");
      begin(folder, true);
      begin(folder, true);
      assertThat(folder.resumePoint().orElseThrow()).endsWith("/savepoint-a");

      begin(folder, true, "chk-3");
      begin(folder, true);
      assertThat(folder.resumePoint().orElseThrow()).endsWith("/chk-3");
      assertThat(first).doesNotExist();
    }
  }

  @Test
  void aRunWithoutASnapshotLeavesNothingToResume() throws IOException {
    try (StateFolder folder = StateFolder.lock(temporary)) {
      begin(folder, false);

      assertThat(folder.resumePoint()).isEmpty();
    }
  }

  @Test
  void aCopyOfTheFolderLeavesTheOriginalAlone(@TempDir Path copy) throws IOException {
    Path run;
    try (StateFolder folder = StateFolder.lock(temporary)) {
      run = begin(folder, false, "chk-1");
    }
    try (Stream<Path> files = Files.walk(temporary)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, copy.resolve(temporary.relativize(file)));
      }
    }

    try (StateFolder folder = StateFolder.lock(copy)) {
      assertThat(folder.resumePoint().orElseThrow()).contains(copy.toString());
      folder.clear();
    }
    assertThat(run.resolve("chk-1")).exists();
  }

  @Test
  void aDamagedRecordDeletesNothing() throws IOException {
    Files.writeString(temporary.resolve("job.properties"), "last-run=");

    try (StateFolder folder = StateFolder.lock(temporary)) {
      assertThatThrownBy(folder::clear).hasMessageContaining("job.properties is damaged");
    }
  }

  private Path begin(StateFolder folder, boolean resumes, String... snapshots) throws IOException {
    JobID id = new JobID();
    folder.begin(Snapshots.of(StateFolder.checkpointsIn(temporary), id), resumes);
    Path run = temporary.resolve("checkpoints").resolve(id.toHexString());
    for (String snapshot : snapshots) {
      Files.createFile(Files.createDirectories(run.resolve(snapshot)).resolve("_metadata"));
    }
    return run;
  }
}

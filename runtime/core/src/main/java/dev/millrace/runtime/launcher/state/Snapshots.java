package dev.millrace.runtime.launcher.state;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * The checkpoints of one run, and the savepoint that it was stopped with. The spec may put them on
 * any file system that Flink has.
 *
 * @param directory the one that Flink names after the job's id
 */
public record Snapshots(String directory) {
  private static final Pattern NAME = Pattern.compile("chk-(\\d+)|savepoint-.*");

  public static Snapshots of(String checkpointsDirectory, JobID job) {
    return new Snapshots(new Path(checkpointsDirectory, job.toHexString()).toString());
  }

  /** The newest that is whole. Flink writes a snapshot's metadata last, and in one step. */
  Optional<String> newest() throws IOException {
    Path root = new Path(directory);
    FileSystem files = root.getFileSystem();
    if (!files.exists(root)) {
      return Optional.empty();
    }
    NavigableMap<Long, String> whole = new TreeMap<>();
    for (FileStatus entry : files.listStatus(root)) {
      Matcher name = NAME.matcher(entry.getPath().getName());
      if (name.matches() && files.exists(new Path(entry.getPath(), "_metadata"))) {
        long place = name.group(1) == null ? Long.MAX_VALUE : Long.parseLong(name.group(1));
        whole.put(place, entry.getPath().toString());
      }
    }
    return Optional.ofNullable(whole.lastEntry()).map(Map.Entry::getValue);
  }

  void delete() throws IOException {
    Path root = new Path(directory);
    root.getFileSystem().delete(root, true);
  }
}

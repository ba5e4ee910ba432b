package dev.millrace.runtime.files;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A sink's bookkeeping, in a hidden subfolder of its path. Each run has entries of its own, so runs
 * that write different partitions at once never update the same file.
 */
record Ledger(Folder folder) {
  private static final String HOME = ".millrace/";
  private static final String JOURNAL = ".journal";
  private static final String RECORD = ".written";
  private static final String STAGING = ".staging";

  static String journal(RunId run) {
    return HOME + run.text() + JOURNAL;
  }

  static String record(RunId run) {
    return HOME + run.text() + RECORD;
  }

  static String staging(RunId run) {
    return HOME + run.text() + STAGING + "/";
  }

  /**
   * Where a file waits while it is not in the output. Names are unique across partitions, and the
   * added ending keeps a search for {@code *.csv} from finding it.
   */
  static String parked(RunId run, String file) {
    return staging(run) + file.substring(file.lastIndexOf('/') + 1) + ".parked";
  }

  /** Lists the files of one attempt of one task. */
  static String taskList(RunId run, int task, int attempt) {
    return staging(run) + "task-" + task + "-" + attempt;
  }

  /** The runs that began to publish and did not finish. */
  List<RunId> interrupted() throws IOException {
    return runsWith(JOURNAL);
  }

  /** The runs that are writing, or were killed while they were. */
  List<RunId> staged() throws IOException {
    return runsWith(STAGING);
  }

  /** What each finished run did. */
  Map<RunId, Change> records() throws IOException {
    Map<RunId, Change> records = new LinkedHashMap<>();
    for (RunId run : runsWith(RECORD)) {
      records.put(run, Change.read(folder, record(run)));
    }
    return records;
  }

  /** Deletes what a run has staged, unless a journal still needs it. */
  void discard(RunId run) throws IOException {
    if (!folder.exists(journal(run))) {
      folder.delete(staging(run));
      folder.prune(HOME);
    }
  }

  private List<RunId> runsWith(String ending) throws IOException {
    return folder.list(HOME).stream()
        .map(entry -> entry.getPath().getName())
        .filter(name -> name.endsWith(ending))
        .map(name -> new RunId(name.substring(0, name.length() - ending.length())))
        .toList();
  }
}

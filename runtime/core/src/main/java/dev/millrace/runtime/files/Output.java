package dev.millrace.runtime.files;

import static java.util.stream.Collectors.toSet;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.IfExists;
import dev.millrace.runtime.Tally;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.slf4j.LoggerFactory;

/** A sink's folder, and the rules of {@code if-exists} for what is already in it. */
record Output(Destination destination, Folder folder) {
  /** After this long, a run that has staged files and not published them is taken to be dead. */
  private static final Duration LONGEST_RUN = Duration.ofDays(7);

  static Output of(Destination destination) throws IOException {
    return new Output(destination, Folder.at(destination.path()));
  }

  /** Mends what a killed run left, then refuses a start that could not end well. */
  void prepare(RunId run) throws IOException {
    Swap.recover(folder);
    if (folder.exists("") && !folder.fileSystem().getFileStatus(folder.root()).isDir()) {
      throw destination.refusal(
          "it is a file, and a sink's path is a folder, whatever its if-exists");
    }
    if (destination.ifExists() == IfExists.FAIL) {
      requireEmpty(run);
    } else if (destination.ifExists() == IfExists.REPLACE) {
      if (destination.partitionBy().isEmpty()) {
        replaceable(Set.of(""));
      } else {
        requirePartitionsOnly("", destination.partitionBy());
      }
    }
  }

  /** Publishes a run's staged files, given by their final names and their sizes. */
  void publish(RunId run, SortedMap<String, Long> files) throws IOException {
    prepare(run);
    for (Map.Entry<String, Long> file : files.entrySet()) {
      Path staged = folder.path(Ledger.parked(run, file.getKey()));
      if (!folder.fileSystem().exists(staged)
          || folder.fileSystem().getFileStatus(staged).getLen() != file.getValue()) {
        throw lostStaging();
      }
    }
    SortedSet<String> removed =
        destination.ifExists() == IfExists.REPLACE
            ? replaceable(files.keySet().stream().map(Folder::parentOf).collect(toSet()))
            : new TreeSet<>();
    new Swap(folder, run, new Change(destination.owner(), destination.ifExists(), files, removed))
        .perform();
    try {
      tidy(run, removed);
    } catch (IOException e) {
      // The rows are published, so the run must not count as failed and be repeated.
      LoggerFactory.getLogger(Tally.NOTICES)
          .warn("sink '{}' left hidden files behind: {}", destination.sink(), e.getMessage());
    }
  }

  DataException lostStaging() {
    return destination.refusal(
        "the files that this run wrote are not all there, so none were published. Either a later"
            + " run has replaced the output, or not every machine of the cluster sees this folder");
  }

  private void requireEmpty(RunId run) throws IOException {
    List<String> found =
        folder.visibleFiles("").keySet().stream()
            .filter(file -> !file.contains(run.filePrefix()))
            .toList();
    if (!found.isEmpty()) {
      throw destination.refusal(
          "it already holds %s. Remove what is there, or set the sink's if-exists to append or, in batch mode, replace"
              .formatted(some(found)));
    }
  }

  /**
   * A file outside the partitions is in none that a run writes, so its rows would stay for ever.
   */
  private void requirePartitionsOnly(String parent, List<String> columns) throws IOException {
    for (FileStatus entry : folder.list(parent)) {
      String name = entry.getPath().getName();
      if (Folder.isHidden(name)) {
        continue;
      }
      if (entry.isDir() && name.startsWith(Partitioning.folderPrefix(columns.get(0)))) {
        if (columns.size() > 1) {
          requirePartitionsOnly(parent + name + "/", columns.subList(1, columns.size()));
        }
      } else if (!entry.isDir() || !folder.visibleFiles(parent + name + "/").isEmpty()) {
        throw destination.refusal(
            "%s is not a partition by %s, and if-exists: replace would leave it beside the new rows. Move or remove it"
                .formatted(parent + name, String.join(", ", destination.partitionBy())));
      }
    }
  }

  /** The files in these folders, if this sink wrote every one of them just as it is now. */
  private SortedSet<String> replaceable(Set<String> partitions) throws IOException {
    SortedMap<String, Long> present = new TreeMap<>();
    for (String partition : partitions) {
      present.putAll(folder.visibleFiles(partition));
    }
    SortedMap<String, String> foreign = new TreeMap<>();
    present.keySet().forEach(file -> foreign.put(file, "is not on record as this sink's"));
    for (Change record : new Ledger(folder).records().values()) {
      for (Map.Entry<String, Long> file : record.added().entrySet()) {
        if (!record.owner().equals(destination.owner())) {
          foreign.replace(file.getKey(), "was written by " + record.owner());
        } else if (!file.getValue().equals(present.get(file.getKey()))) {
          foreign.replace(file.getKey(), "has been edited");
        } else {
          foreign.remove(file.getKey());
        }
      }
    }
    if (!foreign.isEmpty()) {
      String first = foreign.firstKey();
      throw destination.refusal(
          "%s %s, and if-exists: replace deletes only what the sink itself wrote. Move or remove %s"
              .formatted(
                  first, foreign.get(first), foreign.size() == 1 ? "it" : some(foreign.keySet())));
    }
    return new TreeSet<>(present.keySet());
  }

  private void tidy(RunId run, Set<String> removed) throws IOException {
    Ledger ledger = new Ledger(folder);
    // Once the whole output is replaced, no earlier run has anything left to add.
    RunId oldestAlive =
        destination.ifExists() == IfExists.REPLACE && destination.partitionBy().isEmpty()
            ? run
            : RunId.startingAt(Instant.now().minus(LONGEST_RUN));
    for (RunId other : ledger.staged()) {
      if (other.equals(run) || other.startedBefore(oldestAlive)) {
        ledger.discard(other);
      }
    }
    if (!removed.isEmpty()) {
      for (Map.Entry<RunId, Change> record : ledger.records().entrySet()) {
        Set<String> files = record.getValue().added().keySet();
        if (files.stream().anyMatch(removed::contains) && !anyExists(files)) {
          folder.delete(Ledger.record(record.getKey()));
        }
      }
    }
  }

  private boolean anyExists(Set<String> files) throws IOException {
    for (String file : files) {
      if (folder.exists(file)) {
        return true;
      }
    }
    return false;
  }

  private static String some(Collection<String> files) {
    int more = files.size() - 1;
    return files.iterator().next() + (more == 0 ? "" : " and " + more + " more");
  }
}

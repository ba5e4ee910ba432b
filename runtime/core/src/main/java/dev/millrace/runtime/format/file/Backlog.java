package dev.millrace.runtime.format.file;

import java.util.List;
import java.util.Set;

/**
 * The enumerator's state.
 *
 * @param splits what no reader has been given yet, in order
 * @param seen the files of a monitored folder that have been found
 * @param listed whether the path has been listed at least once
 */
record Backlog(List<FileSplit> splits, Set<String> seen, boolean listed) {
  static final Backlog NEW = new Backlog(List.of(), Set.of(), false);
}

package dev.millrace.runtime.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.IfExists;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * Moves a run's files in and the files that they replace out. Each step is a rename that can be
 * repeated and reversed, so the swap can be finished or undone from wherever it stopped.
 */
record Swap(Folder folder, RunId run, Change change) {
  private record Move(String from, String to) {}

  /** Makes the change or, on an error, leaves the folder as it was. */
  void perform() throws IOException {
    String draft = Ledger.staging(run) + "journal";
    change.write(folder, draft);
    folder.move(folder.path(draft), folder.path(Ledger.journal(run)));
    try {
      finish();
    } catch (IOException e) {
      try {
        undo();
      } catch (IOException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
  }

  /**
   * Mends the folder after runs that were killed while they published. A replacement is finished.
   * Anything else is undone: its run never reported success, so it will be repeated.
   */
  static void recover(Folder folder) throws IOException {
    if (folder.root().getParent() != null
        && folder.fileSystem().exists(hiddenName(folder.root()))) {
      folder.move(hiddenName(folder.root()), folder.root());
    }
    Ledger ledger = new Ledger(folder);
    for (RunId run : ledger.interrupted()) {
      Swap swap = new Swap(folder, run, Change.read(folder, Ledger.journal(run)));
      if (swap.change.ifExists() == IfExists.REPLACE) {
        swap.finish();
      } else {
        swap.undo();
      }
      ledger.discard(run);
    }
  }

  private void finish() throws IOException {
    for (Map.Entry<String, List<Move>> part : movesByPartition().entrySet()) {
      apply(part.getKey(), part.getValue());
    }
    pruneAround(change.removed());
    folder.move(folder.path(Ledger.journal(run)), folder.path(Ledger.record(run)));
  }

  private void undo() throws IOException {
    for (Map.Entry<String, List<Move>> part : movesByPartition().entrySet()) {
      List<Move> back = new ArrayList<>();
      part.getValue().forEach(move -> back.add(new Move(move.to(), move.from())));
      Collections.reverse(back);
      apply(part.getKey(), back);
    }
    pruneAround(change.added().keySet());
    folder.delete(Ledger.journal(run));
  }

  /** Old files leave before new ones come, so no reader finds a row twice. */
  private Map<String, List<Move>> movesByPartition() {
    Map<String, List<Move>> moves = new TreeMap<>();
    change.added().keySet().forEach(file -> moves.put(Folder.parentOf(file), new ArrayList<>()));
    for (String file : change.removed()) {
      String partition = Folder.parentOf(file);
      while (!partition.isEmpty() && !moves.containsKey(partition)) {
        partition = Folder.parentOf(partition);
      }
      moves
          .computeIfAbsent(partition, unused -> new ArrayList<>())
          .add(new Move(file, Ledger.parked(run, file)));
    }
    for (String file : change.added().keySet()) {
      requireNonNull(moves.get(Folder.parentOf(file)))
          .add(new Move(Ledger.parked(run, file), file));
    }
    return moves;
  }

  private void apply(String partition, List<Move> moves) throws IOException {
    Path shown = folder.path(partition);
    boolean hidden = moves.size() > 1 && hide(shown);
    Function<String, Path> place =
        name ->
            hidden && name.startsWith(partition)
                ? new Path(hiddenName(shown), name.substring(partition.length()))
                : folder.path(name);
    for (Move move : moves) {
      Path to = place.apply(move.to());
      if (!folder.fileSystem().exists(to)) {
        folder.move(place.apply(move.from()), to);
      }
    }
    if (hidden) {
      folder.move(hiddenName(shown), shown);
    }
  }

  /**
   * Takes a folder out of sight while its files change, so that a reader finds all the old files,
   * all the new ones, or no folder. Only a local disk is sure to rename a folder in one step.
   */
  private boolean hide(Path shown) throws IOException {
    FileSystem fileSystem = folder.fileSystem();
    if (change.ifExists() == IfExists.APPEND
        || fileSystem.isDistributedFS()
        || shown.getParent() == null) {
      return false;
    }
    Path hidden = hiddenName(shown);
    if (fileSystem.exists(hidden)) {
      return true;
    }
    try {
      return fileSystem.exists(shown)
          ? fileSystem.rename(shown, hidden)
          : fileSystem.mkdirs(hidden);
    } catch (FileSystemException e) {
      // A mount point cannot be renamed. Its files change in plain sight.
      return false;
    }
  }

  private static Path hiddenName(Path shown) {
    return new Path(shown.getParent(), "./." + shown.getName() + ".millrace-swap");
  }

  private void pruneAround(Set<String> files) throws IOException {
    for (String parent : files.stream().map(Folder::parentOf).distinct().toList()) {
      folder.prune(parent);
    }
  }
}

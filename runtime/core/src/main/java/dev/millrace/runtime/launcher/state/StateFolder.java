package dev.millrace.runtime.launcher.state;

import dev.millrace.runtime.UsageException;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder that one run at a time holds. Its record names the snapshots of the last run, and
 * those that the last run resumed from, which count until it has one of its own.
 */
public final class StateFolder implements AutoCloseable {
  private static final String LAST_RUN = "last-run";
  private static final String RUN_BEFORE = "run-before";

  private final Path folder;
  private final Path record;
  private final FileChannel lock;

  private StateFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.record = folder.resolve("job.properties");
    this.lock = lock;
  }

  /** Where checkpoints go unless a setting names a directory. */
  public static String checkpointsIn(Path folder) {
    return "file:" + folder.toAbsolutePath().normalize().resolve("checkpoints");
  }

  /** Takes the folder until it is closed, or the process ends in any way. */
  public static StateFolder lock(Path folder) throws IOException {
    FileChannel channel;
    try {
      Files.createDirectories(folder);
      channel =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new UsageException(
          "cannot write to the state folder %s (%s); --state-dir names another"
              .formatted(folder, e));
    }
    if (!tryLock(channel)) {
      channel.close();
      throw new UsageException(
          "another run is using the state folder %s; stop it, or give this one its own with --state-dir"
              .formatted(folder));
    }
    return new StateFolder(folder, channel);
  }

  /** The checkpoint or savepoint to resume from, if there is one. */
  public Optional<String> resumePoint() throws IOException {
    Optional<Snapshots> run = resumableRun(read());
    return run.isEmpty() ? Optional.empty() : run.get().newest();
  }

  /** Records a run before it starts, and deletes the snapshots that nothing needs any more. */
  public void begin(Snapshots run, boolean resumes) throws IOException {
    Properties saved = read();
    Optional<Snapshots> kept = resumes ? resumableRun(saved) : Optional.empty();
    Properties next = new Properties();
    next.setProperty(LAST_RUN, store(run));
    kept.ifPresent(before -> next.setProperty(RUN_BEFORE, store(before)));

    write(next);
    for (Snapshots old : runsIn(saved)) {
      if (!kept.equals(Optional.of(old))) {
        old.delete();
      }
    }
  }

  /** Leaves nothing to resume. */
  public void clear() throws IOException {
    List<Snapshots> runs = runsIn(read());
    Files.deleteIfExists(record);
    for (Snapshots run : runs) {
      run.delete();
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private Optional<Snapshots> resumableRun(Properties saved) throws IOException {
    for (Snapshots run : runsIn(saved)) {
      if (run.newest().isPresent()) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }

  /** The newest first. */
  private List<Snapshots> runsIn(Properties saved) {
    return Stream.of(LAST_RUN, RUN_BEFORE)
        .map(saved::getProperty)
        .filter(Objects::nonNull)
        .map(this::load)
        .toList();
  }

  /** Snapshots inside the folder are stored by name, so that a copy never touches the original. */
  private String store(Snapshots run) {
    return run.directory().replaceFirst("^" + Pattern.quote(checkpointsIn(folder) + "/"), "");
  }

  private Snapshots load(String stored) {
    // Snapshots get deleted, so a damaged record must not be able to name any other directory.
    if (!stored.matches("(.+/)?[0-9a-f]{32}")) {
      throw new UsageException(record + " is damaged; delete " + folder + " to start over");
    }
    return new Snapshots(stored.contains("/") ? stored : checkpointsIn(folder) + "/" + stored);
  }

  private Properties read() throws IOException {
    Properties saved = new Properties();
    if (Files.exists(record)) {
      saved.load(new StringReader(Files.readString(record)));
    }
    return saved;
  }

  private void write(Properties next) throws IOException {
    StringWriter text = new StringWriter();
    next.store(text, "What the next 'job run' resumes from");
    Path draft = folder.resolve("job.properties.new");
    Files.writeString(
        draft,
        text.toString(),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
    Files.move(draft, record, StandardCopyOption.ATOMIC_MOVE);
  }
}

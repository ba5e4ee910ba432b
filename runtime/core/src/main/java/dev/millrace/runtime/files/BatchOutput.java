package dev.millrace.runtime.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.runtime.IfExists;
import java.io.IOException;
import java.time.Instant;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.SupportsConcurrentExecutionAttempts;
import org.apache.flink.api.common.io.FinalizeOnMaster;
import org.apache.flink.api.common.io.InitializeOnMaster;
import org.apache.flink.api.common.io.RichOutputFormat;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobStatusHook;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A file sink in batch mode. Tasks stage their files, and the job manager publishes them once the
 * whole job has succeeded.
 */
final class BatchOutput extends RichOutputFormat<RowData>
    implements InitializeOnMaster,
        FinalizeOnMaster,
        SupportsConcurrentExecutionAttempts,
        JobStatusHook {
  private static final long serialVersionUID = 1L;

  /** For rows that keep an order of their own, and so do not come partition by partition. */
  private static final int MAX_OPEN_FILES = 100;

  private final Destination destination;
  private final PartFormat format;
  private final boolean grouped;
  private final @Nullable String successFile;
  private final RunId run = RunId.startingAt(Instant.now());

  private transient @Nullable PartFiles parts;
  private transient @Nullable String taskList;

  /**
   * @param grouped whether rows come sorted by partition
   * @param successFile the name of an empty file to put in each folder that was written
   */
  BatchOutput(
      Destination destination, PartFormat format, boolean grouped, @Nullable String successFile) {
    this.destination = destination;
    this.format = format;
    this.grouped = grouped;
    this.successFile = successFile;
  }

  @Override
  public void configure(Configuration unused) {}

  /** Repeats the launcher's check, on a machine that is sure to see the file system. */
  @Override
  public void initializeGlobal(int parallelism) {
    try {
      Output.of(destination).prepare(run);
    } catch (IOException e) {
      throw destination.failure(e);
    }
  }

  @Override
  public void open(InitializationContext task) throws IOException {
    taskList = Ledger.taskList(run, task.getTaskNumber(), task.getAttemptNumber());
    parts =
        new PartFiles(
            Folder.at(destination.path()),
            run,
            task.getTaskNumber() + "-" + task.getAttemptNumber(),
            format,
            getRuntimeContext().getMetricGroup(),
            grouped ? 1 : MAX_OPEN_FILES);
  }

  @Override
  public void writeRecord(RowData row) throws IOException {
    requireNonNull(parts).write(row);
  }

  @Override
  public void close() throws IOException {
    if (parts != null) {
      Change.adding(destination, parts.finish())
          .write(Folder.at(destination.path()), requireNonNull(taskList));
    }
  }

  @Override
  public void finalizeGlobal(FinalizationContext tasks) {
    try {
      Output output = Output.of(destination);
      SortedMap<String, Long> files = stagedFiles(output, tasks);
      output.publish(run, files);
      if (successFile != null) {
        for (String partition : files.keySet().stream().map(Folder::parentOf).collect(toSet())) {
          output.folder().create(partition + successFile).close();
        }
      }
    } catch (IOException e) {
      throw destination.failure(e);
    }
  }

  private SortedMap<String, Long> stagedFiles(Output output, FinalizationContext tasks)
      throws IOException {
    SortedMap<String, Long> files = new TreeMap<>();
    for (int task = 0; task < tasks.getParallelism(); task++) {
      String list = Ledger.taskList(run, task, tasks.getFinishedAttempt(task));
      if (!output.folder().exists(list)) {
        throw output.lostStaging();
      }
      files.putAll(Change.read(output.folder(), list).added());
    }
    if (files.isEmpty()
        && destination.partitionBy().isEmpty()
        && destination.ifExists() != IfExists.APPEND) {
      PartFiles empty =
          new PartFiles(output.folder(), run, "empty", format, new UnregisteredMetricsGroup(), 1);
      empty.writeEmpty();
      return empty.finish();
    }
    return files;
  }

  @Override
  public void onFailed(JobID job, Throwable cause) {
    discard();
  }

  @Override
  public void onCanceled(JobID job) {
    discard();
  }

  @Override
  public void onCreated(JobID job) {}

  @Override
  public void onFinished(JobID job) {}

  private void discard() {
    try {
      new Ledger(Folder.at(destination.path())).discard(run);
    } catch (IOException e) {
      // An exception here would hide why the job failed. A later run removes the files.
      LoggerFactory.getLogger(BatchOutput.class).warn("Cannot remove staged files", e);
    }
  }
}

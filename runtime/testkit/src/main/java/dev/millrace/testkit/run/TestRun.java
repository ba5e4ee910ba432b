package dev.millrace.testkit.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.format.BadRowColumns;
import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.wiring.Wiring.Trait;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.DataFile;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Step;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import dev.millrace.testkit.table.Contents;
import dev.millrace.testkit.table.Event;
import dev.millrace.testkit.table.Exchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.StringData;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** Takes the job of one test through its steps, and tells what it has emitted. */
public final class TestRun implements AutoCloseable {
  /** What a given row has in place of a file or a topic. */
  private static final StringData PLACE = StringData.fromString("given");

  private final Subject subject;
  private final TestJob job;
  private final Exchange exchange = new Exchange();
  private final Map<String, Long> counts = new HashMap<>();
  private @Nullable Submission running;
  private @Nullable Path savepoints;

  /**
   * Plans the job, or finds it planned.
   *
   * @throws Mistake if the script does not fit the pipeline
   */
  public TestRun(Pipeline pipeline, Subject subject, Script script) {
    var starting = SharedCluster.get();
    this.subject = subject;
    try {
      this.job = TestJob.of(pipeline, subject, Setup.of(pipeline, subject, script));
    } catch (TableException | ValidationException e) {
      throw new Mistake(
          "Flink cannot plan the job with what this test gives and expects: "
              + new Failure(e).describe(UnaryOperator.identity()),
          "");
    }
    starting.join();
  }

  public void give(Step.Rows step) {
    Columns columns = subject.inputColumns(step.relation(), job.zone());
    boolean upserts = subject.part(step.relation()).is(Trait.UPSERTS);
    List<Event> events = new ArrayList<>();
    String file = step.file();
    for (TextRow row : file == null ? step.rows() : DataFile.read(Path.of(file), file, columns)) {
      long number = counts.merge(step.relation(), 1L, Long::sum);
      Map<String, @Nullable Object> values = new HashMap<>();
      values.putAll(Map.of(BadRowColumns.FILE, PLACE, BadRowColumns.LINE, number));
      values.putAll(Map.of("$topic", PLACE, "$partition", 0, "$offset", number - 1));
      row.cells().forEach((name, text) -> values.put(name, columns.parse(name, text)));
      RowKind kind = upserts && row.kind() == RowKind.INSERT ? RowKind.UPDATE_AFTER : row.kind();
      events.add(new Event.Arrival(kind, values, row.record()));
    }
    send(step.relation(), events);
  }

  public void advance(Step.Watermark step) {
    send(step.relation(), List.of(new Event.Progress(subject.watermark(step, job.zone()))));
  }

  /** A batch job has no order of events, so it starts once all its rows are there. */
  private void send(String relation, List<Event> events) {
    Submission started = subject.wiring().streaming() ? started() : null;
    exchange.feed(relation).add(events);
    if (started != null && exchange.feed(relation).isRead()) {
      started.settle();
    }
  }

  public void restart() {
    try {
      savepoints = savepoints != null ? savepoints : Files.createTempDirectory("millrace-test-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Submission stopping = started();
    stopping
        .stop(savepoints)
        .ifPresent(
            savepoint -> {
              stopping.close();
              running =
                  new Submission(job, exchange, SavepointRestoreSettings.forPath(savepoint, false));
              running.awaitStart();
              // The sources emit their watermarks again.
              running.settle();
            });
  }

  /** Ends every source, and waits for the job to end. */
  public void finish() {
    if (subject.wiring().streaming()) {
      started();
    } else {
      running = new Submission(job, exchange, SavepointRestoreSettings.none());
    }
    exchange.end();
    requireNonNull(running).awaitEnd();
  }

  private Submission started() {
    if (running == null) {
      running = new Submission(job, exchange, SavepointRestoreSettings.none());
      running.awaitStart();
    }
    return running;
  }

  public Columns columns(Target target) {
    return subject.columns(target, job.zone());
  }

  /** What has reached the target so far. A sink with a key takes an update without the old row. */
  public List<TextRow> changes(Target target) {
    List<TextRow> all = received(target);
    List<String> key = job.declaredKey(target);
    Columns columns = columns(target);
    return IntStream.range(0, all.size())
        .filter(
            index ->
                key.isEmpty()
                    || all.get(index).kind() != RowKind.UPDATE_BEFORE
                    || index + 1 == all.size()
                    || all.get(index + 1).kind() != RowKind.UPDATE_AFTER
                    || !columns
                        .identity(all.get(index).inserted(), key)
                        .equals(columns.identity(all.get(index + 1).inserted(), key)))
        .mapToObj(all::get)
        .toList();
  }

  /** The table that the changes so far add up to. */
  public List<TextRow> rows(Target target) {
    Columns columns = columns(target);
    List<String> key = job.declaredKey(target);
    List<String> telling = key.isEmpty() ? columns.names() : key;
    Contents<TextRow> table = new Contents<>(row -> columns.identity(row, telling), !key.isEmpty());
    received(target).forEach(change -> table.apply(change.kind(), change.inserted()));
    return table.rows();
  }

  /** The columns for whose values changes keep their order. With none, all changes do. */
  public List<String> key(Target target) {
    return subject.wiring().streaming() ? job.key(target) : List.of();
  }

  public boolean isSorted(Target target) {
    return subject
        .part(target.sink() ? subject.sink(target.name()).from() : target.name())
        .is(Trait.SORTED);
  }

  private List<TextRow> received(Target target) {
    if (subject.wiring().streaming()) {
      started();
    }
    return exchange.received(Rigging.tableName(target)).stream()
        .map(columns(target)::print)
        .toList();
  }

  @Override
  public void close() {
    if (running != null) {
      running.close();
    }
    if (savepoints != null) {
      FileUtils.deleteDirectoryQuietly(savepoints.toFile());
    }
  }
}

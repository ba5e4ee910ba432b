package dev.millrace.runtime.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.SharedFlink;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.apache.flink.util.ExceptionUtils;

/** A job that collects a table's rows on the shared cluster. */
public record Reading(JobID job, Queue<Row> received) {
  private static final Map<UUID, Queue<Row>> RECEIVED = new ConcurrentHashMap<>();

  /** Opens a job, with Flink's settings as {@code key=value}. */
  public static Job batch(String... settings) {
    return open(PipelineInfo.batch("reading"), settings);
  }

  /** As checkpoints are on, a failure that Flink may retry would keep the job from ever ending. */
  public static Job streaming(String... settings) {
    return open(PipelineInfo.streaming("reading"), settings);
  }

  private static Job open(PipelineInfo info, String... settings) {
    return Job.open(
        new Empty(info),
        Arguments.of(info, Arguments.NO_ENVIRONMENT, Map.of(), Map.of()),
        Configuration.fromMap(Map.of("parallelism.default", "1")),
        Configuration.fromMap(pairs(settings)));
  }

  public static Map<String, String> pairs(String... pairs) {
    Map<String, String> map = new LinkedHashMap<>();
    for (String pair : pairs) {
      map.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    return map;
  }

  public static Endpoint files(Path path, String format, String... options) {
    return new Endpoint("filesystem", format, pairs(options)).option("path", path.toString());
  }

  /** The type of a row with columns such as {@code id INT, name STRING}. */
  public static DataType row(String columns) {
    return TypeConversions.fromLogicalToDataType(
        LogicalTypeParser.parse("ROW<" + columns + ">", Reading.class.getClassLoader()));
  }

  public static Schema schema(String columns) {
    return Schema.newBuilder().fromRowDataType(row(columns)).build();
  }

  public static Reading start(Table table) throws Exception {
    UUID id = UUID.randomUUID();
    Queue<Row> received = new ConcurrentLinkedQueue<>();
    RECEIVED.put(id, received);
    DataStream<Row> rows =
        ((StreamTableEnvironment) ((TableImpl) table).getTableEnvironment()).toDataStream(table);
    rows.sinkTo(new Collect(id));
    return new Reading(
        SharedFlink.submit(rows.getExecutionEnvironment().getStreamGraph()), received);
  }

  /** Waits for the end, and gives each row as {@code [1, null]}. */
  public List<String> rows() throws Exception {
    SharedFlink.await(job);
    return received.stream().map(row -> row.toString().substring("+I".length())).toList();
  }

  public static List<String> rows(Table table) throws Exception {
    return start(table).rows();
  }

  /** The message of the failure that stops the job for good. */
  public static String failure(Table table) {
    Throwable thrown = catchThrowable(() -> rows(table));
    assertThat(thrown).as("the job's failure").isNotNull();
    return ExceptionUtils.findSerializedThrowable(
            thrown, DataException.class, Reading.class.getClassLoader())
        .orElseThrow(() -> new AssertionError(thrown))
        .getMessage();
  }

  private record Empty(PipelineInfo info) implements Pipeline {
    @Override
    public Settings settings(Arguments arguments) {
      return Settings.defaults();
    }

    @Override
    public StatementSet define(Job job) {
      return job.tables().createStatementSet();
    }
  }

  private record Collect(UUID id) implements Sink<Row> {
    @Override
    public SinkWriter<Row> createWriter(WriterInitContext context) {
      return new SinkWriter<>() {
        @Override
        public void write(Row row, SinkWriter.Context element) {
          RECEIVED.get(id).add(Row.copy(row));
        }

        @Override
        public void flush(boolean last) {}

        @Override
        public void close() {}
      };
    }
  }
}

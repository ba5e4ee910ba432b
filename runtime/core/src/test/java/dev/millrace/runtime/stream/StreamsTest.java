package dev.millrace.runtime.stream;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.Column;
import dev.millrace.runtime.ColumnName;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.RelationType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.Tumble;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class StreamsTest {
  @RegisterExtension
  static final MiniClusterExtension FLINK =
      new MiniClusterExtension(
          new MiniClusterResourceConfiguration.Builder().setNumberSlotsPerTaskManager(2).build());

  private final StreamExecutionEnvironment streams = withoutKryo();
  private final StreamTableEnvironment tables = StreamTableEnvironment.create(streams);

  /** As the compiler writes it. */
  public record Sales(String user, BigDecimal unitPrice) {
    static final Column<String> USER = Column.of("user", DataTypes.STRING().notNull());
    static final Column<BigDecimal> UNIT_PRICE = Column.of("unit price", DataTypes.DECIMAL(5, 2));
    static final RelationType<Sales> TYPE = RelationType.of("sales", Sales.class, USER, UNIT_PRICE);

    static Sales of(String user, String price) {
      return new Sales(user, new BigDecimal(price));
    }
  }

  /** The columns {@code a_b} and {@code aB} must give up their names in Java. */
  public record Nested(
      Integer aB,
      Integer aB2,
      List<Line> lines,
      Map<String, Integer> tags,
      Duration pause,
      Row wide) {
    public record Line(LocalDate day, List<Long> counts) {}

    static final RelationType<Nested> TYPE =
        RelationType.of(
            "nested",
            Nested.class,
            column("a_b", "INT"),
            column("aB", "INT"),
            column("lines", "ARRAY<ROW<`the day` DATE, counts ARRAY<BIGINT>>>"),
            column("tags", "MULTISET<STRING>"),
            column("pause", "INTERVAL SECOND(3)"),
            column("wide", "ROW<x INT>"));
  }

  /** As the compiler writes a relation that is too wide for a record. */
  public static final class Clicks {
    static final Column<Instant> AT = Column.of("at", DataTypes.TIMESTAMP_LTZ(3));
    static final RelationType<Clicks> TYPE =
        RelationType.of("clicks", Clicks.class, AT, column("the page", "STRING"));

    @ColumnName("the page")
    public String page;

    @ColumnName("at")
    public Instant at;
  }

  public record Receipt(long ignored, BigDecimal unitPrice, String user) {}

  public record Visit(String thePage, long millis) {}

  public record Rounded(String user, double unitPrice) {}

  public record Doubtful(int aB) {}

  @Test
  void fieldsMapByNameFromARecordOrARow() throws Exception {
    DataStream<Receipt> records = streams.fromData(new Receipt(7, new BigDecimal("4.5"), "李四"));
    DataStream<Row> rows =
        streams.fromData(
            Types.ROW_NAMED(new String[] {"UNIT_PRICE", "user"}, Types.BIG_DEC, Types.STRING),
            Row.of(BigDecimal.ONE, "ann"));

    DataStream<Sales> both =
        Streams.rows(Streams.feed(Sales.TYPE, tables, records))
            .union(Streams.rows(Streams.feed(Sales.TYPE, tables, rows)));

    assertThat(both.executeAndCollect(9))
        .containsExactlyInAnyOrder(Sales.of("李四", "4.50"), Sales.of("ann", "1.00"));
  }

  @Test
  void nestedValuesComeBackEqualWithoutKryo() throws Exception {
    Random random = new Random(5);
    List<Nested> given = Stream.generate(() -> randomNested(random)).limit(100).toList();

    Relation<Nested> fed =
        Streams.feed(
            Nested.TYPE,
            tables,
            streams.fromData(given, Streams.typeOf(Nested.TYPE)).setParallelism(1));
    Relation<Nested> positive = Relation.of(Nested.TYPE, fed.table().where($("a_b").isGreater(0)));

    assertThat(Streams.rows(positive).executeAndCollect(999)).isEqualTo(given);
  }

  @Test
  void changesGoInAndComeOutInOrder() throws Exception {
    DataStream<Change<Sales>> changes =
        streams
            .fromData(
                List.of(
                    new Change<>(RowKind.INSERT, Sales.of("ann", "1")),
                    new Change<>(RowKind.INSERT, Sales.of("ann", "2")),
                    new Change<>(RowKind.DELETE, Sales.of("ann", "2"))),
                Change.typeOf(Streams.typeOf(Sales.TYPE)))
            .setParallelism(1);
    Relation<Sales> dearest =
        Relation.of(
            Sales.TYPE,
            Streams.feedChanges(Sales.TYPE, tables, changes)
                .table()
                .groupBy(Sales.USER)
                .select(Sales.USER, Sales.UNIT_PRICE.max().as("unit price")));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Streams.rows(dearest))
        .withMessage("the rows of sales can change; read it with Streams.changes");
    assertThat(
            Streams.changes(dearest).map(Change::toString).setParallelism(2).executeAndCollect(9))
        .extracting(change -> change.replace(" Sales[user=ann, unitPrice=", "["))
        .containsExactly("+I[1.00]", "-U[1.00]", "+U[2.00]", "-U[2.00]", "+U[1.00]");
  }

  @Test
  void timestampsAndWatermarksReachAWindow() throws Exception {
    DataStream<Visit> visits =
        streams
            .fromData(new Visit("a", 1_000), new Visit("b", 61_000), new Visit("late", 2_000))
            .setParallelism(1)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Visit>forGenerator(context -> new AfterEachVisit())
                    .withTimestampAssigner((visit, earlier) -> visit.millis()));
    Table lastPages =
        Streams.feed(Clicks.TYPE, tables, visits, Clicks.AT)
            .table()
            .window(Tumble.over(lit(1).minutes()).on(Clicks.AT).as("w"))
            .groupBy($("w"))
            .select($("w").rowtime().as("at"), $("the page").max().as("the page"));

    assertThat(Streams.rows(Relation.of(Clicks.TYPE, lastPages)).executeAndCollect(9))
        .extracting(clicks -> clicks.page + " " + clicks.at.toEpochMilli())
        .containsExactly("a 59999", "b 119999");
  }

  @Test
  void aClassThatDoesNotFitIsRefusedBeforeTheJobRuns() {
    RelationType<Nested> twins =
        RelationType.of("twins", Nested.class, column("a_b", "INT"), column("aB", "INT"));

    assertThatThrownBy(() -> Streams.feed(Sales.TYPE, tables, streams.fromData(new Visit("", 0))))
        .hasMessage(
            "cannot feed sales from Visit: it has no field for 'user' among [thePage, millis]");
    assertThatThrownBy(() -> Streams.feed(Sales.TYPE, tables, streams.fromData(new Rounded("", 0))))
        .hasMessage("cannot feed sales.unit price from Double: DECIMAL(5, 2) takes BigDecimal");
    assertThatThrownBy(() -> Streams.feed(twins, tables, streams.fromData(new Doubtful(0))))
        .hasMessage("cannot feed twins from Doubtful: its field 'aB' could be 'a_b' or 'aB'");
    assertThatThrownBy(
            () -> Streams.feed(Sales.TYPE, tables, streams.fromData(Sales.of("", "1")), Sales.USER))
        .hasMessageContaining("'user' is no TIMESTAMP(3)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ann | 1000  | sales.unit price: 1000 does not fit DECIMAL(5, 2)
          ann | 1.005 | sales.unit price: 1.005 does not fit DECIMAL(5, 2)
              | 1     | sales.user is NOT NULL, but was fed null
          """)
  void aValueThatDoesNotFitStopsTheJob(String user, String price, String message) {
    Relation<Sales> sales =
        Streams.feed(Sales.TYPE, tables, streams.fromData(Sales.of(user, price)));

    assertThatThrownBy(() -> Streams.rows(sales).executeAndCollect(9)).hasRootCauseMessage(message);
  }

  @Test
  void eventTimeNeedsTimestamps() {
    Relation<Clicks> clicks =
        Streams.feed(Clicks.TYPE, tables, streams.fromData(new Visit("a", 1)), Clicks.AT);

    assertThatThrownBy(() -> Streams.rows(clicks).executeAndCollect(9))
        .rootCause()
        .hasMessageContaining("assignTimestampsAndWatermarks");
  }

  private static final class AfterEachVisit implements WatermarkGenerator<Visit> {
    @Override
    public void onEvent(Visit visit, long timestamp, WatermarkOutput output) {
      output.emitWatermark(new Watermark(timestamp));
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
  }

  private static Nested randomNested(Random random) {
    Nested.Line line =
        new Nested.Line(
            orNull(random, LocalDate.ofEpochDay(random.nextInt(20_000))),
            orNull(random, Arrays.asList(orNull(random, random.nextLong()), 1L)));
    return new Nested(
        1 + random.nextInt(9),
        orNull(random, -1),
        orNull(random, Arrays.asList(line, orNull(random, line))),
        orNull(random, Map.of("tag", 1 + random.nextInt(9))),
        orNull(random, Duration.ofMillis(random.nextInt(9_000))),
        orNull(random, Row.of(random.nextInt())));
  }

  private static <T> T orNull(Random random, T value) {
    return random.nextInt(4) == 0 ? null : value;
  }

  private static Column<Object> column(String name, String type) {
    return Column.of(
        name, DataTypes.of(LogicalTypeParser.parse(type, StreamsTest.class.getClassLoader())));
  }

  private static StreamExecutionEnvironment withoutKryo() {
    Configuration settings = new Configuration();
    settings.set(PipelineOptions.GENERIC_TYPES, false);
    return StreamExecutionEnvironment.getExecutionEnvironment(settings).setParallelism(2);
  }
}

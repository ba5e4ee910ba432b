package dev.millrace.runtime;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.format.BadRowColumns;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.expressions.ApiExpressionUtils;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.LookupCallExpression;
import org.apache.flink.table.expressions.UnresolvedCallExpression;
import org.apache.flink.table.expressions.UnresolvedReferenceExpression;
import org.apache.flink.table.expressions.utils.ApiExpressionDefaultVisitor;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Makes the relation of a {@link Source}: declares its table, and screens out its bad rows. */
final class SourceReading<T> {
  /** The event time as Flink sees it: never {@code NULL}, and never moved on by a bad row. */
  private static final String TIME = "$time";

  private static final LocalDateTime LONG_AGO = LocalDateTime.of(1, 1, 2, 0, 0);

  private static final List<Column<?>> KAFKA_PLACE =
      List.of(
          Column.of("topic", DataTypes.STRING()),
          Column.of("partition", DataTypes.INT()),
          Column.of("offset", DataTypes.BIGINT()));

  private final Job job;
  private final RelationType<T> type;
  private final Source source;
  private final boolean hasPlaces;
  private final boolean hasWatermark;

  SourceReading(Job job, RelationType<T> type, Source source) {
    this.job = job;
    this.type = type;
    this.source = source;
    boolean isScreened = source.rejects || source.watermark != null || !source.checks.isEmpty();
    this.hasPlaces = isScreened && BadRowColumns.supportedBy(source.endpoint);
    this.hasWatermark = source.watermark != null && job.pipeline().isStreaming();
  }

  Relation<T> relation() {
    Endpoint endpoint = source.endpoint;
    // Flink 2.2.1's datagen refuses the option. The planner makes its watermarks, and is told too.
    if (hasWatermark && !source.idle.isZero() && !endpoint.connector().equals("datagen")) {
      endpoint =
          endpoint.option(FactoryUtil.SOURCE_IDLE_TIMEOUT.key(), source.idle.toMillis() + " ms");
    }
    Table table = job.source(type.name(), schema(), endpoint);
    Screen screen = Screen.of(type.name());
    if (source.rejects) {
      // A computed column may not be computable for a bad row, so its record has the others.
      Expression stored =
          Verdicts.json(
              type.columns().stream()
                  .map(Column::name)
                  .filter(name -> !source.computed.containsKey(name))
                  .toList());
      Expression record =
          readsProblems()
              ? Expressions.coalesce(Expressions.$(BadRowColumns.RECORD), stored)
              : stored;
      table = screen.reject(table, verdict(UnaryOperator.identity()), place(), record);
    } else if (!source.checks.isEmpty() || (source.watermark != null && !stopsInWatermark())) {
      table = table.where(Verdicts.stopping(verdict(this::message)));
    }
    Table result =
        table.select(type.columns().stream().map(this::valueOf).toArray(Expression[]::new));
    return Relation.of(type, result).screenedBy(screen);
  }

  private Schema schema() {
    Schema.Builder schema = Schema.newBuilder();
    for (Column<?> column : type.columns()) {
      String key = source.metadata.get(column.name());
      if (key != null) {
        schema.columnByMetadata(column.name(), column.type(), key);
      } else if (!source.computed.containsKey(column.name())) {
        schema.column(column.name(), column.type());
      }
    }
    if (readsProblems()) {
      schema
          .column(BadRowColumns.PROBLEM, DataTypes.STRING())
          .column(BadRowColumns.RECORD, DataTypes.STRING());
    }
    if (hasPlaces) {
      schema
          .column(BadRowColumns.FILE, DataTypes.STRING())
          .column(BadRowColumns.LINE, DataTypes.BIGINT());
    }
    if (hasOffsets()) {
      for (Column<?> part : KAFKA_PLACE) {
        if (!source.metadata.containsValue(part.name())) {
          schema.columnByMetadata("$" + part.name(), part.type(), part.name());
        }
      }
    }
    if (hasWatermark) {
      addWatermark(schema, requireNonNull(source.watermark));
    }
    return (source.primaryKey.isEmpty() ? schema : schema.primaryKey(source.primaryKey)).build();
  }

  private void addWatermark(Schema.Builder schema, Source.Watermark watermark) {
    DataType timeType = watermark.time().type();
    boolean isInstant =
        timeType.getLogicalType().is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
    Expression longAgo =
        Expressions.lit(
            isInstant ? LONG_AGO.toInstant(ZoneOffset.UTC) : LONG_AGO, timeType.notNull());
    Expression isGood = stopsInWatermark() ? Verdicts.stopping(verdict(this::message)) : isGood();
    schema.columnByExpression(
        TIME, Expressions.ifThenElse(isGood, inlined(watermark.time()), longAgo).cast(timeType));
    // A watermark says that no row at or before it will follow, hence the extra millisecond.
    Duration lag = watermark.delay().plusMillis(1);
    schema.watermark(
        TIME, Expressions.$(TIME).minus(ApiExpressionUtils.intervalOfMillis(lag.toMillis())));
  }

  /** Flink allows no filter on the versioned side of a temporal join, if that side is updating. */
  private boolean stopsInWatermark() {
    return hasWatermark
        && !source.primaryKey.isEmpty()
        && !source.rejects
        && source.checks.isEmpty();
  }

  private boolean readsProblems() {
    return hasPlaces && source.rejects;
  }

  private Expression isGood() {
    List<ApiExpression> conditions = new ArrayList<>();
    if (readsProblems()) {
      conditions.add(Expressions.$(BadRowColumns.PROBLEM).isNull());
    }
    source.checks.forEach(check -> conditions.add(Column.api(inlined(check.condition())).isTrue()));
    conditions.add(Expressions.not(hasNoTime()));
    return conditions.stream().reduce(ApiExpression::and).orElseThrow();
  }

  private Expression verdict(UnaryOperator<Expression> message) {
    ApiExpression verdict = Verdicts.none();
    if (source.watermark != null) {
      Expression reason =
          Expressions.lit("has no event time: '" + source.watermark.time() + "' is NULL");
      verdict = Verdicts.when(hasNoTime(), message.apply(reason), verdict);
    }
    verdict = Verdicts.of(source.checks, message, verdict);
    ApiExpression problem = Expressions.$(BadRowColumns.PROBLEM);
    return inlined(
        readsProblems() ? Verdicts.when(problem.isNotNull(), problem, verdict) : verdict);
  }

  private Expression hasNoTime() {
    return inlined(requireNonNull(source.watermark).time().isNull());
  }

  private Expression message(Expression reason) {
    return Expressions.concat(
        "source '" + type.name() + "': ",
        Expressions.coalesce(Expressions.concat(place(), ": "), ""),
        "a row ",
        reason);
  }

  private boolean hasOffsets() {
    return hasPlaces && source.endpoint.connector().equals("kafka");
  }

  /** Flink lets only one column read each key, so the spec's own is used where it has one. */
  private Expression metadata(String key) {
    String column =
        source.metadata.entrySet().stream()
            .filter(entry -> entry.getValue().equals(key))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("$" + key);
    return Verdicts.text(Expressions.$(column));
  }

  private Expression place() {
    if (hasOffsets()) {
      return Expressions.concat(
          metadata("topic"),
          ", partition ",
          metadata("partition"),
          ", offset ",
          metadata("offset"));
    }
    return hasPlaces
        ? Expressions.concat(
            Expressions.$(BadRowColumns.FILE),
            ", line ",
            Verdicts.text(Expressions.$(BadRowColumns.LINE)))
        : Verdicts.none();
  }

  private Expression valueOf(Column<?> column) {
    boolean isTime =
        hasWatermark && requireNonNull(source.watermark).time().name().equals(column.name());
    Expression value = isTime ? Expressions.$(TIME) : source.computed.get(column.name());
    return value == null ? column : Column.api(value).as(column.name());
  }

  /** Puts each computed column's expression in its place, as the table has no such columns. */
  private Expression inlined(Expression expression) {
    return expression.accept(
        new ApiExpressionDefaultVisitor<>() {
          @Override
          public Expression visit(UnresolvedReferenceExpression reference) {
            return ApiExpressionUtils.unwrapFromApi(
                source.computed.getOrDefault(reference.getName(), reference));
          }

          @Override
          public Expression visit(UnresolvedCallExpression call) {
            return call.replaceArgs(
                call.getChildren().stream().map(child -> inlined(child)).toList());
          }

          @Override
          public Expression visit(LookupCallExpression call) {
            return ApiExpressionUtils.lookupCall(
                call.getUnresolvedName(),
                call.getChildren().stream()
                    .map(child -> inlined(child))
                    .toArray(Expression[]::new));
          }

          @Override
          protected Expression defaultMethod(Expression other) {
            return other;
          }
        });
  }
}

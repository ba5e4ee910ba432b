package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.ChecksSpec;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.EnvironmentSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.IfExists;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads sources and sinks. */
final class TableReader {
  private final Problems problems;

  TableReader(Problems problems) {
    this.problems = problems;
  }

  SourceSpec source(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.SOURCE, problems);
    EndpointSpec endpoint = endpoint(fields);
    List<ColumnSpec> columns = fields.required("columns", this::columns);
    List<Text> key = fields.list("primary-key", Values::text);
    SourceSpec.Watermark watermark = fields.optional("watermark", this::watermark);
    ChecksSpec checks = checks(fields);
    Text renamedFrom = fields.optional("renamed-from", Values::name);
    return new SourceSpec(
        Values.name(entry.key()),
        fields.description(),
        fields.sure(endpoint),
        fields.sure(columns),
        key,
        watermark,
        checks,
        renamedFrom);
  }

  SinkSpec sink(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.SINK, problems);
    Text from = fields.required("from", Values::text);
    EndpointSpec endpoint = endpoint(fields);
    List<ColumnSpec> columns = fields.orElse("columns", this::columns, List.of());
    for (ColumnSpec column : columns) {
      if (column.expression() != null) {
        fields.fail(
            ProblemKind.CONFLICTING_KEYS
                .at(column.expression().location(), "a sink's column cannot be computed")
                .hint("compute it in the view's 'select'"));
      }
    }
    List<Text> key = fields.list("primary-key", Values::text);
    boolean trustKey = fields.orElse("trust-key", Values::flag, false);
    if (!fields.has("primary-key")) {
      fields.forbid("needs a 'primary-key' to vouch for", "trust-key");
    }
    List<Text> partitionBy = fields.list("partition-by", Values::text);
    At<IfExists> ifExists =
        fields.optional("if-exists", value -> Values.choice(value, IfExists.class));
    Text renamedFrom = fields.optional("renamed-from", Values::name);
    return new SinkSpec(
        Values.name(entry.key()),
        fields.description(),
        fields.sure(from),
        fields.sure(endpoint),
        columns,
        key,
        trustKey,
        partitionBy,
        ifExists,
        renamedFrom);
  }

  EnvironmentSpec.Change change(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.OVERRIDE, problems);
    Text connector = fields.optional("connector", Values::text);
    Yaml.Entry format = fields.optional("format", Function.identity());
    boolean removesFormat = format != null && format.isNull();
    List<Yaml.Entry> options = fields.map("options", Function.identity());
    return fields.sure(
        new EnvironmentSpec.Change(
            entry.key(),
            connector,
            removesFormat ? null : fields.optional("format", Values::text),
            removesFormat,
            problems.each(
                options.stream().filter(option -> !option.isNull()).toList(), TableReader::option),
            options.stream().filter(Yaml.Entry::isNull).map(Yaml.Entry::key).toList()));
  }

  static ChecksSpec checks(Fields fields) {
    List<Named> conditions = fields.map("checks", Values::named);
    Text onError = fields.optional("on-error", value -> Values.word(value, "fail", "reject"));
    return new ChecksSpec(
        conditions,
        onError != null && onError.value().equals("reject") ? onError.location() : null);
  }

  static Named option(Yaml.Entry entry) {
    if (entry.value() instanceof Yaml.Mapping) {
      throw Values.wrong(entry, "a single value")
          .hint("write a nested option as one key with dots, such as 'csv.header'")
          .abandon();
    }
    if (entry.value() instanceof Yaml.Sequence) {
      throw Values.wrong(entry, "a single value")
          .hint("Flink separates the items of a list with ';'")
          .abandon();
    }
    return new Named(entry.key(), Values.text(entry));
  }

  private static @Nullable EndpointSpec endpoint(Fields fields) {
    Text connector = fields.required("connector", Values::text);
    Text format = fields.optional("format", Values::text);
    List<Named> options = fields.map("options", TableReader::option);
    return connector == null ? null : new EndpointSpec(connector, format, options);
  }

  private List<ColumnSpec> columns(Yaml.Entry entry) {
    List<Yaml.Entry> entries = Values.entries(entry);
    if (entries.isEmpty()) {
      throw Values.wrong(entry, "at least one column").abandon();
    }
    return problems.each(entries, this::column);
  }

  private ColumnSpec column(Yaml.Entry entry) {
    Text name = Values.name(entry.key());
    if (!(entry.value() instanceof Yaml.Mapping)) {
      return new ColumnSpec(name, Values.text(entry), null, null, "");
    }
    Fields fields = new Fields(entry, Section.COLUMN, problems);
    Text expression = fields.optional("expression", Values::text);
    Text type =
        fields.has("expression")
            ? fields.optional("type", Values::text)
            : fields.required("type", Values::text);
    if (fields.has("expression")) {
      fields.forbid("does not go with 'expression'", "metadata");
    }
    Text metadata = fields.optional("metadata", Values::text);
    if (metadata != null && metadata.value().matches("true|false")) {
      metadata =
          metadata.value().equals("true") ? new Text(name.value(), metadata.location()) : null;
    }
    return fields.sure(new ColumnSpec(name, type, metadata, expression, fields.description()));
  }

  private SourceSpec.Watermark watermark(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.WATERMARK, problems);
    Text on = fields.required("on", Values::text);
    Duration delay = fields.orElse("delay", Values::duration, Duration.ZERO);
    Duration idle = fields.optional("idle", Values::duration);
    return new SourceSpec.Watermark(fields.sure(on), delay, idle);
  }
}

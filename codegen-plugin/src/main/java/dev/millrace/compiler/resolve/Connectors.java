package dev.millrace.compiler.resolve;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.connector.FlinkOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.SchemaResolver;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;

/** Has Flink's factories make the connectors of one pipeline, which reaches no server. */
public final class Connectors {
  private static final Code ARGUMENTS = Code.Variable.JOB.call("arguments");

  /** One source or sink, as it is in one environment. */
  record Site(
      Text table,
      String environment,
      EndpointSpec spec,
      Endpoint endpoint,
      Map<String, List<String>> madeUpParams) {}

  /** A source or sink in every environment, and the code for its {@link Endpoint}. */
  record Sites(List<Site> all, Code code) {}

  private final Parameters parameters;
  private final Problems problems;
  private final SchemaResolver schemas;

  public Connectors(Parameters parameters, SchemaResolver schemas, Problems problems) {
    this.parameters = parameters;
    this.schemas = schemas;
    this.problems = problems;
  }

  /** Puts the params into the options. Environments in which nothing differs are left out. */
  Sites sites(Text table, Map<String, EndpointSpec> byEnvironment) {
    Map<String, Code> codes = new LinkedHashMap<>();
    Map<Endpoint, Site> sites = new LinkedHashMap<>();
    problems.each(
        byEnvironment.entrySet(),
        entry -> {
          EndpointSpec spec = entry.getValue();
          Code code = Code.of(Endpoint.class, "of", fixed(spec.connector()));
          code = spec.format() == null ? code : code.call("format", fixed(spec.format()));
          List<Template> values = problems.each(spec.options(), this::template);
          Map<String, List<String>> madeUp = new LinkedHashMap<>();
          for (int index = 0; index < values.size(); index++) {
            String key = spec.options().get(index).name().value();
            code = code.call("option", key, values.get(index).code());
            madeUp.put(
                key,
                values.get(index).params().stream()
                    .map(Param::name)
                    .filter(name -> parameters.isMadeUp(name, entry.getKey()))
                    .toList());
          }
          codes.put(entry.getKey(), code);
          Endpoint endpoint = evaluate(code, entry.getKey());
          sites.putIfAbsent(endpoint, new Site(table, entry.getKey(), spec, endpoint, madeUp));
          return code;
        });
    return new Sites(List.copyOf(sites.values()), Environments.choose(ARGUMENTS, codes));
  }

  /** Gives up at the first environment with a problem, which the others would only repeat. */
  static <T> List<T> inEach(Sites sites, Function<Site, T> work) {
    return sites.all().stream().map(work).toList();
  }

  DynamicTableSource source(Site site, Endpoint endpoint, Schema schema) {
    String name = site.table().value();
    ResolvedCatalogTable table = table(schema, FlinkOptions.ofSource(name, endpoint), List.of());
    return FactoryUtil.createDynamicTableSource(
        null,
        ObjectIdentifier.of("default_catalog", "sources", name),
        table,
        Map.of(),
        new Configuration(),
        loader(),
        true);
  }

  DynamicTableSink sink(Sink sink, ReadableConfig settings) {
    ResolvedCatalogTable table =
        table(
            sink.schema(),
            FlinkOptions.ofSink(sink, Arguments.NO_ENVIRONMENT, settings),
            sink.partitionBy());
    return FactoryUtil.createDynamicTableSink(
        null,
        ObjectIdentifier.of("default_catalog", "sinks", sink.name()),
        table,
        Map.of(),
        settings,
        loader(),
        true);
  }

  /** Gives up unless the connector has each of the metadata that these columns name. */
  void checkMetadata(Site site, List<ColumnSpec> columns, Map<String, DataType> offered) {
    problems.each(
        columns.stream().map(ColumnSpec::metadata).filter(Objects::nonNull).toList(),
        key -> {
          if (!offered.containsKey(key.value())) {
            throw ProblemKind.UNKNOWN_COLUMN
                .at(
                    key.location(),
                    "the connector '"
                        + site.spec().connector()
                        + "' has no metadata '"
                        + key
                        + "'"
                        + Environments.in(site.environment()))
                .hint(Suggestions.hint(key.value(), new TreeSet<>(offered.keySet())))
                .abandon();
          }
          return key;
        });
  }

  private ResolvedCatalogTable table(
      Schema schema, Map<String, String> options, List<String> partitionBy) {
    return new ResolvedCatalogTable(
        CatalogTable.newBuilder()
            .schema(schema)
            .options(options)
            .partitionKeys(partitionBy)
            .build(),
        schema.resolve(schemas));
  }

  private Template template(Named option) {
    String key = option.name().value();
    if (key.equals("connector") || key.equals("format") || key.startsWith("millrace.")) {
      throw ProblemKind.UNKNOWN_OPTION
          .at(option.name().location(), "'" + key + "' is not an option")
          .hint(key.contains(".") ? "" : "put it beside 'options'")
          .abandon();
    }
    Template template = Template.of(option.value(), ARGUMENTS, parameters);
    boolean isKept = template.params().stream().anyMatch(Param::isSecret);
    LiteralSecrets.check(
        option,
        isKept ? "" : option.value().value(),
        "declare 'password: {secret: true}' under 'params', write ${password} in its place,\nand set MILLRACE_PASSWORD where the job starts");
    return template;
  }

  private static String fixed(Text name) {
    if (name.value().contains("${")) {
      throw ProblemKind.MISPLACED_PARAM
          .at(name.location(), "a connector or format cannot be a param, since the build checks it")
          .hint("choose it under 'environments'")
          .abandon();
    }
    return name.value();
  }

  /** The job is not open yet, so its arguments are put in by hand. */
  private Endpoint evaluate(Code code, String environment) {
    Interpreter interpreter =
        new Interpreter(new Interpreter.Constants(parameters.params(), Map.of(), null));
    interpreter.set(Code.Variable.JOB, new JobArguments(parameters.standIns(environment)));
    return interpreter.evaluate(code, Endpoint.class);
  }

  /** All that an endpoint's code asks of a {@link Job}. */
  public record JobArguments(Arguments arguments) {}

  private static ClassLoader loader() {
    return Thread.currentThread().getContextClassLoader();
  }
}

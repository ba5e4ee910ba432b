package dev.millrace.compiler.resolve;

import dev.millrace.compiler.lower.Context;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.lower.SinkLowering;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.IfExists;
import dev.millrace.runtime.Sink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.types.RowKind;

/**
 * A sink whose connector has been made in every environment.
 *
 * @param appendOnlyIn the environments in which it cannot take updates
 * @param keylessIn those in which it could, if it had a key
 */
public record CheckedSink(
    LoweredSink lowered, LoweredRelation input, List<String> appendOnlyIn, List<String> keylessIn) {
  /** What a connector does with updates. */
  private enum Updates {
    TAKEN,
    REFUSED,
    NEED_KEY
  }

  public static CheckedSink of(
      SinkSpec sink, Environments environments, Connectors connectors, Context context) {
    Problems problems = context.problems();
    Optional<SinkLowering> columns = problems.attempt(() -> new SinkLowering(sink, context));
    Optional<List<String>> declaredKey =
        columns.flatMap(lowering -> problems.attempt(lowering::declaredKey));
    Connectors.Sites sites = connectors.sites(sink.name(), environments.of(sink));
    problems.check(() -> checkFiles(sink, sites, context));
    if (declaredKey.isEmpty()) {
      // The options can be checked with any columns.
      Schema schema =
          Schema.newBuilder().column("id", DataTypes.STRING().notNull()).primaryKey("id").build();
      Connectors.inEach(
          sites,
          site ->
              OptionProblems.make(
                  site,
                  problems,
                  endpoint ->
                      madeWithOrWithout(
                          connectors, Sink.of(sink.name().value(), schema, endpoint), context)));
      throw Abandoned.quietly();
    }
    Maker maker = new Maker(sink, columns.orElseThrow(), connectors, context);
    List<String> key = declaredKey.get();
    boolean isUpsert = key.isEmpty() && sites.all().stream().anyMatch(maker::needsKey);
    List<String> chosen = isUpsert ? maker.lowering.derivedKey() : key;
    List<Updates> updates = Connectors.inEach(sites, site -> maker.check(site, chosen));
    return new CheckedSink(
        maker.lowering.lower(sites.code(), chosen),
        maker.lowering.input(),
        where(sites, updates, Updates.REFUSED),
        where(sites, updates, Updates.NEED_KEY));
  }

  private static DynamicTableSink madeWithOrWithout(
      Connectors connectors, Sink keyed, Context context) {
    try {
      return connectors.sink(keyed, context.job().tables().getConfig());
    } catch (ValidationException refusesKeys) {
      Schema plain = Schema.newBuilder().fromColumns(keyed.schema().getColumns()).build();
      return connectors.sink(
          Sink.of(keyed.name(), plain, keyed.endpoint()), context.job().tables().getConfig());
    }
  }

  private static List<String> where(Connectors.Sites sites, List<Updates> updates, Updates wanted) {
    return IntStream.range(0, updates.size())
        .filter(index -> updates.get(index) == wanted)
        .mapToObj(index -> sites.all().get(index).environment())
        .toList();
  }

  private static void checkFiles(SinkSpec sink, Connectors.Sites sites, Context context) {
    At<IfExists> ifExists = sink.ifExists();
    if (ifExists != null
        && sites.all().stream()
            .noneMatch(site -> site.endpoint().connector().equals("filesystem"))) {
      throw ProblemKind.CONFLICTING_KEYS
          .at(ifExists.location(), "'if-exists' is for the connector 'filesystem'")
          .abandon();
    }
    if (ifExists != null && ifExists.value() == IfExists.REPLACE && context.isStreaming()) {
      throw ProblemKind.NOT_IN_THIS_MODE
          .at(
              ifExists.location(),
              "a streaming job cannot replace files, since its own are never whole")
          .hint("choose 'fail' or 'append'")
          .abandon();
    }
  }

  private record Maker(
      SinkSpec sink, SinkLowering lowering, Connectors connectors, Context context) {
    /** An upsert sink takes updates with a key, and not without one. */
    boolean needsKey(Connectors.Site site) {
      return !takesUpdates(site.endpoint(), List.of())
          && takesUpdates(site.endpoint(), lowering.anyKey());
    }

    Updates check(Connectors.Site site, List<String> key) {
      boolean lacksKey = key.isEmpty() && needsKey(site);
      DynamicTableSink made =
          OptionProblems.make(
              site,
              context.problems(),
              endpoint -> {
                try {
                  return make(endpoint, key);
                } catch (ValidationException refused) {
                  throw !lacksKey
                      ? refused
                      : ProblemKind.MISSING_KEY
                          .at(
                              sink.name().location(),
                              "this sink needs a 'primary-key', since '"
                                  + sink.from()
                                  + "' is not known to be unique by any of its columns")
                          .abandon();
                }
              });
      connectors.checkMetadata(
          site,
          sink.columns(),
          made instanceof SupportsWritingMetadata metadata
              ? metadata.listWritableMetadata()
              : Map.of());
      if (!sink.partitionBy().isEmpty() && !(made instanceof SupportsPartitioning)) {
        throw ProblemKind.CONFLICTING_KEYS
            .at(
                sink.partitionBy().get(0).location(),
                "the connector '"
                    + site.spec().connector()
                    + "' has no partitions"
                    + Environments.in(site.environment()))
            .abandon();
      }
      return takesUpdates(site.endpoint(), key)
          ? Updates.TAKEN
          : lacksKey ? Updates.NEED_KEY : Updates.REFUSED;
    }

    private boolean takesUpdates(Endpoint endpoint, List<String> key) {
      try {
        return !make(endpoint, key)
            .getChangelogMode(ChangelogMode.all())
            .containsOnly(RowKind.INSERT);
      } catch (RuntimeException | LinkageError refused) {
        return false;
      }
    }

    private DynamicTableSink make(Endpoint endpoint, List<String> key) {
      Sink declared =
          Sink.of(sink.name().value(), lowering.schema(key), endpoint)
              .partitionBy(sink.partitionBy().stream().map(Text::value).toArray(String[]::new));
      return connectors.sink(declared, context.job().tables().getConfig());
    }
  }
}

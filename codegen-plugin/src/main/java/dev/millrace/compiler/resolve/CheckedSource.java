package dev.millrace.compiler.resolve;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.lower.SourceColumns;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.runtime.format.BadRowColumns;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.runtime.connector.source.ScanRuntimeProviderContext;
import org.apache.flink.types.RowKind;

/**
 * A source whose connector has been made in every environment.
 *
 * @param endpoint the code for its {@link Endpoint}, unless that has a problem
 */
public record CheckedSource(SourceColumns columns, Optional<Code> endpoint, Set<Flag> flags) {
  private record Facts(boolean isUnbounded, ChangelogMode changes, boolean canLookUp) {
    boolean isUpdating() {
      return !changes.containsOnly(RowKind.INSERT);
    }

    boolean upserts() {
      return changes.contains(RowKind.UPDATE_AFTER) && !changes.contains(RowKind.UPDATE_BEFORE);
    }
  }

  public static CheckedSource of(
      SourceSpec source, Environments environments, Connectors connectors, Problems problems) {
    SourceColumns columns = SourceColumns.of(source, problems);
    return problems
        .attempt(
            () -> {
              Connectors.Sites sites = connectors.sites(source.name(), environments.of(source));
              List<Facts> facts =
                  Connectors.inEach(sites, site -> check(site, columns, connectors, problems));
              Set<Flag> flags = EnumSet.noneOf(Flag.class);
              if (facts.stream().anyMatch(Facts::isUnbounded)) {
                flags.add(Flag.UNBOUNDED);
              }
              if (facts.stream().anyMatch(Facts::isUpdating)) {
                flags.add(Flag.CHANGE_DATA);
              }
              if (facts.stream().anyMatch(Facts::upserts)) {
                flags.add(Flag.UPSERTS);
              }
              // Flink allows no filter between a lookup and its table, and screening rows takes
              // one.
              boolean isScreened =
                  source.checks().reject() != null
                      || !source.checks().conditions().isEmpty()
                      || source.watermark() != null;
              if (facts.stream().allMatch(Facts::canLookUp) && !isScreened) {
                flags.add(Flag.LOOKUP);
              }
              return new CheckedSource(columns, Optional.of(sites.code()), flags);
            })
        .orElse(new CheckedSource(columns, Optional.empty(), Set.of()));
  }

  /** Why it cannot be read in batch mode, if it cannot. */
  public Optional<String> needsStreaming() {
    return flags.contains(Flag.UNBOUNDED)
        ? Optional.of("never ends")
        : flags.contains(Flag.CHANGE_DATA) ? Optional.of("holds updates") : Optional.empty();
  }

  private static Facts check(
      Connectors.Site site, SourceColumns columns, Connectors connectors, Problems problems) {
    SourceSpec spec = columns.source();
    Location reject = spec.checks().reject();
    String format =
        Objects.requireNonNullElse(
            site.endpoint().format(),
            site.endpoint().options().getOrDefault("value.format", "raw"));
    Facts facts =
        OptionProblems.make(
            site,
            problems,
            endpoint -> {
              DynamicTableSource source = connectors.source(site, endpoint, columns.schema());
              connectors.checkMetadata(
                  site,
                  spec.columns(),
                  source instanceof SupportsReadingMetadata metadata
                      ? metadata.listReadableMetadata()
                      : Map.of());
              return source instanceof ScanTableSource scan
                  ? new Facts(
                      !scan.getScanRuntimeProvider(ScanRuntimeProviderContext.INSTANCE).isBounded(),
                      scan.getChangelogMode(),
                      source instanceof LookupTableSource)
                  : new Facts(false, ChangelogMode.insertOnly(), true);
            });
    if (reject != null && !format.equals("raw") && !BadRowColumns.supportedBy(site.endpoint())) {
      throw ProblemKind.CANNOT_REJECT
          .at(
              reject,
              "the rows that '"
                  + site.endpoint()
                  + "' cannot decode cannot be caught"
                  + Environments.in(site.environment()))
          .hint(
              "only Millrace's csv and json, without keys, hand them over; to reject by 'checks', put those on a view")
          .abandon();
    }
    return facts;
  }
}

package dev.millrace.compiler.report;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.diagram.Arrow;
import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.emit.Listings;
import dev.millrace.compiler.lineage.Lineage;
import dev.millrace.compiler.lower.Input;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.resolve.Environments;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.runtime.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gathers what the report says of each source, view and sink. */
final class Parts {
  private final CompiledPipeline pipeline;
  private final String environment;
  private final Lineage lineage;
  private final Listings listings;
  private final Environments environments;
  private final Map<String, String> defaults;
  private final Map<String, RelationSpec> specs = new HashMap<>();
  private final Map<String, LoweredRelation> relations = new HashMap<>();

  private Parts(CompiledPipeline pipeline, String environment, Lineage lineage) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.lineage = lineage;
    this.listings = new Listings(pipeline);
    this.environments = new Environments(pipeline.spec(), new Problems());
    this.defaults = Masks.defaults(pipeline, environment);
    pipeline.spec().definitions().relations().forEach(spec -> specs.put(spec.name().value(), spec));
    pipeline.relations().forEach(relation -> relations.put(relation.id(), relation));
  }

  /** Each after those that it reads. */
  static List<Part> of(CompiledPipeline pipeline, String environment, Lineage lineage) {
    Parts parts = new Parts(pipeline, environment, lineage);
    return Stream.concat(
            pipeline.relations().stream().map(parts::relation),
            pipeline.sinks().stream().map(parts::sink))
        .toList();
  }

  private Part relation(LoweredRelation relation) {
    RelationSpec spec = specs.get(relation.id());
    Address address = spec instanceof SourceSpec source ? address(environments.of(source)) : null;
    Clauses clauses = new Clauses();
    if (spec instanceof SourceSpec source) {
      clauses.source(source, requireNonNull(address));
    } else if (spec instanceof ViewSpec view) {
      clauses.view(view);
    }
    return new Part(
        spec == null ? Part.Kind.REJECTS : address == null ? Part.Kind.VIEW : Part.Kind.SOURCE,
        relation.id(),
        relation.description(),
        address,
        clauses.all(),
        relation.type().columns().stream()
            .map(
                column ->
                    new Part.Column(
                        column.name(),
                        typeOf(column),
                        relation.notes().getOrDefault(column.name(), ""),
                        clauses.definitionOf(column.name())))
            .toList(),
        spec == null ? rejecting() : inputsOf(relation),
        lineage.of(relation.id()),
        spec == null ? null : Excerpt.of(spec.name().location()),
        listings.of(relation));
  }

  private Part sink(LoweredSink sink) {
    SinkSpec spec = sink.spec();
    Address address = address(environments.of(spec));
    LoweredRelation input = requireNonNull(relations.get(spec.from().value()));
    List<Box.Clause> clauses = new Clauses().sink(spec, address).all();
    return new Part(
        Part.Kind.SINK,
        spec.name().value(),
        spec.description(),
        address,
        clauses,
        spec.columns().isEmpty()
            ? input.type().columns().stream()
                .map(column -> new Part.Column(column.name(), typeOf(column), "", ""))
                .toList()
            : spec.columns().stream().map(Parts::declared).toList(),
        List.of(new Arrow(Part.idOf(input.id()), Part.idOfSink(spec.name().value()), "", false)),
        lineage.of(sink),
        Excerpt.of(spec.name().location()),
        listings.of(sink));
  }

  private Address address(Map<String, EndpointSpec> byEnvironment) {
    return Address.of(requireNonNull(byEnvironment.get(environment)), defaults);
  }

  private List<Arrow> rejecting() {
    return pipeline.relations().stream()
        .filter(relation -> relation.is(LoweredRelation.Flag.REJECTS))
        .map(from -> new Arrow(Part.idOf(from.id()), Part.idOf(RelationSpec.REJECTS), "", true))
        .toList();
  }

  private static List<Arrow> inputsOf(LoweredRelation relation) {
    return relation.uses().stream()
        .map(
            input -> {
              boolean isLookup = input.access() == Input.Access.LOOKUP;
              return new Arrow(
                  Part.idOf(input.relation()),
                  Part.idOf(relation.id()),
                  isLookup ? "lookup" : "",
                  isLookup);
            })
        .distinct()
        .toList();
  }

  private static Part.Column declared(ColumnSpec column) {
    Text type = requireNonNull(column.type());
    return new Part.Column(column.name().value(), type.value(), column.description(), "");
  }

  /** Without the marks that Flink puts on a time attribute. */
  private static String typeOf(Column<?> column) {
    return column.type().getLogicalType().asSummaryString().replaceAll(" \\*(ROW|PROC)TIME\\*", "");
  }
}

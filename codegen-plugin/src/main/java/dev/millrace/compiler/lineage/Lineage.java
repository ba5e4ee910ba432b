package dev.millrace.compiler.lineage;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lower.Input;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lineage of one pipeline's columns. */
public final class Lineage {
  private final Map<String, Derivation> derivations = new HashMap<>();
  private final Map<String, Derivation> fromSources = new HashMap<>();
  private final Set<String> sources;

  public Lineage(CompiledPipeline pipeline) {
    sources =
        pipeline.spec().definitions().relations().stream()
            .filter(SourceSpec.class::isInstance)
            .map(source -> source.name().value())
            .collect(Collectors.toSet());
    Interpreter interpreter = pipeline.interpreter(pipeline.standIns(Arguments.NO_ENVIRONMENT));
    Map<String, Relation<?>> standIns = new HashMap<>();
    List<Derivation> rejected = new ArrayList<>();
    for (LoweredRelation relation : pipeline.relations()) {
      Derivation derivation = declared(relation);
      if (relation.id().equals(RelationSpec.REJECTS)) {
        derivation = rejected.stream().reduce(derivation, Derivation::union);
      } else if (relation.uses().isEmpty()) {
        if (relation.is(LoweredRelation.Flag.REJECTS)) {
          rejected.add(rejectedBy(relation));
        }
      } else {
        Relation<?> view =
            (Relation<?>)
                interpreter.run(
                    relation.method(),
                    relation.inputs().stream()
                        .map(input -> requireNonNull(standIns.get(input.relation())))
                        .toList());
        derivation = TreeTrace.of(view.table());
        view.rejected().forEach(rows -> rejected.add(TreeTrace.of(rows)));
      }
      derivations.put(relation.id(), derivation);
      fromSources.put(
          relation.id(), throughViews(derivation, relation.uses().stream().map(Input::relation)));
      standIns.put(relation.id(), StandIn.of(relation.relation()));
    }
  }

  /** How a relation comes from those that it reads; a computed column, from its source's others. */
  public Derivation of(String relation) {
    return requireNonNull(derivations.get(relation), relation);
  }

  public Derivation of(LoweredSink sink) {
    Map<String, List<Link>> columns = new LinkedHashMap<>();
    sink.reads()
        .forEach(
            name ->
                columns.put(
                    name, List.of(new Link(sink.spec().from().value(), name, Role.IDENTITY))));
    return new Derivation(columns, List.of());
  }

  /** How a sink comes from what the sources store, through all views. */
  public Derivation fromSources(LoweredSink sink) {
    return throughViews(of(sink), Stream.of(sink.spec().from().value()));
  }

  private Derivation throughViews(Derivation derivation, Stream<String> inputs) {
    Map<String, List<Link>> columns = new LinkedHashMap<>();
    derivation.columns().forEach((name, links) -> columns.put(name, stored(links)));
    Stream<Link> earlier =
        inputs.distinct().flatMap(input -> requireNonNull(fromSources.get(input)).rows().stream());
    return new Derivation(
        columns, Link.merged(Stream.concat(stored(derivation.rows()).stream(), earlier)));
  }

  private List<Link> stored(List<Link> links) {
    return Link.merged(
        links.stream()
            .flatMap(
                link -> {
                  Derivation known = fromSources.get(link.relation());
                  List<Link> earlier = known == null ? List.of() : known.of(link.column());
                  return earlier.isEmpty() && sources.contains(link.relation())
                      ? Stream.of(link)
                      : Link.then(earlier, link.role()).stream();
                }));
  }

  /** For a relation that reads no other. */
  private static Derivation declared(LoweredRelation relation) {
    Map<String, List<Link>> columns = new LinkedHashMap<>();
    for (Field field : relation.fields()) {
      columns.put(
          field.name(),
          field.origins().stream()
              .map(origin -> new Link(origin.relation(), origin.column(), Role.TRANSFORMATION))
              .sorted(Comparator.comparing(Link::column))
              .toList());
    }
    return new Derivation(columns, List.of());
  }

  /** A source's bad row is kept whole, and the reason may quote any of its values. */
  private static Derivation rejectedBy(LoweredRelation source) {
    List<Link> stored =
        source.fields().stream()
            .filter(field -> field.origins().isEmpty())
            .map(field -> new Link(source.id(), field.name(), Role.TRANSFORMATION))
            .toList();
    return new Derivation(Map.of("reason", stored, "record", stored), List.of());
  }
}

package dev.millrace.testkit.script;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Screen;
import dev.millrace.runtime.UnknownName;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.runtime.wiring.Wiring.Part;
import dev.millrace.runtime.wiring.Wiring.Trait;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;

/** The pipeline under test, and what a test may do with it. Each check throws a {@link Mistake}. */
public final class Subject {
  public static final String REJECTS = "rejects";

  private static final String STREAMING = "give the spec 'mode: streaming', or leave this out";

  private final Wiring wiring;
  private final ClassLoader loader;
  private final Map<String, Part> parts = new LinkedHashMap<>();

  public Subject(Wiring wiring, ClassLoader loader) {
    this.wiring = wiring;
    this.loader = loader;
    wiring.parts().forEach(part -> parts.put(part.name(), part));
    List<Wiring.Slot> columns =
        Screen.REJECTS_COLUMNS.stream()
            .map(column -> new Wiring.Slot(column.name(), "STRING", false))
            .toList();
    parts.putIfAbsent(
        REJECTS,
        new Part(REJECTS, "", "", columns, List.of(), List.of(), null, List.of(), List.of()));
  }

  public Wiring wiring() {
    return wiring;
  }

  public ClassLoader loader() {
    return loader;
  }

  /** The sources, the views and {@code rejects}, each after those that it reads. */
  public Map<String, Part> parts() {
    return Collections.unmodifiableMap(parts);
  }

  public Part part(String name) {
    Part part = parts.get(name);
    if (part == null) {
      throw new Mistake(UnknownName.message("source or view", name, parts.keySet()), "");
    }
    return part;
  }

  public List<String> sinkNames() {
    return wiring.sinks().stream().map(Wiring.Outlet::name).toList();
  }

  public Wiring.Outlet sink(String name) {
    return wiring
        .sink(name)
        .orElseThrow(() -> new Mistake(UnknownName.message("sink", name, sinkNames()), ""));
  }

  public Columns columns(Target target, ZoneId zone) {
    return Columns.of(
        target.sink() ? sink(target.name()).columns() : part(target.name()).columns(),
        zone,
        loader);
  }

  /** The columns that rows for a source or view can have. Those that need a value are NOT NULL. */
  public Columns inputColumns(String relation, ZoneId zone) {
    Part part = part(relation);
    if (relation.equals(REJECTS)) {
      throw new Mistake("'rejects' cannot be given rows", "give the rows that are to be rejected");
    }
    Columns all = columns(new Target(relation, false), zone);
    Map<String, LogicalType> types = new LinkedHashMap<>();
    for (Wiring.Slot slot : part.columns()) {
      boolean isNeeded =
          keyOfStandIn(part).contains(slot.name())
              || (wiring.streaming()
                  && !part.is(Trait.SOURCE)
                  && slot.name().equals(part.eventTime()));
      if (!slot.computed()) {
        types.put(
            slot.name(), isNeeded ? all.type(slot.name()).copy(false) : all.type(slot.name()));
      }
    }
    return new Columns(types, zone);
  }

  /** The key that a table in place of a view needs, for a temporal join to find its versions. */
  public List<String> keyOfStandIn(Part part) {
    boolean isVersioned = wiring.streaming() && !part.is(Trait.SOURCE) && part.eventTime() != null;
    return isVersioned ? part.key() : List.of();
  }

  public void checkGiven(String relation, Columns columns, TextRow row) {
    Part part = part(relation);
    if (row.record() != null) {
      if (!part.is(Trait.TEXTUAL)) {
        throw new Mistake(
            "'" + relation + "' has no format that reads a line of text",
            "write the row as {column: value}");
      }
      return;
    }
    if (row.kind() != RowKind.INSERT && !wiring.streaming()) {
      throw new Mistake("a batch job reads no updates or deletions", STREAMING);
    }
    if (row.kind() == RowKind.UPDATE_BEFORE && part.is(Trait.UPSERTS)) {
      throw new Mistake("the connector of '" + relation + "' never gives -U", "give the +U alone");
    }
    List<String> lacking =
        columns.names().stream()
            .filter(name -> columns.parse(name, row.cells().get(name)) == null)
            .filter(name -> !columns.type(name).isNullable())
            .toList();
    if (!lacking.isEmpty()) {
      throw new Mistake(
          "this row of '%s' needs a value for '%s'"
              .formatted(relation, String.join("', '", lacking)),
          (lacking.size() == 1 ? "it" : "they") + " cannot be NULL");
    }
  }

  /** The column that a relation's watermarks go by. */
  public String eventTime(String relation) {
    checkStreaming("watermarks");
    Part part = part(relation);
    if (part.eventTime() == null) {
      throw new Mistake(
          "'" + part.name() + "' has no event time",
          part.is(Trait.SOURCE) ? "give it a 'watermark' in the spec" : "name a source");
    }
    return part.eventTime();
  }

  /** The time in Flink's terms. */
  public long watermark(Step.Watermark step, ZoneId zone) {
    Object time =
        columns(new Target(step.relation(), false), zone)
            .parse(eventTime(step.relation()), step.time());
    if (time == null) {
      throw new Mistake("a watermark needs a time", "");
    }
    return ((TimestampData) time).getMillisecond();
  }

  /** Refuses, in a batch job, steps of the kind that is named. */
  public void checkStreaming(String steps) {
    if (!wiring.streaming()) {
      throw new Mistake(
          "'%s' is a batch job, which has no %s".formatted(wiring.pipeline(), steps), STREAMING);
    }
  }

  /** Refuses a step that cannot make a difference. */
  public void checkEffect(Step step, Demand demand) {
    String relation =
        step instanceof Step.Rows rows
            ? rows.relation()
            : step instanceof Step.Watermark watermark ? watermark.relation() : null;
    if (relation != null && !demand.reaches(relation)) {
      throw new Mistake(
          "nothing in this test reads '" + relation + "'",
          "no sink or expectation needs it, or the views that read it are given rows themselves");
    }
    if (relation != null && !demand.isFed(part(relation))) {
      throw new Mistake(
          "the view '" + relation + "' takes its watermark from its sources",
          "name a source, or give the view rows");
    }
  }

  /** Refuses a test that leaves a param of the pipeline's logic without a value. */
  public void checkParams(String environment, Set<String> given) {
    for (Wiring.Value param : wiring.params()) {
      if (param.inLogic() && !given.contains(param.name()) && !hasDefault(param, environment)) {
        throw new Mistake(
            "the param '" + param.name() + "' has no default",
            "give it a value among the test's params");
      }
    }
  }

  /** No test reads the machine's variables, so no secret is needed and none is seen. */
  public Arguments arguments(PipelineInfo info, String environment, Map<String, String> given) {
    checkParams(environment, given.keySet());
    Map<String, String> variables = new HashMap<>();
    wiring.params().stream()
        .filter(param -> !hasDefault(param, environment))
        .forEach(param -> variables.put(Param.variableOf(param.name()), param.standIn()));
    try {
      return Arguments.of(info, environment, given, variables);
    } catch (UsageException e) {
      throw new Mistake(String.valueOf(e.getMessage()), "");
    }
  }

  private static boolean hasDefault(Wiring.Value param, String environment) {
    return param.defaultIn().contains(environment)
        || param.defaultIn().contains(Arguments.NO_ENVIRONMENT);
  }
}

package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Arrow;
import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.diagram.Diagram;
import dev.millrace.runtime.explain.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbered steps of a pipeline's plan as a diagram. */
final class PlanDiagram {
  private static final Pattern LABELLED = Pattern.compile("(?s)([\\w ]{1,30}:|\\S+ =) (.*)");

  private PlanDiagram() {}

  static Diagram of(Subject subject) {
    List<Step> steps = subject.plan().steps();
    List<Arrow> arrows = new ArrayList<>();
    for (Step step : steps) {
      for (int index = 0; index < step.inputs().size(); index++) {
        String side = hasSides(step) ? (index == 0 ? "left" : "right") : "";
        arrows.add(new Arrow(idOf(step.inputs().get(index)), idOf(step.number()), side, false));
      }
    }
    return Diagram.downwards(
        "The plan of " + subject.info().name(),
        steps.stream().map(step -> box(step, subject)).toList(),
        arrows);
  }

  static String idOf(int step) {
    return "step/" + step;
  }

  static boolean hasSides(Step step) {
    return step.kind() == Step.Kind.JOIN && step.inputs().size() == 2;
  }

  private static Box box(Step step, Subject subject) {
    List<Box.Clause> clauses = new ArrayList<>();
    subject.detailsOf(step).forEach(detail -> clauses.add(clause(detail)));
    boolean namesItsPart =
        List.of(Step.Kind.SCAN, Step.Kind.SINK, Step.Kind.SHUFFLE).contains(step.kind());
    if (!namesItsPart && !step.relations().isEmpty()) {
      clauses.add(0, new Box.Clause("for", String.join(", ", step.relations())));
    }
    return new Box(
        idOf(step.number()),
        look(step.kind()),
        Integer.toString(step.number()),
        step.title(),
        "",
        clauses,
        List.of(),
        marksOf(step, subject));
  }

  static List<Box.Mark> marksOf(Step step, Subject subject) {
    List<Box.Mark> marks = new ArrayList<>(States.marks(List.of(step)));
    if (step.emitsUpdates() && step.kind() != Step.Kind.SHUFFLE) {
      marks.add(new Box.Mark("plain", step.sink() == null ? "emits updates" : "takes updates"));
    }
    int readers = subject.plan().readersOf(step).size();
    if (readers > 1) {
      marks.add(new Box.Mark("plain", "shared by " + readers + " steps"));
    }
    return marks;
  }

  private static Box.Clause clause(String detail) {
    Matcher labelled = LABELLED.matcher(detail);
    return labelled.matches()
        ? new Box.Clause(labelled.group(1), labelled.group(2))
        : new Box.Clause("", detail);
  }

  private static String look(Step.Kind kind) {
    return switch (kind) {
      case SCAN, VALUES -> "source";
      case JOIN, LOOKUP, UNNEST, UNION -> "join";
      case LOCAL_AGGREGATE, AGGREGATE, WINDOW, OVER, RANK, DEDUPLICATE, SORT, MATCH -> "aggregate";
      case SINK -> "sink";
      case SHUFFLE -> "shuffle";
      case WATERMARK, COMPUTE, SCREEN, OTHER -> "rows";
    };
  }
}

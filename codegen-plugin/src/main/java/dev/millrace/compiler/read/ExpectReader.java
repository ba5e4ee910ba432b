package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.testkit.script.Expectation;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads an {@code expect}, of a test or among its steps. */
record ExpectReader(Subject subject, Problems problems) {
  private static final String FAILS = "fails";
  private static final String SINKS = "sinks.";

  /** How the job is to end: with these results, or with this failure. */
  record Outcome(List<Expectation> expected, Script.@Nullable Failure failure) {
    static final Outcome NONE = new Outcome(List.of(), null);
  }

  static Problem nothing(Location location, String what) {
    return ProblemKind.EXPECTS_NOTHING.at(location, what + " expects nothing");
  }

  Outcome outcome(Yaml.Entry expect) {
    List<Yaml.Entry> entries = Values.entries(expect);
    Optional<Yaml.Entry> fails = entries.stream().filter(this::isFailure).findFirst();
    if (fails.isEmpty()) {
      return new Outcome(soFar(expect), null);
    }
    Location key = fails.get().key().location();
    if (entries.size() > 1) {
      throw ProblemKind.CONFLICTING_KEYS
          .at(key, "a job that fails has no final rows to compare")
          .hint("expect the rows in a step before the one that fails")
          .abandon();
    }
    Text part = Values.text(fails.get());
    if (part.value().isBlank() || part.location().text().matches("(?i)true|false|null")) {
      throw Values.wrong(fails.get(), "a part of the failure's message").abandon();
    }
    return new Outcome(List.of(), new Script.Failure(part.value().strip(), key.line()));
  }

  List<Expectation> soFar(Yaml.Entry expect) {
    List<Yaml.Entry> entries = Values.entries(expect);
    if (entries.isEmpty()) {
      throw nothing(expect.key().location(), "this")
          .hint("name a view, a sink or 'rejects', or write 'fails: TEXT'")
          .abandon();
    }
    return problems.each(entries, this::expectations).stream().flatMap(List::stream).toList();
  }

  private boolean isFailure(Yaml.Entry entry) {
    return entry.key().value().equals(FAILS)
        && (entry.value() instanceof Yaml.Scalar || target(FAILS).isEmpty());
  }

  private List<Expectation> expectations(Yaml.Entry entry) {
    Text name = entry.key();
    if (isFailure(entry)) {
      throw ProblemKind.BAD_TEST
          .at(name.location(), "'fails' is for the test's own 'expect', not for a step")
          .abandon();
    }
    Target target = target(name.value()).orElseThrow(() -> unknown(name));
    if (entry.value() instanceof Yaml.Sequence) {
      throw Values.wrong(entry, "'rows' or 'changes'")
          .hint("put this list under one of them")
          .abandon();
    }
    Fields fields = new Fields(entry, TestSection.EXPECTATION, problems);
    RowReader reader =
        new RowReader(subject, target, subject.columns(target, ZoneOffset.UTC), problems);
    List<Expectation> found = new ArrayList<>();
    for (Expectation.Form form : Expectation.Form.values()) {
      List<TextRow> rows = fields.optional(form.word(), list -> rows(list, form, reader));
      if (rows != null) {
        found.add(
            new Expectation(target, name.value(), form, rows, fields.place(form.word()).line()));
      }
    }
    if (fields.sure(found).isEmpty()) {
      throw nothing(name.location(), "'" + name + "'")
          .hint("give it 'rows' or 'changes'; 'rows: []' means none")
          .abandon();
    }
    return found;
  }

  private List<TextRow> rows(Yaml.Entry entry, Expectation.Form form, RowReader reader) {
    if (entry.isNull()) {
      throw nothing(entry.key().location(), "'" + entry.key() + "'")
          .hint("write [] for none")
          .abandon();
    }
    if (!(entry.value() instanceof Yaml.Sequence list)) {
      throw Values.wrong(entry, "a list").hint("start each item with '- '").abandon();
    }
    return problems.each(
        list.items(),
        item -> {
          Optional<TextRow> change = reader.change(item);
          if (change.isPresent() != (form == Expectation.Form.CHANGES)) {
            throw ProblemKind.BAD_VALUE
                .at(
                    item.location(),
                    change.isPresent() ? "this is a change, not a row" : "this change has no kind")
                .hint(
                    change.isPresent() ? "put it under 'changes'" : "put it under +I, -U, +U or -D")
                .abandon();
          }
          return change.orElseGet(() -> reader.row(item));
        });
  }

  /** Sinks have names of their own, so one that is named like a view needs a prefix. */
  private Optional<Target> target(String key) {
    if (subject.parts().containsKey(key)) {
      return Optional.of(new Target(key, false));
    }
    return Stream.of(key, StringUtils.removeStart(key, SINKS))
        .filter(subject.sinkNames()::contains)
        .map(name -> new Target(name, true))
        .findFirst();
  }

  private Abandoned unknown(Text name) {
    Set<String> known = new LinkedHashSet<>(subject.parts().keySet());
    subject
        .sinkNames()
        .forEach(
            sink ->
                known.add(
                    known.contains(sink) || name.value().startsWith(SINKS) ? SINKS + sink : sink));
    known.add(FAILS);
    return ProblemKind.UNKNOWN_RELATION
        .at(
            name.location(),
            "no source, view or sink '" + name + "' in " + subject.wiring().pipeline())
        .hint(Suggestions.hint(name.value(), known))
        .abandon();
  }
}

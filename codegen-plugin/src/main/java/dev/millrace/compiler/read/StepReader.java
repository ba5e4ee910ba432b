package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Text;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.DataFile;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Step;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a test's {@code given}. */
record StepReader(
    Subject subject, ExpectReader expectations, Path path, Set<Path> dataFiles, Problems problems) {
  private static final String RESTART = "restart";
  private static final String WATERMARK = "watermark";
  private static final String EXPECT = "expect";

  List<At<Step>> steps(Yaml.Entry given) {
    if (!(given.value() instanceof Yaml.Sequence list)) {
      throw Values.wrong(given, "a list of steps").hint("start each step with '- '").abandon();
    }
    return flat(
        problems.each(
            IntStream.range(0, list.items().size()).boxed().toList(),
            place -> item(list.items().get(place), place)));
  }

  private List<At<Step>> item(Yaml item, int place) {
    if (item instanceof Yaml.Mapping mapping && !mapping.entries().isEmpty()) {
      return flat(problems.each(mapping.entries(), entry -> entry(entry, place)));
    }
    if (item instanceof Yaml.Scalar word && word.text().value().equals(RESTART)) {
      TestReader.check(item.location(), () -> subject.checkStreaming("restarts"));
      return List.of(new At<>(new Step.Restart(), item.location()));
    }
    throw ProblemKind.BAD_VALUE
        .at(item.location(), "this is not a step")
        .hint("a step is 'NAME: rows', 'watermark: {NAME: TIME}', 'expect: …' or 'restart'")
        .abandon();
  }

  /** A source or view may have a step's name. Its rows are then a list, or a file's name. */
  private List<At<Step>> entry(Yaml.Entry entry, int place) {
    String key = entry.key().value();
    Location location = entry.key().location();
    boolean isRelation = subject.parts().containsKey(key);
    if (!isRelation || entry.value() instanceof Yaml.Mapping) {
      if (key.equals(WATERMARK)) {
        return watermarks(entry);
      }
      if (key.equals(EXPECT)) {
        TestReader.check(location, () -> subject.checkStreaming("results before its end"));
        return List.of(new At<>(new Step.Check(expectations.soFar(entry), place), location));
      }
    }
    if (!isRelation && key.equals(RESTART)) {
      throw ProblemKind.BAD_VALUE
          .at(location, "'restart' takes no value")
          .hint("write '- restart'")
          .abandon();
    }
    return List.of(new At<>(rows(relation(entry.key(), WATERMARK, EXPECT), entry), location));
  }

  private List<At<Step>> watermarks(Yaml.Entry entry) {
    if (!(entry.value() instanceof Yaml.Mapping times) || times.entries().isEmpty()) {
      throw Values.wrong(entry, "a source and a time")
          .hint("such as {orders: 2024-03-10 10:00:00}")
          .abandon();
    }
    return problems.each(
        times.entries(),
        each -> {
          String relation = relation(each.key());
          TestReader.check(each.key().location(), () -> subject.eventTime(relation));
          Text time = Values.text(each);
          Step.Watermark step = new Step.Watermark(relation, time.value());
          var unused =
              TestReader.at(
                  time.location(),
                  ProblemKind.BAD_VALUE,
                  () -> subject.watermark(step, ZoneOffset.UTC));
          return new At<>(step, each.key().location());
        });
  }

  private Step rows(String relation, Yaml.Entry entry) {
    Columns columns =
        TestReader.at(
            entry.key().location(),
            ProblemKind.BAD_TEST,
            () -> subject.inputColumns(relation, ZoneOffset.UTC));
    if (entry.value() instanceof Yaml.Scalar) {
      return new Step.Rows(relation, List.of(), checkedFile(Values.text(entry), columns));
    }
    RowReader reader = new RowReader(subject, new Target(relation, false), columns, problems);
    List<Yaml> items =
        entry.value() instanceof Yaml.Sequence list ? list.items() : List.of(entry.value());
    return new Step.Rows(
        relation,
        problems.each(
            items,
            item -> {
              TextRow row =
                  item instanceof Yaml.Scalar line && !line.isNull()
                      ? TextRow.ofRecord(line.text().value())
                      : reader.change(item).orElseGet(() -> reader.row(item));
              TestReader.check(item.location(), () -> subject.checkGiven(relation, columns, row));
              return row;
            }),
        null);
  }

  private String checkedFile(Text name, Columns columns) {
    return TestReader.at(
        name.location(),
        ProblemKind.UNREADABLE_FILE,
        () -> {
          try {
            Path file = path.resolveSibling(name.value()).normalize();
            dataFiles.add(file);
            var unused = DataFile.read(file, name.value(), columns);
            return file.toString();
          } catch (InvalidPathException e) {
            throw new Mistake("this is not a path: " + e.getReason(), "");
          }
        });
  }

  private String relation(Text name, String... otherKeys) {
    if (!subject.parts().containsKey(name.value())) {
      List<String> known =
          Stream.concat(subject.parts().keySet().stream(), Stream.of(otherKeys)).toList();
      throw ProblemKind.UNKNOWN_RELATION
          .at(name.location(), "no source or view '" + name + "' in " + subject.wiring().pipeline())
          .hint(
              subject.sinkNames().contains(name.value())
                  ? "it is a sink; name what it reads"
                  : Suggestions.hint(name.value(), known))
          .abandon();
    }
    return name.value();
  }

  private static List<At<Step>> flat(List<List<At<Step>>> steps) {
    return steps.stream().flatMap(List::stream).toList();
  }
}

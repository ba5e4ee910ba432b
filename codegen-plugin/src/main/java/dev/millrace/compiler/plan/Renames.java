package dev.millrace.compiler.plan;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.upgrade.Owner;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code renamed-from} keys of a spec. */
final class Renames {
  private record Rename(Owner.Kind kind, Text name, @Nullable Text from) {
    String firstName() {
      return (from == null ? name : from).value();
    }
  }

  private Renames() {}

  /** Two that go by one name would restore each other's state. */
  static void check(Spec spec, Problems problems) {
    Map<Owner, Rename> byFirstName = new HashMap<>();
    all(spec)
        .sorted(Comparator.comparing(rename -> rename.from() != null))
        .forEach(
            rename -> {
              Rename other =
                  byFirstName.putIfAbsent(new Owner(rename.kind(), rename.firstName()), rename);
              if (other != null && rename.from() != null) {
                problems.add(
                    ProblemKind.NAME_CLASH
                        .at(
                            rename.from().location(),
                            "the state of '%s' already goes by the name '%s'"
                                .formatted(other.name(), rename.firstName()))
                        .hint(
                            "give '%s' another name, or a 'renamed-from' of its own"
                                .formatted(other.name())));
              }
            });
  }

  /** The method that declares a job, with the renames before all else. */
  static Method added(Spec spec, Method define) {
    Stream<Method.Statement> renames =
        all(spec)
            .filter(rename -> rename.from() != null)
            .map(
                rename ->
                    new Method.Statement(
                        null,
                        Code.Variable.JOB.call(
                            "renamed", rename.kind(), rename.name().value(), rename.firstName())));
    return new Method(
        define.name(),
        define.parameters(),
        Stream.concat(renames, define.statements().stream()).toList(),
        define.result());
  }

  private static Stream<Rename> all(Spec spec) {
    return Stream.concat(
        spec.definitions().relations().stream()
            .map(
                relation ->
                    new Rename(
                        relation instanceof SourceSpec ? Owner.Kind.SOURCE : Owner.Kind.VIEW,
                        relation.name(),
                        relation.renamedFrom())),
        spec.sinks().stream()
            .map(sink -> new Rename(Owner.Kind.SINK, sink.name(), sink.renamedFrom())));
  }
}

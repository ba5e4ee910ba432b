package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One of the spec's own functions, whose results are in some state, has another signature. */
final class ChangedFunction implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return Stream.concat(versions.restored(), versions.replaced())
        .flatMap(
            pair ->
                pair.after().functions().keySet().stream()
                    .filter(
                        name ->
                            pair.before().functions().containsKey(name)
                                && !Objects.equals(
                                    pair.before().functions().get(name),
                                    pair.after().functions().get(name)))
                    .map(
                        name ->
                            new Change(
                                pair.after().owner(),
                                "",
                                Verdict.CHANGED_MEANING,
                                "%s keeps results of the function %s, whose signature has changed"
                                    .formatted(pair.after().owner(), name),
                                List.of(
                                    "it was: " + pair.before().functions().get(name),
                                    "it is now: " + pair.after().functions().get(name)))))
        .distinct();
  }
}

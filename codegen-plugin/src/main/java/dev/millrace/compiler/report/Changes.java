package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.diagram.Markup;
import dev.millrace.compiler.lock.LockFile;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.runtime.launcher.console.Secrets;
import dev.millrace.runtime.upgrade.Change;
import dev.millrace.runtime.upgrade.Comparison;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Owner;
import dev.millrace.runtime.upgrade.Verdict;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * What has changed in a pipeline since its lock file was written.
 *
 * @param locked the version that the file records
 * @param news the breaking ones first
 */
record Changes(int locked, List<Change> news, Secrets hidden) {
  /** Empty if there is no lock file, or it does not know the environment. */
  static Optional<Changes> of(CompiledPipeline pipeline, String environment, Path project) {
    Inventory now = pipeline.inventories().get(environment);
    if (now == null) {
      return Optional.empty();
    }
    return LockFile.of(pipeline.spec(), project)
        .read()
        .map(lock -> lock.byEnvironment().get(environment))
        .map(
            before ->
                new Changes(
                    before.version(),
                    Comparison.ofReleases(before, now).news().stream()
                        .sorted(Comparator.comparing(change -> !change.isBreaking()))
                        .toList(),
                    Masks.hiddenDefaults(pipeline, environment)));
  }

  /** The id that the owner's box has, or had. No box has the pipeline's. */
  static String idOf(Owner owner) {
    return switch (owner.kind()) {
      case PIPELINE -> "";
      case SOURCE, VIEW -> Part.idOf(owner.name());
      case SINK -> Part.idOfSink(owner.name());
    };
  }

  Changes of(Part part) {
    return new Changes(
        locked,
        news.stream().filter(change -> idOf(change.owner()).equals(part.id())).toList(),
        hidden);
  }

  List<Box.Mark> marks() {
    return news.stream().map(Changes::mark).distinct().toList();
  }

  /** One badge for all of them. */
  Box.Mark summary() {
    long breaking = news.stream().filter(Change::isBreaking).count();
    if (news.isEmpty()) {
      return new Box.Mark("plain", "as locked");
    }
    return breaking > 0
        ? new Box.Mark("breaks", Html.count(breaking, "breaking change"))
        : new Box.Mark("changed", Html.count(news.size(), "change") + " since the lock");
  }

  /** An entry for each change, under the heading that is given for it. */
  List<Markup> section(Function<Change, Markup> heading) {
    return Html.section(
        "Changed since the lock of version " + locked,
        Markup.of("ul", "entries changes"),
        news.stream()
            .map(
                change ->
                    Html.entry(
                            heading.apply(change),
                            List.of(mark(change)),
                            StringUtils.capitalize(hidden.redact(change.summary())) + ".")
                        .add(
                            change.details().stream()
                                .map(
                                    line ->
                                        Markup.of("p")
                                            .add(Markup.of("code").text(hidden.redact(line))))
                                .toList()))
            .toList());
  }

  private static Box.Mark mark(Change change) {
    Verdict verdict = change.verdict();
    return new Box.Mark(
        verdict.isBreaking() ? "breaks" : "changed",
        (change.step().isEmpty() ? "" : "state: ") + verdict);
  }
}

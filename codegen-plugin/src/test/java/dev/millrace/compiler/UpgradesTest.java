package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.runtime.upgrade.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each edit in {@code fixtures/upgrades} for real: start, feed, savepoint, edit, restore,
 * feed.
 *
 * <p>In an edit, {@code A => B} replaces text, with {@code \\n} for a line break. A line {@code =
 * owner: verdict} is a finding other than "kept", and {@code @ text} is the line that the first
 * breaking one points at. {@code ? text} is part of what the build says.
 */
class UpgradesTest {
  @TempDir Path folder;

  private int calledSafe;
  private final List<String> needlesslyBreaking = new ArrayList<>();

  @TestFactory
  Stream<DynamicNode> everyEditDoesWhatTheBuildSays() throws IOException {
    return Stream.concat(
        Fixture.in("upgrades").stream()
            .map(
                fixture -> DynamicContainer.dynamicContainer(fixture.toString(), editsOf(fixture))),
        Stream.of(
            DynamicTest.dynamicTest(
                "few safe edits are called breaking",
                () -> {
                  System.err.printf(
                      "%d edits were called safe; called breaking without need: %s%n",
                      calledSafe, needlesslyBreaking);
                  assertThat(needlesslyBreaking)
                      .hasSizeLessThanOrEqualTo((calledSafe + needlesslyBreaking.size()) / 10);
                })));
  }

  private Stream<DynamicTest> editsOf(Fixture fixture) {
    String spec = Release.withSources(fixture.get("spec"));
    List<Release> started = new ArrayList<>();
    return fixture.sections().keySet().stream()
        .filter(
            name ->
                name.startsWith("edit: ")
                    && name.matches(".*(" + System.getProperty("millrace.edits", "") + ").*"))
        .map(
            name ->
                DynamicTest.dynamicTest(
                    name,
                    () -> {
                      if (started.isEmpty()) {
                        started.add(
                            Release.run(
                                folder.resolve(fixture.toString()),
                                folder.resolve(fixture + ".data"),
                                spec,
                                fixture.files()));
                      }
                      check(
                          name,
                          fixture.get(name).lines().toList(),
                          started.get(0),
                          spec,
                          fixture.files());
                    }));
  }

  private void check(
      String name, List<String> lines, Release release, String spec, Map<String, String> java) {
    Map<String, String> files = new HashMap<>(java);
    files.put("spec", spec);
    for (String line : lines) {
      String[] sides = line.replace("\\n", "\n").split(" =>( |$)", -1);
      if (sides.length == 2) {
        assertThat(files.values()).as(line).anyMatch(text -> text.contains(sides[0]));
        files.replaceAll((file, text) -> text.replace(sides[0], sides[1]));
      }
    }
    String edited = files.remove("spec");

    Release.Upgrade upgrade = release.upgradeTo(edited, files);

    assertThat(
            upgrade.comparison().news().stream()
                .map(change -> change.owner() + ": " + change.verdict())
                .distinct())
        .as(upgrade.build().report())
        .containsExactlyInAnyOrderElementsOf(marked("= ", lines));
    for (String place : marked("@ ", lines)) {
      assertThat(
              upgrade.build().problems().stream()
                  .filter(problem -> problem.kind() == ProblemKind.UPGRADE_LOSES)
                  .map(problem -> problem.location().text())
                  .findFirst())
          .as(upgrade.build().report())
          .hasValue(place);
    }
    marked("? ", lines).forEach(said -> assertThat(upgrade.build().report()).contains(said));
    if (!upgrade.losesState()) {
      calledSafe++;
    } else if (upgrade.differing().isEmpty()
        && upgrade.comparison().changes().stream()
            .noneMatch(change -> change.verdict() == Verdict.DROPPED)) {
      needlesslyBreaking.add(name);
    }
  }

  private static List<String> marked(String mark, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(mark))
        .map(line -> line.substring(mark.length()))
        .toList();
  }
}

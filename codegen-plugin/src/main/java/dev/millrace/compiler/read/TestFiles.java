package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the test files in a directory, and checks each against its pipeline. */
public final class TestFiles {
  private static final Pattern NAME = Pattern.compile("(?i)(.+)\\.test\\.ya?ml");

  /**
   * A test file without problems.
   *
   * @param name that of the file, without its endings
   */
  public record Tests(SourceFile file, String name, Wiring pipeline, Script.Suite suite) {}

  private final Path project;
  private final Map<String, Wiring> pipelines = new TreeMap<>();
  private final Problems problems;
  private final Set<Path> dataFiles = new TreeSet<>();

  /**
   * Starts with no file read.
   *
   * @param project paths in messages are relative to this
   */
  public TestFiles(Path project, List<Wiring> pipelines, Problems problems) {
    this.project = project.toAbsolutePath().normalize();
    this.problems = problems;
    pipelines.forEach(pipeline -> this.pipelines.put(pipeline.pipeline(), pipeline));
  }

  /** The files in the directory and below it, by path. */
  public List<Tests> in(Path directory) {
    return problems.eachThatWorks(
        SpecFiles.yamlFiles(directory.toAbsolutePath().normalize()), this::read);
  }

  /** The files of rows that the tests name. */
  public Set<Path> dataFiles() {
    return dataFiles;
  }

  private Tests read(Path path) {
    SourceFile file = SourceFile.read(path, SourceFile.shown(project, path));
    Matcher name = NAME.matcher(file.fileName());
    if (!name.matches()) {
      throw ProblemKind.BAD_TEST
          .at(file.start(), "this file would not be run, since its name does not end in .test.yaml")
          .hint("rename it to " + file.name().replaceFirst("(?i)[-_.]?tests?$", "") + ".test.yaml")
          .abandon();
    }
    if (file.text().lines().allMatch(line -> line.matches("\\s*(#.*)?"))) {
      throw noTests(file.start());
    }
    Text owner = new Text(file.fileName(), file.start());
    Fields fields =
        new Fields(
            new Yaml.Entry(owner, YamlReader.read(file, problems)), TestSection.FILE, problems);
    var unused = fields.description();
    Text named =
        fields.has("pipeline")
            ? fields.optional("pipeline", Values::text)
            : new Text(name.group(1), file.start());
    Wiring pipeline = pipeline(named != null ? named : fields.sure(named), fields.has("pipeline"));
    TestReader reader =
        new TestReader(
            new Subject(pipeline, getClass().getClassLoader()), path, dataFiles, problems);
    List<Script> tests =
        fields.required(
            "tests",
            entry -> {
              if (Values.entries(entry).isEmpty()) {
                throw noTests(entry.key().location());
              }
              return problems.each(Values.entries(entry), reader::test);
            });
    return new Tests(file, name.group(1), pipeline, new Script.Suite(fields.sure(tests)));
  }

  private Wiring pipeline(Text name, boolean isWritten) {
    Wiring pipeline = pipelines.get(name.value());
    if (pipeline == null) {
      String near = Suggestions.hint(name.value(), pipelines.keySet());
      throw ProblemKind.UNKNOWN_PIPELINE
          .at(name.location(), "no pipeline '" + name + "' in this module")
          .hint(
              isWritten
                  ? near
                  : "name one with the key 'pipeline'" + (near.isEmpty() ? "" : "; " + near))
          .abandon();
    }
    return pipeline;
  }

  private static Abandoned noTests(Location location) {
    return ProblemKind.EXPECTS_NOTHING
        .at(location, "this file has no tests")
        .hint("under 'tests', each has a name, 'given' and 'expect'")
        .abandon();
  }
}

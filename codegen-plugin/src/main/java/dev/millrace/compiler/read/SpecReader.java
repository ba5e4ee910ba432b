package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.spec.CheckpointSpec;
import dev.millrace.compiler.spec.EnvironmentSpec;
import dev.millrace.compiler.spec.Mode;
import dev.millrace.compiler.spec.ParamSpec;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads the top level of one file. */
public final class SpecReader {
  private static final String LANGUAGE_VERSION = "1";

  private final SourceFile file;
  private final Problems problems;
  private final TableReader tables;
  private final Set<String> unreadable = new HashSet<>();

  private SpecReader(SourceFile file, Problems problems) {
    this.file = file;
    this.problems = problems;
    this.tables = new TableReader(problems);
  }

  public static Spec read(SourceFile file, Problems problems) {
    return new SpecReader(file, problems).spec(YamlReader.read(file, problems));
  }

  private Spec spec(Yaml root) {
    if (!(root instanceof Yaml.Mapping mapping)) {
      throw ProblemKind.BAD_VALUE
          .at(root.location(), "a spec is a mapping of keys")
          .hint("it starts with 'millrace: 1'")
          .abandon();
    }
    mapping.entries().stream()
        .filter(entry -> entry.key().value().equals("millrace"))
        .forEach(SpecReader::checkVersion);
    Text fileName = new Text(file.name(), file.start());
    Fields fields = new Fields(new Yaml.Entry(fileName, root), Section.SPEC, problems);
    if (!fields.has("millrace")) {
      problems.add(
          ProblemKind.MISSING_KEY
              .at(file.start(), "the spec does not give its language version")
              .hint("add the line 'millrace: 1'"));
    }
    List<RelationSpec> relations = new ArrayList<>(definitions(fields, "sources", tables::source));
    relations.addAll(definitions(fields, "views", new ViewReader(problems)::view));
    Spec.Definitions definitions =
        new Spec.Definitions(
            definitions(fields, "params", this::param),
            definitions(fields, "functions", Values::named),
            relations);
    List<Text> includes = fields.list("include", Values::text);
    boolean isComplete = fields.isWhole();
    if (file.fileName().startsWith("_")) {
      fields.forbid(
          "has no effect in a file that is only included",
          "name",
          "version",
          "mode",
          "time-zone",
          "max-delay",
          "checkpoint",
          "sinks",
          "flink",
          "environments");
    } else if (isComplete
        && fields.map("sinks", Function.identity()).isEmpty()
        && fields.isWhole()) {
      problems.add(
          ProblemKind.MISSING_KEY
              .at(file.start(), "the spec has no sinks")
              .hint("add 'sinks' or, if the file is only for 'include', start its name with '_'"));
    }
    return new Spec(
        file,
        fields.orElse("name", Values::text, fileName),
        fields.description(),
        fields.orElse("version", value -> Values.count(value).value(), 1),
        fields.optional("mode", value -> Values.choice(value, Mode.class)),
        fields.optional("time-zone", Values::text),
        fields.optional("max-delay", Values::duration),
        fields.optional("checkpoint", this::checkpoint),
        fields.map("flink", TableReader::option),
        includes,
        definitions,
        definitions(fields, "sinks", tables::sink),
        definitions(fields, "environments", this::environment),
        Set.copyOf(unreadable),
        isComplete);
  }

  /** A later language may have keys that this reader would call mistakes, so it stops here. */
  private static void checkVersion(Yaml.Entry entry) {
    Text version = Values.text(entry);
    if (!version.value().equals(LANGUAGE_VERSION)) {
      throw ProblemKind.UNSUPPORTED_VERSION
          .at(version.location(), "this Millrace reads language version 1, not '" + version + "'")
          .hint("write 'millrace: 1', or use a newer millrace-maven-plugin")
          .abandon();
    }
  }

  /** Reads what it can, and remembers the names of the rest. */
  private <T> List<T> definitions(Fields fields, String key, Function<Yaml.Entry, T> reader) {
    List<T> read = new ArrayList<>();
    for (Yaml.Entry entry : fields.map(key, Function.identity())) {
      problems
          .attempt(() -> reader.apply(entry))
          .ifPresentOrElse(read::add, () -> unreadable.add(entry.key().value()));
    }
    return read;
  }

  private ParamSpec param(Yaml.Entry entry) {
    Text name = identifier(entry.key(), "a param");
    if (entry.value() instanceof Yaml.Scalar && !entry.isNull()) {
      throw Values.wrong(entry, "'key: value' pairs")
          .hint("such as {type: INT, default: 1}")
          .abandon();
    }
    Fields fields = new Fields(entry, Section.PARAM, problems);
    boolean secret = fields.orElse("secret", Values::flag, false);
    if (secret) {
      fields.forbid("does not go with 'secret', whose value stays out of the spec", "default");
    }
    return fields.sure(
        new ParamSpec(
            name,
            fields.optional("type", Values::text),
            fields.optional("default", Values::text),
            fields.optional("example", Values::text),
            secret,
            fields.description()));
  }

  private CheckpointSpec checkpoint(Yaml.Entry entry) {
    if (entry.value() instanceof Yaml.Scalar scalar) {
      if (!scalar.text().value().equals("none")) {
        throw Values.wrong(entry, "'none', or 'every' and 'dir'")
            .hint("such as {every: 30s}")
            .abandon();
      }
      return new CheckpointSpec(false, null, null);
    }
    Fields fields = new Fields(entry, Section.CHECKPOINT, problems);
    Duration every = fields.optional("every", Values::positiveDuration);
    if (every != null && every.toMillis() < 10) {
      fields.fail(
          ProblemKind.BAD_VALUE.at(
              fields.place("every"), "Flink takes a checkpoint at most every 10ms"));
    }
    return fields.sure(new CheckpointSpec(true, every, fields.optional("dir", Values::text)));
  }

  private EnvironmentSpec environment(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.ENVIRONMENT, problems);
    return fields.sure(
        new EnvironmentSpec(
            identifier(entry.key(), "an environment"),
            fields.map("params", Values::named),
            fields.optional("checkpoint", this::checkpoint),
            fields.map("flink", TableReader::option),
            fields.map("sources", tables::change),
            fields.map("sinks", tables::change)));
  }

  /** These names are typed on command lines, and become the names of environment variables. */
  private static Text identifier(Text name, String what) {
    if (!name.value().matches("[A-Za-z][A-Za-z0-9_-]{0,99}")) {
      throw ProblemKind.BAD_VALUE
          .at(name.location(), "'" + name + "' cannot be the name of " + what)
          .hint("start with a letter from A to Z, and go on with those, digits, '_' or '-'")
          .abandon();
    }
    return name;
  }
}

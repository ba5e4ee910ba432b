package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.*;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds the tree of one file from the parser's events, within limits on its depth and size. */
final class YamlReader {
  static final int MAX_DEPTH = 100;

  /** With aliases written out. A spec of the largest size, without aliases, has fewer. */
  static final int MAX_NODES = 1_000_000;

  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private record Anchored(Yaml node, int size, int height) {}

  private final SourceFile file;
  private final Problems problems;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int nodes;
  private int deepest;
  private boolean misread;
  private int lastIndex;
  private int lastOffset;

  private YamlReader(SourceFile file, Problems problems) {
    this.file = file;
    this.problems = problems;
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(file.text().length() + 1)
            .build();
    this.events = new Parse(settings).parseString(file.text()).iterator();
  }

  static Yaml read(SourceFile file, Problems problems) {
    YamlReader reader = new YamlReader(file, problems);
    try {
      return reader.document();
    } catch (MarkedYamlEngineException e) {
      throw reader.misread ? Abandoned.quietly() : reader.syntaxError(e).abandon();
    } catch (ReaderException e) {
      int offset = Math.max(0, file.text().indexOf(e.getCodePoint()));
      throw ProblemKind.YAML_SYNTAX
          .at(
              new Location(file, offset, offset + 1),
              "YAML does not allow the character U+%04X".formatted(e.getCodePoint()))
          .hint("remove it, and save the file as UTF-8")
          .abandon();
    } catch (YamlEngineException e) {
      throw ProblemKind.YAML_SYNTAX
          .at(file.start(), "this is not YAML: " + e.getMessage())
          .abandon();
    }
  }

  private Yaml document() {
    events.next();
    if (!(events.next() instanceof DocumentStartEvent)) {
      throw ProblemKind.MISSING_KEY
          .at(file.start(), "the file is empty")
          .hint("a spec starts with 'millrace: 1'")
          .abandon();
    }
    Yaml root = node(events.next(), 1, false);
    events.next();
    if (events.next() instanceof DocumentStartEvent second) {
      Event content = events.next();
      if (!(content instanceof ScalarEvent scalar
          && scalar.getValue().isEmpty()
          && !(events.next() instanceof DocumentEndEvent
              && events.next() instanceof DocumentStartEvent))) {
        throw ProblemKind.YAML_SYNTAX
            .at(place(second), "a file holds one spec, but a second document starts here")
            .abandon();
      }
    }
    if (misread) {
      throw Abandoned.quietly();
    }
    return root;
  }

  private Yaml node(Event event, int depth, boolean inFlow) {
    Location location = place(event);
    if (event instanceof AliasEvent alias) {
      Anchored target = anchors.get(alias.getAlias().getValue());
      if (target == null) {
        throw ProblemKind.YAML_SYNTAX
            .at(location, "no anchor '&" + alias.getAlias() + "' ends before this alias")
            .hint(Suggestions.hint(alias.getAlias().getValue(), anchors.keySet()))
            .abandon();
      }
      count(target.size(), depth + target.height(), location);
      return target.node();
    }
    int nodesBefore = nodes;
    int deepestBefore = deepest;
    deepest = 0;
    count(1, depth, location);
    Yaml node;
    if (event instanceof ScalarEvent scalar) {
      node = scalar(scalar, location, inFlow);
    } else if (event instanceof SequenceStartEvent start) {
      node = sequence(location, depth, start.isFlow());
    } else {
      node = mapping(location, depth, ((MappingStartEvent) event).isFlow());
    }
    Anchored anchored = new Anchored(node, nodes - nodesBefore, deepest - depth);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private Yaml scalar(ScalarEvent event, Location location, boolean inFlow) {
    if (event.getTag().isPresent()) {
      misread(
          ProblemKind.NEEDS_QUOTES
              .at(location, "YAML reads a value that starts with '!' as a tag")
              .hint("put the value in double quotes"));
    } else if (inFlow && event.isPlain()) {
      FlowScalars.cutShort(new Text(event.getValue(), location)).ifPresent(this::misread);
    }
    // The text's weight counts too, so that aliases cannot multiply one long value.
    count(event.getValue().length() / 64, 0, location);
    return new Yaml.Scalar(
        new Text(event.getValue(), location), event.isPlain() && NULLS.contains(event.getValue()));
  }

  private Yaml sequence(Location location, int depth, boolean flow) {
    List<Yaml> items = new ArrayList<>();
    for (Event event = events.next(); !(event instanceof SequenceEndEvent); event = events.next()) {
      items.add(node(event, depth + 1, flow));
    }
    return new Yaml.Sequence(location, items);
  }

  private Yaml mapping(Location location, int depth, boolean flow) {
    Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
    Set<String> merged = new HashSet<>();
    for (Event event = events.next(); !(event instanceof MappingEndEvent); event = events.next()) {
      Yaml keyNode = node(event, depth + 1, flow);
      if (!(keyNode instanceof Yaml.Scalar scalar)) {
        throw misread
            ? Abandoned.quietly()
            : ProblemKind.BAD_VALUE.at(keyNode.location(), "a key must be plain text").abandon();
      }
      Text key = scalar.text();
      Yaml value = node(events.next(), depth + 1, flow);
      if (key.value().equals("<<") && !key.isQuoted()) {
        merge(value, entries, merged);
        continue;
      }
      Yaml.Entry earlier = entries.get(key.value());
      if (earlier == null || merged.remove(key.value())) {
        entries.put(key.value(), new Yaml.Entry(key, value));
      } else if (!misread) {
        problems.add(
            ProblemKind.REPEATED_KEY
                .at(key.location(), "'" + key + "' is given twice")
                .hint("the first is on line " + earlier.key().location().line()));
      }
    }
    return new Yaml.Mapping(location, List.copyOf(entries.values()));
  }

  private static void merge(Yaml value, Map<String, Yaml.Entry> entries, Set<String> merged) {
    for (Yaml part : value instanceof Yaml.Sequence list ? list.items() : List.of(value)) {
      if (!(part instanceof Yaml.Mapping mapping)) {
        throw ProblemKind.BAD_VALUE
            .at(part.location(), "'<<' takes a mapping, or a list of them")
            .abandon();
      }
      for (Yaml.Entry entry : mapping.entries()) {
        if (entries.putIfAbsent(entry.key().value(), entry) == null) {
          merged.add(entry.key().value());
        }
      }
    }
  }

  private void count(int added, int depth, Location location) {
    nodes += added;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw ProblemKind.TOO_LARGE
          .at(location, "the spec is nested more than " + MAX_DEPTH + " deep")
          .abandon();
    }
    if (nodes > MAX_NODES) {
      throw ProblemKind.TOO_LARGE
          .at(location, "with its aliases written out, the spec has more than a million values")
          .abandon();
    }
  }

  /** After one of these the tree is not what the author meant, so nothing more is made of it. */
  private void misread(Problem problem) {
    misread = true;
    problems.add(problem);
  }

  private Problem syntaxError(MarkedYamlEngineException e) {
    int offset = offset(e.getProblemMark().or(e::getContextMark));
    Location location = new Location(file, offset, Math.min(offset + 1, file.text().length()));
    String line =
        file.text().substring(file.startOf(location.line()), file.startOf(location.line() + 1));
    String message =
        "this is not valid YAML: " + e.getProblem().replaceAll("(?s)\\. \\(Do not.*", "");
    String hint = "";
    if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")) {
      hint = "indent with spaces, not tabs";
    } else if (line.startsWith("```")) {
      hint = "remove the code fence around the spec";
    } else if (line.matches("(?s).*[-\\[,]\\s*\\*\\s*([],].*)?")) {
      hint = "write \"*\" in double quotes";
    } else if (line.matches("(?s).*(:|-) +['\"`@%*].*")
        || e.getProblem().contains("mapping values")) {
      hint =
          "a value that starts with a quote or a symbol, or holds ': ', goes in double quotes as a whole";
    } else if (e.getContextMark().isPresent()) {
      hint = e.getContext() + " that starts on line " + (e.getContextMark().get().getLine() + 1);
    }
    return ProblemKind.YAML_SYNTAX.at(location, message).hint(hint);
  }

  private Location place(Event event) {
    int start = offset(event.getStartMark());
    return new Location(file, start, offset(event.getEndMark()));
  }

  /** The parser counts code points. Marks come nearly in order, so each is found from the last. */
  private int offset(Optional<Mark> mark) {
    int index = mark.map(Mark::getIndex).orElse(0);
    lastOffset = file.text().offsetByCodePoints(lastOffset, index - lastIndex);
    lastIndex = index;
    return lastOffset;
  }
}

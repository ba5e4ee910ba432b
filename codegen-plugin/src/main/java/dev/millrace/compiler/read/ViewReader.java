package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.ChecksSpec;
import dev.millrace.compiler.spec.Item;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.spec.WindowSpec;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads views. */
final class ViewReader {
  private static final String[] STEP_KEYS =
      "from as join unnest where deduplicate window group-by aggregate having select except distinct top order-by limit"
          .split(" ");

  private final Problems problems;

  ViewReader(Problems problems) {
    this.problems = problems;
  }

  ViewSpec view(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.VIEW, problems);
    ChecksSpec checks = TableReader.checks(fields);
    if (!fields.has("checks")) {
      fields.forbid("needs 'checks' in a view", "on-error");
    }
    At<ViewSpec.Late> late =
        fields.optional("late", value -> Values.choice(value, ViewSpec.Late.class));
    Duration stateTtl = fields.optional("state-ttl", Values::positiveDuration);
    Text renamedFrom = fields.optional("renamed-from", Values::name);
    ViewSpec.Body body = body(fields);
    return new ViewSpec(
        Values.name(entry.key()),
        fields.description(),
        fields.sure(body),
        checks,
        late,
        stateTtl,
        renamedFrom);
  }

  private ViewSpec.@Nullable Body body(Fields fields) {
    if (fields.has("sql")) {
      fields.forbid("does not go with 'sql'", "union");
      fields.forbid("does not go with 'sql'; give it a view of its own", STEP_KEYS);
      return fields.optional("sql", value -> new ViewSpec.Query(Values.text(value)));
    }
    if (fields.has("union")) {
      fields.forbid("does not go with 'union'; give it a view of its own", STEP_KEYS);
      return fields.optional("union", value -> new ViewSpec.Union(Values.texts(value)));
    }
    return steps(fields);
  }

  private ViewSpec.Steps steps(Fields fields) {
    Text from = fields.required("from", Values::text);
    Text alias = fields.optional("as", Values::name);
    List<JoinSpec> joins = fields.list("join", this::join);
    List<ViewSpec.Unnest> unnests = fields.list("unnest", this::unnest);
    Text where = fields.optional("where", Values::text);
    ViewSpec.Deduplicate deduplicate = fields.optional("deduplicate", this::deduplicate);
    WindowSpec window = fields.optional("window", this::window);
    List<Item> keys = items(fields, "group-by");
    List<Named> aggregates = fields.orElse("aggregate", this::aggregates, List.of());
    ViewSpec.Grouping grouping = null;
    if (keys.size() + aggregates.size() > 0) {
      grouping =
          new ViewSpec.Grouping(
              fields.place(keys.isEmpty() ? "aggregate" : "group-by"), keys, aggregates);
    } else if (fields.isWhole()) {
      fields.forbid("needs 'group-by' or 'aggregate'; to filter rows, use 'where'", "having");
    }
    Text having = fields.optional("having", Values::text);
    List<Item> select = items(fields, "select");
    List<Text> except = fields.list("except", Values::text);
    Location distinct =
        fields.orElse("distinct", Values::flag, false) ? fields.place("distinct") : null;
    ViewSpec.Top top = fields.optional("top", this::top);
    List<Text> orderBy = fields.list("order-by", Values::text);
    At<Integer> limit = fields.optional("limit", Values::count);
    return new ViewSpec.Steps(
        fields.sure(from),
        alias,
        joins,
        unnests,
        where,
        deduplicate,
        window,
        grouping,
        having,
        select,
        except,
        distinct,
        top,
        orderBy,
        limit);
  }

  private List<Item> items(Fields fields, String key) {
    return fields.list(key, this::item).stream().flatMap(List::stream).toList();
  }

  private List<Item> item(Yaml.Entry entry) {
    if (entry.value() instanceof Yaml.Mapping mapping && !mapping.entries().isEmpty()) {
      return problems.each(
          mapping.entries(), pair -> new Item(Values.name(pair.key()), Values.text(pair)));
    }
    return List.of(new Item(null, Values.text(entry)));
  }

  /** A mapping, or a list of pairs as in {@code select}. */
  private List<Named> aggregates(Yaml.Entry entry) {
    return problems.each(
        Values.items(entry).stream().flatMap(item -> Values.entries(item).stream()).toList(),
        Values::named);
  }

  private JoinSpec join(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.JOIN, problems);
    Text with = fields.required("with", Values::text);
    Text alias = fields.optional("as", Values::name);
    JoinSpec.Type type =
        fields.orElse(
            "type",
            value -> Values.choice(value, JoinSpec.Type.class).value(),
            JoinSpec.Type.INNER);
    Text on = null;
    if (type == JoinSpec.Type.CROSS) {
      fields.forbid("does not go with a cross join", "on");
    } else if (fields.isWhole()) {
      on = fields.required("on", Values::text);
    }
    if (type != JoinSpec.Type.INNER && type != JoinSpec.Type.LEFT) {
      fields.forbid("is for inner and left joins", "as-of");
    }
    if (fields.has("as-of")) {
      fields.forbid("does not go with 'as-of', whose state Flink cleans up by itself", "state-ttl");
    }
    Text asOf = fields.optional("as-of", Values::text);
    Duration stateTtl = fields.optional("state-ttl", Values::positiveDuration);
    return new JoinSpec(fields.sure(with), alias, on, type, asOf, stateTtl);
  }

  private ViewSpec.Unnest unnest(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.UNNEST, problems);
    Text of = fields.required("of", Values::text);
    List<Text> as =
        fields.required("as", value -> problems.each(Values.items(value), Values::name));
    boolean keepEmpty = fields.orElse("keep-empty", Values::flag, false);
    return new ViewSpec.Unnest(fields.sure(of), fields.sure(as), keepEmpty);
  }

  private ViewSpec.Deduplicate deduplicate(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.DEDUPLICATE, problems);
    List<Text> key = fields.required("key", Values::texts);
    boolean keepLast =
        fields.orElse(
            "keep", value -> Values.word(value, "first", "last").value().equals("last"), false);
    Text by = fields.optional("by", Values::text);
    return new ViewSpec.Deduplicate(entry.key().location(), fields.sure(key), keepLast, by);
  }

  private WindowSpec window(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.WINDOW, problems);
    WindowSpec.Type type =
        fields.sure(
            fields.orElse(
                "type",
                value -> Values.choice(value, WindowSpec.Type.class).value(),
                WindowSpec.Type.TUMBLE));
    Text on = fields.optional("on", Values::text);
    Duration offset = fields.orElse("offset", ViewReader::offset, Duration.ZERO);
    boolean session = type == WindowSpec.Type.SESSION;
    if (session) {
      fields.forbid(
          "does not go with a session window, which has a 'gap'", "size", "every", "offset");
    } else {
      fields.forbid("is for 'type: session'", "gap");
    }
    Duration size =
        fields.isWhole()
            ? fields.required(session ? "gap" : "size", Values::positiveDuration)
            : null;
    Duration every = size;
    if (type == WindowSpec.Type.TUMBLE) {
      fields.forbid("is for 'type: hop' and 'type: cumulate'", "every");
    } else if (!session) {
      every = fields.required("every", Values::positiveDuration);
    }
    if (fields.sure(size).toMillis() % fields.sure(every).toMillis() != 0) {
      fields.fail(
          ProblemKind.BAD_VALUE.at(
              fields.place("every"), "a window's 'size' must be a whole multiple of its 'every'"));
    }
    return new WindowSpec(
        entry.key().location(), type, on, fields.sure(size), fields.sure(every), offset);
  }

  private static Duration offset(Yaml.Entry entry) {
    Text text = Values.text(entry);
    if (!text.value().startsWith("-")) {
      return Values.duration(entry);
    }
    Yaml unsigned = new Yaml.Scalar(text.slice(1, text.value().length()), false);
    return Values.duration(new Yaml.Entry(entry.key(), unsigned)).negated();
  }

  private ViewSpec.Top top(Yaml.Entry entry) {
    Fields fields = new Fields(entry, Section.TOP, problems);
    At<Integer> n = fields.required("n", Values::count);
    List<Text> per = fields.list("per", Values::text);
    List<Text> orderBy = fields.required("order-by", Values::texts);
    Text rank = fields.optional("rank", Values::name);
    return new ViewSpec.Top(
        entry.key().location(), fields.sure(n).value(), per, fields.sure(orderBy), rank);
  }
}

package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.sql.parser.ddl.SqlAddJar;
import org.apache.flink.sql.parser.ddl.SqlAlterTable;
import org.apache.flink.sql.parser.ddl.SqlAlterTableRename;
import org.apache.flink.sql.parser.ddl.SqlCreateCatalog;
import org.apache.flink.sql.parser.ddl.SqlCreateDatabase;
import org.apache.flink.sql.parser.ddl.SqlCreateFunction;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.SqlCreateTableAs;
import org.apache.flink.sql.parser.ddl.SqlCreateView;
import org.apache.flink.sql.parser.ddl.SqlDropFunction;
import org.apache.flink.sql.parser.ddl.SqlDropTable;
import org.apache.flink.sql.parser.ddl.SqlDropView;
import org.apache.flink.sql.parser.ddl.SqlReset;
import org.apache.flink.sql.parser.ddl.SqlSet;
import org.apache.flink.sql.parser.ddl.SqlTableOption;
import org.apache.flink.sql.parser.ddl.SqlUseCatalog;
import org.apache.flink.sql.parser.ddl.SqlUseDatabase;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.sql.parser.dml.SqlBeginStatementSet;
import org.apache.flink.sql.parser.dml.SqlEndStatementSet;
import org.apache.flink.sql.parser.dml.SqlExecute;
import org.apache.flink.sql.parser.dml.SqlStatementSet;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.Column;
import org.jspecify.annotations.Nullable;

/** Reads a script's statements in order, as the SQL client would, and runs none of its jobs. */
final class Session {
  private static final Pattern BARE_SETTING =
      Pattern.compile(
          "(?is)(?:SET\\s+([^'\\s=]+)\\s*=\\s*(?:'([^']*)'|([^\\s]+))|RESET\\s+([^'\\s]+))\\s*");

  /**
   * A {@code CREATE FUNCTION}.
   *
   * @param type the name of its class
   */
  record UserFunction(String name, String type, Location place) {}

  private final Secrets secrets;
  private final Script script;
  private final FlinkSql sql;
  private final Spelling spelling;
  private final Catalog catalog;
  private final Settings settings;
  private final UserFunctions classes;
  private final Problems problems;
  private final Map<String, UserFunction> functions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Insert> inserts = new ArrayList<>();

  /** What statements with problems would have defined, so that its absence is not reported too. */
  private final Set<String> missing = new HashSet<>();

  private @Nullable Location openSet;

  /** How many of the inserts belong to jobs that have been started. */
  private int started;

  Session(SourceFile file, UserFunctions classes, Problems problems) {
    this.secrets = new Secrets(file);
    this.script = new Script(secrets.masked());
    this.sql = new FlinkSql(TableEnvironment.create(EnvironmentSettings.inStreamingMode()));
    this.spelling = new Spelling(script, sql);
    this.catalog = new Catalog(script, sql, spelling);
    this.settings = new Settings(secrets, problems);
    this.classes = classes;
    this.problems = problems;
  }

  Secrets secrets() {
    return secrets;
  }

  Script script() {
    return script;
  }

  FlinkSql sql() {
    return sql;
  }

  Spelling spelling() {
    return spelling;
  }

  Catalog catalog() {
    return catalog;
  }

  Settings settings() {
    return settings;
  }

  Collection<UserFunction> functions() {
    return functions.values();
  }

  List<Insert> inserts() {
    return inserts;
  }

  void read() {
    for (Location statement : script.statements()) {
      if (firstWord(statement).matches("QUIT|EXIT")) {
        leaveOut(statement, "the client stops here, so all that follows is left out");
        break;
      }
      int failures = problems.failures();
      problems.check(
          () -> FlinkErrors.guard(() -> read(statement), failure -> refused(statement, failure)));
      if (problems.failures() > failures) {
        Refusals.definedBy(statement).ifPresent(missing::add);
      }
    }
    if (openSet != null) {
      problems.add(
          ProblemKind.CANNOT_IMPORT.at(openSet, "this statement set has no END, so it never runs"));
    }
    settings.finish();
  }

  private Problem refused(Location statement, Throwable failure) {
    Problem problem = Refusals.ofFlink(script, statement, failure);
    if (problem.kind() != ProblemKind.SQL_SYNTAX && namesMissing(statement)) {
      throw Abandoned.quietly();
    }
    return problem;
  }

  private boolean namesMissing(Location statement) {
    return Token.split(statement.text()).stream().anyMatch(word -> missing.contains(word.name()));
  }

  private Location read(Location place) {
    Matcher bare = BARE_SETTING.matcher(place.text());
    if (bare.matches() && bare.group(4) != null) {
      settings.reset(bare.group(4));
    } else if (bare.matches()) {
      settings.set(bare.group(1), Objects.requireNonNullElse(bare.group(2), bare.group(3)), place);
    } else if (firstWord(place).matches("SHOW|DESC|DESCRIBE|EXPLAIN|HELP|CLEAR")) {
      leaveOut(place, "this statement only shows something, and is left out");
    } else {
      run(sql.parseQuery(script.inPlace(place)), place);
    }
    return place;
  }

  private void run(SqlNode node, Location place) {
    if (node instanceof SqlExecute execute) {
      run(execute.getStatement(), place);
    } else if (node instanceof SqlStatementSet set) {
      problems.each(set.getInserts(), insert -> add(insert, script.at(insert)));
      start(place);
    } else if (node instanceof SqlBeginStatementSet && openSet == null) {
      openSet = place;
    } else if (node instanceof SqlEndStatementSet && openSet != null) {
      start(openSet);
      openSet = null;
    } else if (node instanceof RichSqlInsert insert) {
      add(insert, place);
      if (openSet == null) {
        start(place);
      }
    } else if (openSet != null) {
      throw ProblemKind.CANNOT_IMPORT.at(place, "a statement set holds only inserts").abandon();
    } else if (node.isA(SqlKind.QUERY)) {
      inserts.add(Insert.shown(catalog.query(node), place));
      start(place);
    } else if (node instanceof SqlSet set && set.getKey() != null) {
      settings.set(set.getKeyString(), set.getValueString(), place);
    } else if (node instanceof SqlSet) {
      leaveOut(place, "this statement only shows something, and is left out");
    } else if (node instanceof SqlReset reset) {
      settings.reset(reset.getKeyString());
    } else {
      define(node, place);
    }
  }

  private void define(SqlNode node, Location place) {
    if (node instanceof SqlCreateTableAs create) {
      createAndFill(create, place);
    } else if (node instanceof SqlCreateTable create) {
      if (create.getDistribution() != null) {
        throw ProblemKind.CANNOT_IMPORT.at(place, "a spec has no DISTRIBUTED BY").abandon();
      }
      catalog.create(create, place);
    } else if (node instanceof SqlCreateView create) {
      catalog.create(create, place);
    } else if (node instanceof SqlCreateFunction create) {
      function(create, place);
    } else if (node instanceof SqlAlterTable alter && !(node instanceof SqlAlterTableRename)) {
      catalog.change(alter.getTableName(), script.inPlace(place), place);
    } else if (node instanceof SqlDropTable || node instanceof SqlDropView) {
      SqlIdentifier name = Nodes.all(node, SqlIdentifier.class).get(0);
      catalog.change(
          name, place.text().replaceFirst("(?i)^(DROP\\s+(TEMPORARY\\s+)?)VIEW", "$1TABLE"), place);
    } else if (node instanceof SqlAddJar) {
      needsJar(place);
    } else if (onlyNamesThings(node)) {
      sql.environment().executeSql(script.inPlace(place));
    } else if (node instanceof SqlDropFunction drop
        && (drop.getIfExists() || functions.containsKey(last(drop.getFunctionIdentifier())))) {
      leaveOut(place, "a spec keeps its functions, so this statement is left out");
    } else {
      throw Refusals.ofKind(node, place).abandon();
    }
  }

  private static boolean onlyNamesThings(SqlNode node) {
    return node instanceof SqlCreateDatabase
        || node instanceof SqlUseDatabase
        || node instanceof SqlUseCatalog
        || (node instanceof SqlCreateCatalog create
            && Nodes.all(create.getPropertyList(), SqlTableOption.class).stream()
                .anyMatch(
                    option ->
                        option.getKeyString().equals("type")
                            && option.getValueString().equals("generic_in_memory")));
  }

  private boolean add(RichSqlInsert insert, Location place) {
    if (insert.getTargetTableID() instanceof SqlIdentifier name
        && missing.contains(Syntax.lastName(name))) {
      throw Abandoned.quietly();
    }
    return inserts.add(Insert.of(insert, place, catalog, spelling));
  }

  private void createAndFill(SqlCreateTableAs create, Location place) {
    if (create.getColumnList().size() + create.getTableConstraints().size() > 0
        || create.getWatermark().isPresent()
        || create.getPartitionKeyList().size() > 0
        || create.getDistribution() != null) {
      throw ProblemKind.CANNOT_IMPORT
          .at(place, "CREATE TABLE AS cannot be imported with columns or keys of its own")
          .hint("write it as CREATE TABLE and INSERT INTO")
          .abandon();
    }
    Query query = catalog.query(create.getAsQuery());
    Table table = catalog.create(create, query.columns(query.node()), place);
    List<String> filled = table.persisted().stream().map(Column::getName).toList();
    inserts.add(new Insert(place, query, table, filled, Map.of(), false));
    start(place);
  }

  private void function(SqlCreateFunction create, Location place) {
    String name = last(create.getFunctionIdentifier());
    if ("PYTHON".equalsIgnoreCase(create.getFunctionLanguage())) {
      throw ProblemKind.CANNOT_IMPORT
          .at(place, "a spec's functions are Java classes, and this one is in Python")
          .abandon();
    }
    String type = create.getFunctionClassName().getValueAs(String.class);
    UserFunction earlier = functions.get(name);
    if (earlier == null) {
      sql.environment()
          .createTemporarySystemFunction(
              name, classes.load(new Text(type, script.at(create.getFunctionClassName()))));
      functions.put(name, new UserFunction(name, type, place));
    } else if (!earlier.type().equals(type) && !create.isIfNotExists()) {
      throw ProblemKind.NAME_CLASH
          .at(place, "line %d gives '%s' another class".formatted(earlier.place().line(), name))
          .abandon();
    }
    if (!create.getResourceInfos().isEmpty()) {
      needsJar(place);
    }
  }

  /**
   * All jobs of the script become one, which is right only if they neither differ nor take turns.
   */
  private void start(Location place) {
    List<Insert> earlier = List.copyOf(inserts.subList(0, started));
    List<Insert> job = List.copyOf(inserts.subList(started, inserts.size()));
    started = inserts.size();
    settings.startJob(place);
    for (Insert insert : job) {
      earlier.forEach(
          before -> Refusals.ofOrder(before, insert, settings).ifPresent(problems::add));
    }
  }

  private void needsJar(Location place) {
    leaveOut(
        place, "the jar is left out; what the job needs of it must be a dependency in pom.xml");
  }

  private void leaveOut(Location place, String message) {
    problems.add(ProblemKind.IMPORT_CHOICE.at(place, message));
  }

  private String firstWord(Location statement) {
    return script.word(script.tokenFrom(statement.start()));
  }

  private static String last(String[] names) {
    return names[names.length - 1];
  }
}

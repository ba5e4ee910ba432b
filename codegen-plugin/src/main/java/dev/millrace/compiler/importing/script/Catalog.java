package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.runtime.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.SqlCreateView;
import org.apache.flink.sql.parser.ddl.SqlTableColumn;
import org.apache.flink.sql.parser.ddl.SqlTableOption;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.apache.flink.table.types.utils.TypeConversions;

/**
 * The tables and views of a script so far. Flink keeps them in memory and resolves their names, and
 * no connector is ever made. A view is kept as a table with its columns, since Flink would plan it.
 */
final class Catalog {
  private static final String VIEW = "millrace.view";

  /** A temporary table hides a permanent one of the same name. */
  private record Key(ObjectIdentifier identifier, boolean isTemporary) {}

  private final Script script;
  private final FlinkSql sql;
  private final Spelling spelling;
  private final TableEnvironment flink;
  private final CatalogManager catalogs;
  private final Map<Key, Table.Declaration> declarations = new HashMap<>();
  private final List<Table> tables = new ArrayList<>();
  private final List<View> views = new ArrayList<>();
  private final Map<View, Location> outdated = new HashMap<>();

  /** What was typed for a computed column, by Flink's rewriting, which LIKE passes on. */
  private final Map<String, String> typed = new HashMap<>();

  Catalog(Script script, FlinkSql sql, Spelling spelling) {
    this.script = script;
    this.sql = sql;
    this.spelling = spelling;
    this.flink = sql.environment();
    this.catalogs = ((TableEnvironmentImpl) flink).getCatalogManager();
  }

  /** Every table that was created, as it was then. */
  List<Table> tables() {
    return tables;
  }

  List<View> views() {
    return views;
  }

  String expressionOf(Column.ComputedColumn column) {
    String rewritten = column.getExpression().asSerializableString();
    return typed.getOrDefault(rewritten, rewritten);
  }

  Query query(SqlNode node) {
    return new Query(node, sql.validate(node), script, this::find);
  }

  Definition find(SqlIdentifier name) {
    Definition found =
        lookUp(name)
            .orElseThrow(
                () ->
                    ProblemKind.UNKNOWN_RELATION
                        .at(script.at(name), "the script has no table '" + name + "' at this point")
                        .hint("put its CREATE TABLE before this statement")
                        .abandon());
    if (found instanceof View view && outdated.containsKey(view)) {
      throw ProblemKind.CANNOT_IMPORT
          .at(script.at(name), "what '" + name + "' reads has changed since it was created")
          .hint("create the view after line " + outdated.get(view).line())
          .abandon();
    }
    return found;
  }

  void create(SqlCreateTable create, Location place) {
    Key key = new Key(identifier(create.getTableName()), create.isTemporary());
    boolean isNew = !exists(key);
    flink.executeSql(withUnenforcedKey(script.inPlace(place)));
    if (isNew) {
      ResolvedSchema schema = declare(key, create, place).schema();
      for (SqlTableColumn.SqlComputedColumn column : computed(create)) {
        if (schema.getColumn(column.getName().getSimple()).orElse(null)
            instanceof Column.ComputedColumn resolved) {
          typed.put(
              resolved.getExpression().asSerializableString(),
              spelling.expression(column.getExpr()));
        }
      }
    }
  }

  /** Makes the table of a {@code CREATE TABLE AS}. */
  Table create(SqlCreateTable create, List<RowType.RowField> columns, Location place) {
    TableDescriptor.Builder table = TableDescriptor.forConnector("").schema(schema(columns, false));
    for (SqlTableOption option : Nodes.all(create.getPropertyList(), SqlTableOption.class)) {
      table.option(option.getKeyString(), option.getValueString());
    }
    create.getComment().ifPresent(comment -> table.comment(comment.getValueAs(String.class)));
    Key key = new Key(identifier(create.getTableName()), create.isTemporary());
    register(key, table.build());
    return declare(key, create, place);
  }

  void create(SqlCreateView create, Location place) {
    Key key = new Key(identifier(create.getViewName()), create.isTemporary());
    if (create.isIfNotExists() && exists(key)) {
      return;
    }
    Query query = query(create.getQuery());
    List<String> names =
        Syntax.items(create.getFieldList()).stream().map(SqlNode::toString).toList();
    int count = query.columns(query.node()).size();
    if (!names.isEmpty() && names.size() != count) {
      throw ProblemKind.CANNOT_IMPORT
          .at(
              place,
              "the view names %d columns, but its query has %d".formatted(names.size(), count))
          .abandon();
    }
    String description =
        create.getComment().map(comment -> comment.getValueAs(String.class)).orElse("");
    View view =
        new View(
            key.identifier().getObjectName(), query, query.node(), names, description, place, null);
    register(
        key,
        TableDescriptor.forConnector("none")
            .schema(schema(view.fields(), true))
            .option(VIEW, Integer.toString(views.size()))
            .build());
    views.add(view);
  }

  /** Runs an {@code ALTER} or a {@code DROP}, which views over that name would follow in Flink. */
  void change(SqlIdentifier name, String statement, Location place) {
    Optional<Location> changed = lookUp(name).map(Definition::place);
    flink.executeSql(statement);
    for (View view : views) {
      if (view.query().reads().stream()
          .anyMatch(read -> changed.equals(Optional.of(read.place())))) {
        outdated.putIfAbsent(view, place);
      }
    }
  }

  private Optional<Definition> lookUp(SqlIdentifier name) {
    return catalogs.getTable(identifier(name)).map(this::definition);
  }

  private Definition definition(ContextResolvedTable found) {
    ResolvedCatalogTable table = found.getResolvedTable();
    String view = table.getOptions().get(VIEW);
    if (view != null) {
      return views.get(Integer.parseInt(view));
    }
    return new Table(
        found.getIdentifier().getObjectName(),
        requireNonNull(declarations.get(new Key(found.getIdentifier(), found.isTemporary()))),
        table.getResolvedSchema(),
        table.getPartitionKeys(),
        Objects.requireNonNullElse(table.getComment(), ""),
        table.getOptions());
  }

  private Table declare(Key key, SqlCreateTable create, Location place) {
    Map<String, Location> columns = new HashMap<>();
    for (SqlTableColumn column : Nodes.all(create.getColumnList(), SqlTableColumn.class)) {
      columns.put(column.getName().getSimple(), script.element(script.at(column.getName())));
    }
    Map<String, Location> options = new LinkedHashMap<>();
    for (SqlTableOption option : Nodes.all(create.getPropertyList(), SqlTableOption.class)) {
      options.put(option.getKeyString(), script.around(Nodes.children(option)));
    }
    declarations.put(key, new Table.Declaration(place, columns, options, differences(key, create)));
    Table table = (Table) find(create.getTableName());
    tables.add(table);
    return table;
  }

  private List<Problem> differences(Key key, SqlCreateTable create) {
    List<SqlNode> expressions = computed(create).stream().map(column -> column.getExpr()).toList();
    if (expressions.isEmpty()) {
      return List.of();
    }
    SqlSelect select =
        (SqlSelect) sql.parseQuery("SELECT 1 FROM " + key.identifier().asSerializableString());
    select.setSelectList(new SqlNodeList(expressions, SqlParserPos.ZERO));
    return Differences.in(select.getSelectList(), sql.validate(select), script);
  }

  /** Earlier versions of Flink took a key without NOT ENFORCED, and none ever enforced one. */
  private static String withUnenforcedKey(String statement) {
    Script text = new Script(new SourceFile("", statement));
    for (int index = 0; index < text.tokens().size(); index++) {
      int last = text.word(index + 2).equals("(") ? text.closing(index + 2) : index + 1;
      if (text.word(index).equals("PRIMARY") && !text.word(last + 1).matches("NOT|ENFORCED")) {
        int end = text.tokens().get(last).end();
        return statement.substring(0, end) + " NOT ENFORCED" + statement.substring(end);
      }
    }
    return statement;
  }

  private static List<SqlTableColumn.SqlComputedColumn> computed(SqlCreateTable create) {
    return Nodes.all(create.getColumnList(), SqlTableColumn.SqlComputedColumn.class);
  }

  private static Schema schema(List<RowType.RowField> columns, boolean keepsTimes) {
    Schema.Builder schema = Schema.newBuilder();
    boolean needsWatermark = keepsTimes;
    for (RowType.RowField column : columns) {
      String name = column.getName();
      if (keepsTimes && Times.isProcessingTime(column.getType())) {
        schema.columnByExpression(name, "PROCTIME()");
      } else {
        schema.column(
            name,
            TypeConversions.fromLogicalToDataType(
                LogicalTypeUtils.removeTimeAttributes(column.getType())));
      }
      if (needsWatermark && Times.isEventTime(column.getType())) {
        schema.watermark(name, Sql.quote(name));
        needsWatermark = false;
      }
    }
    return schema.build();
  }

  private void register(Key key, TableDescriptor table) {
    String path = key.identifier().asSerializableString();
    if (key.isTemporary()) {
      flink.createTemporaryTable(path, table);
    } else {
      flink.createTable(path, table);
    }
  }

  private boolean exists(Key key) {
    return catalogs
        .getTable(key.identifier())
        .filter(table -> table.isTemporary() == key.isTemporary())
        .isPresent();
  }

  private ObjectIdentifier identifier(SqlIdentifier name) {
    return catalogs.qualifyIdentifier(UnresolvedIdentifier.of(name.names));
  }
}

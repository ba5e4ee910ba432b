package dev.millrace.compiler.sql;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The types that Flink's validator gave to the parts of a query, found by their place in its text.
 */
public final class Types {
  private final Map<SqlParserPos, RelDataType> byPosition = new HashMap<>();
  private final RelDataType row;

  Types(SqlValidator validator, SqlNode validated) {
    this.row = validator.getValidatedNodeType(validated);
    validated.accept(
        new SqlBasicVisitor<Void>() {
          @Override
          public @Nullable Void visit(SqlCall call) {
            if (call.getKind() != SqlKind.AS) {
              note(call);
            }
            return super.visit(call);
          }

          @Override
          public @Nullable Void visit(SqlIdentifier identifier) {
            return note(identifier);
          }

          @Override
          public @Nullable Void visit(SqlLiteral literal) {
            return note(literal);
          }

          private @Nullable Void note(SqlNode node) {
            RelDataType type = validator.getValidatedNodeTypeIfKnown(node);
            if (type != null) {
              byPosition.putIfAbsent(node.getParserPosition(), type);
            }
            return null;
          }
        });
  }

  /** The type of a node from another parse of the same text, if the validator gave it one. */
  public Optional<LogicalType> of(SqlNode node) {
    return Optional.ofNullable(byPosition.get(node.getParserPosition()))
        .map(FlinkTypeFactory::toLogicalType);
  }

  /** The columns of the query's result. */
  public RowType row() {
    return FlinkTypeFactory.toLogicalRowType(row);
  }
}

package dev.millrace.runtime;

import dev.millrace.runtime.plan.SqlOperation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.catalog.CatalogDescriptor;
import org.apache.flink.table.catalog.CommonCatalogOptions;
import org.apache.flink.table.catalog.GenericInMemoryCatalogFactoryOptions;
import org.apache.flink.table.utils.EncodingUtils;

/** A step that only SQL can say, over tables that are named for that one query. */
public final class Sql {
  private static final String SCRATCH_CATALOG = "millrace";
  private static final String SCRATCH_DATABASE = "views";

  private final String text;
  private final Map<String, Table> inputs = new LinkedHashMap<>();

  private Sql(String text) {
    this.text = text;
  }

  public static Sql query(String text) {
    return new Sql(text);
  }

  /** Lets the query read a table under a name. */
  public Sql with(String name, Table table) {
    inputs.put(name, table);
    return this;
  }

  /** Plans the query in the environment of its inputs. */
  public Table table() {
    return table(environmentOf(inputs.values().iterator().next()));
  }

  /** Plans a query, which need have no inputs. */
  public Table table(TableEnvironment environment) {
    return SqlOperation.reading(
        inputs.values(), withNames(environment, inputs, () -> environment.sqlQuery(text)));
  }

  /**
   * Does some work while the tables, and no others, can be read under their names. The names live
   * in a catalog of their own, so that they cannot clash with those of a hand-written job.
   */
  public static <T> T withNames(
      TableEnvironment environment, Map<String, Table> tables, Supplier<T> work) {
    String catalog = environment.getCurrentCatalog();
    String database = environment.getCurrentDatabase();
    if (environment.getCatalog(SCRATCH_CATALOG).isEmpty()) {
      Configuration options = new Configuration();
      options.set(
          CommonCatalogOptions.CATALOG_TYPE, GenericInMemoryCatalogFactoryOptions.IDENTIFIER);
      options.set(GenericInMemoryCatalogFactoryOptions.DEFAULT_DATABASE, SCRATCH_DATABASE);
      environment.createCatalog(SCRATCH_CATALOG, CatalogDescriptor.of(SCRATCH_CATALOG, options));
    }
    environment.useCatalog(SCRATCH_CATALOG);
    try {
      tables.forEach((name, table) -> environment.createTemporaryView(quote(name), table));
      return work.get();
    } finally {
      tables.keySet().forEach(name -> environment.dropTemporaryView(quote(name)));
      environment.useCatalog(catalog);
      environment.useDatabase(database);
    }
  }

  /** Writes any name as a SQL identifier. */
  public static String quote(String name) {
    return EncodingUtils.escapeIdentifier(name);
  }

  static TableEnvironment environmentOf(Table table) {
    return ((TableImpl) table).getTableEnvironment();
  }
}

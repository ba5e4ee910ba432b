package dev.millrace.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A spec of many views, in subjects that each filter, join and sum their own source. */
final class LargeSpec {
  private static final List<String> SUBJECTS =
      List.of(
          "orders",
          "returns",
          "payments",
          "shipments",
          "visits",
          "reviews",
          "tickets",
          "invoices",
          "coupons",
          "stock");

  private LargeSpec() {}

  /** It has ten views for each subject. */
  static String of(int subjects) {
    Random random = new Random(subjects);
    StringBuilder sources = new StringBuilder("millrace: 1\nmode: batch\nsources:\n");
    StringBuilder views = new StringBuilder("views:\n");
    StringBuilder sinks = new StringBuilder("sinks:\n");
    List<String> earlier = new ArrayList<>();
    for (int index = 0; index < subjects; index++) {
      int round = index / SUBJECTS.size();
      String name = SUBJECTS.get(index % SUBJECTS.size()) + (round == 0 ? "" : round);
      earlier.add(name);
      String other = earlier.get(Math.max(0, index - 1 - random.nextInt(2)));
      sources.append(
          """
            @:
              connector: datagen
              options: {number-of-rows: 10}
              columns: {id: INT, shop: INT, region: STRING, amount: DOUBLE, tax: DOUBLE}
          """
              .replace("@", name));
      views.append(
          """
            @_valid: {from: @, where: amount > 0}
            @_gross: {from: @_valid, select: [id, shop, region, {gross: amount + tax}]}
            @_large: {from: @_gross, where: gross > 100}
            @_small: {sql: "SELECT id, shop, region, gross / 2 AS gross FROM @_gross WHERE gross < 5"}
            @_unusual: {union: [@_large, @_small]}
            @_by_shop: {from: @_gross, group-by: [shop], aggregate: {total: sum(gross)}}
            @_by_region: {from: @_unusual, group-by: [region], aggregate: {total: sum(gross)}}
            @_compared:
              from: @_by_shop
              as: own
              join: [{with: %_by_shop, as: other, on: own.shop = other.shop}]
              select: [own.shop, {lead: own.total - other.total}]
            @_leading: {from: @_compared, where: lead > 0}
            @_rounded: {from: @_by_region, select: [region, {total: floor(total)}]}
          """
              .replace("@", name)
              .replace("%", other));
      sinks.append(
          """
            @_shops: {from: @_leading, connector: blackhole}
            @_regions: {from: @_rounded, connector: blackhole}
          """
              .replace("@", name));
    }
    return sources.append(views).append(sinks).toString();
  }
}

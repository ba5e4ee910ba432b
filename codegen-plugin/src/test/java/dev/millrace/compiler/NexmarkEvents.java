package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The persons, auctions and bids of an auction house, drawn from a seed.
 *
 * <p>They come in bursts, which are dense enough for windows of seconds and cross midnight and the
 * hours at which query 14 tells parts of the day apart. Prices are often equal and times never are,
 * so every order that ends in a time has one right answer.
 */
final class NexmarkEvents {
  /** Of 50 events, one is a person and three are auctions. The rest are bids. */
  private static final int ROUND = 50;

  /** Under the watermarks' delay, so that events are out of order but never late. */
  private static final int MOST_DELAY_MILLIS = 3_000;

  private static final int FIRST_ID = 900;
  private static final List<Integer> BURST_HOURS = List.of(7, 8, 19, 20, 24);
  private static final LocalDateTime MIDNIGHT = LocalDate.of(2024, 3, 10).atStartOfDay();
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

  private record Event(LocalDateTime arrival, String json) {}

  private final Random random;
  private final List<Event> persons = new ArrayList<>();
  private final List<Event> auctions = new ArrayList<>();
  private final List<Event> bids = new ArrayList<>();
  private LocalDateTime now = MIDNIGHT;

  NexmarkEvents(long seed, int eventsPerBurst) {
    random = new Random(seed);
    for (int hour : BURST_HOURS) {
      LocalDateTime start = MIDNIGHT.plusHours(hour).minusSeconds(30);
      now = start.isAfter(now) ? start : now;
      for (int event = 0; event < eventsPerBurst; event++) {
        // Steps are coarse, so that some events fall on the very edge of a window.
        now = now.plus(Duration.ofMillis(25L * random.nextInt(1, 6)));
        switch (event % ROUND) {
          case 0 -> persons.add(person());
          case 1, 17, 34 -> auctions.add(auction());
          default -> bids.add(bid());
        }
      }
    }
  }

  int bidCount() {
    return bids.size();
  }

  /** Writes a file of JSON lines for each kind of event, in the order of arrival. */
  void writeTo(Path folder) throws IOException {
    write(persons, folder.resolve("persons.json"));
    write(auctions, folder.resolve("auctions.json"));
    write(bids, folder.resolve("bids.json"));
  }

  /** Makes the table in which query 13 looks bids up. Every seventh code has no label. */
  static void writeLabels(String jdbcUrl) throws SQLException {
    try (Connection database = DriverManager.getConnection(jdbcUrl);
        Statement create = database.createStatement()) {
      create.execute("CREATE TABLE labels (code BIGINT PRIMARY KEY, label VARCHAR(20))");
      try (PreparedStatement insert =
          database.prepareStatement("INSERT INTO labels VALUES (?, ?)")) {
        for (int code : IntStream.range(0, 1000).filter(code -> code % 7 != 0).toArray()) {
          insert.setLong(1, code);
          insert.setString(2, "label " + code);
          insert.addBatch();
        }
        insert.executeBatch();
      }
    }
  }

  private Event person() {
    int id = FIRST_ID + persons.size();
    return event(
        """
        {"id": %d, "name": "%s", "email": "%d@example.com", "credit_card": "%016d", "city": "%s", \
        "state": "%s", "joined_at": "%s", "extra": "%s"}\
        """,
        id,
        word(8),
        id,
        random.nextInt(1_000_000),
        word(6),
        oneOf("AZ", "CA", "ID", "NV", "OR", "WA"),
        TIME.format(now),
        word(20));
  }

  private Event auction() {
    long initialBid = price();
    return event(
        """
        {"id": %d, "item": "%s", "description": "%s", "initial_bid": %d, "reserve": %d, \
        "opened_at": "%s", "closes_at": "%s", "seller": %d, "category": %d, "extra": "%s"}\
        """,
        FIRST_ID + auctions.size(),
        word(8),
        word(30),
        initialBid,
        initialBid + price(),
        TIME.format(now),
        TIME.format(now.plusSeconds(random.nextInt(1, 15))),
        // Two dealers sell more than the ten items that query 6 keeps.
        random.nextInt(4) == 0 ? FIRST_ID + random.nextInt(10, 12) : recent(persons, 6),
        random.nextInt(10, 15),
        word(20));
  }

  private Event bid() {
    int partner = random.nextInt(8);
    return event(
        """
        {"auction": %d, "bidder": %d, "price": %d, "channel": "%s", \
        "url": "https://example.com/%s/%s/%s/item?%s", "placed_at": "%s", "extra": "%s"}\
        """,
        recent(auctions, 12),
        recent(persons, 30),
        price(),
        random.nextBoolean() ? oneOf("Web", "phone", "Tablet", "MAIL") : "partner-" + partner,
        word(3),
        word(3),
        word(3),
        oneOf("page=1", "channel_id=1" + partner + "&page=1", "page=1&channel_id=1" + partner),
        TIME.format(now),
        word(20));
  }

  private Event event(String json, Object... values) {
    return new Event(
        now.plus(Duration.ofMillis(random.nextInt(MOST_DELAY_MILLIS))),
        String.format(Locale.ROOT, json, values));
  }

  /**
   * The id of one of the last events, the newer the likelier, or of the one that is yet to come.
   */
  private int recent(List<Event> events, int reach) {
    int back = Math.min(random.nextInt(reach), random.nextInt(reach));
    return FIRST_ID + Math.max(0, events.size() - back);
  }

  /** From 100 to 90 million, evenly over the orders of magnitude. */
  private long price() {
    return random.nextInt(1, 10) * (long) Math.pow(10, random.nextInt(2, 8));
  }

  private String word(int letters) {
    return random.ints(letters, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static void write(List<Event> events, Path file) throws IOException {
    Files.write(
        file,
        events.stream().sorted(Comparator.comparing(Event::arrival)).map(Event::json).toList());
  }
}

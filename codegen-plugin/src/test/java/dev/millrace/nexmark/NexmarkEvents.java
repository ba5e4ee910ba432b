package dev.millrace.nexmark;

import java.io.IOException;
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
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The persons, auctions and bids of an auction house, drawn from a seed as they are written.
 *
 * <p>They come in bursts, which are dense enough for windows of seconds and cross midnight and the
 * hours at which query 14 tells parts of the day apart. Prices are often equal and times never are,
 * so every order that ends in a time has one right answer.
 */
public final class NexmarkEvents {
  /** Of 50 events, one is a person and three are auctions. The rest are bids. */
  private static final int ROUND = 50;

  /** Under the watermarks' delay, so that events are out of order but never late. */
  private static final int MOST_DELAY_MILLIS = 3_000;

  private static final int FIRST_ID = 900;
  private static final List<Integer> BURST_HOURS = List.of(7, 8, 19, 20, 24);
  private static final LocalDateTime MIDNIGHT = LocalDate.of(2024, 3, 10).atStartOfDay();
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

  private final Random random;
  private final long events;
  private final long stepMillis;
  private long bidCount;
  private LocalDateTime now = MIDNIGHT;

  private NexmarkEvents(long seed, long events, long stepMillis) {
    this.random = new Random(seed);
    this.events = events;
    this.stepMillis = stepMillis;
  }

  /** Steps are coarse, so that even of a few events some fall on the very edge of a window. */
  public static NexmarkEvents sparse(long seed, long events) {
    return new NexmarkEvents(seed, events, 25);
  }

  /** Thousands of events share a window of ten seconds. */
  public static NexmarkEvents dense(long seed, long events) {
    return new NexmarkEvents(seed, events, 1);
  }

  /** How many of the written events are bids. */
  public int bidCount() {
    return Math.toIntExact(bidCount);
  }

  /**
   * Writes JSON lines for each kind of event in the order of arrival, the bids in so many files.
   * With no files, their time passes without them.
   */
  public void writeTo(Path folder, int partsOfBids) throws IOException {
    try (Arrivals persons = new Arrivals(folder.resolve("persons.json"), 1);
        Arrivals auctions = new Arrivals(folder.resolve("auctions.json"), 1);
        Arrivals bids = new Arrivals(folder.resolve("bids.json"), partsOfBids)) {
      for (int hour : BURST_HOURS) {
        LocalDateTime start = MIDNIGHT.plusHours(hour).minusSeconds(30);
        now = start.isAfter(now) ? start : now;
        for (long event = 0; event < events / BURST_HOURS.size(); event++) {
          now = now.plus(Duration.ofMillis(stepMillis * random.nextInt(1, 6)));
          switch ((int) (event % ROUND)) {
            case 0 -> send(persons, person(persons));
            case 1, 17, 34 -> send(auctions, auction(auctions, persons));
            default -> {
              if (partsOfBids > 0) {
                send(bids, bid(auctions, persons));
              }
            }
          }
        }
      }
      bidCount = bids.count();
    }
  }

  /** Makes the table in which query 13 looks bids up. Every seventh code has no label. */
  public static void writeLabels(String jdbcUrl) throws SQLException {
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

  private String person(Arrivals persons) {
    long id = FIRST_ID + persons.count();
    return new JsonLine()
        .number("id", id)
        .text("name", word(8))
        .text("email", id + "@example.com")
        .text("credit_card", String.format(Locale.ROOT, "%016d", random.nextInt(1_000_000)))
        .text("city", word(6))
        .text("state", oneOf("AZ", "CA", "ID", "NV", "OR", "WA"))
        .text("joined_at", TIME.format(now))
        .text("extra", word(20))
        .end();
  }

  private String auction(Arrivals auctions, Arrivals persons) {
    long initialBid = price();
    return new JsonLine()
        .number("id", FIRST_ID + auctions.count())
        .text("item", word(8))
        .text("description", word(30))
        .number("initial_bid", initialBid)
        .number("reserve", initialBid + price())
        .text("opened_at", TIME.format(now))
        .text("closes_at", TIME.format(now.plusSeconds(random.nextInt(1, 15))))
        // Two dealers sell more than the ten items that query 6 keeps.
        .number(
            "seller",
            random.nextInt(4) == 0 ? FIRST_ID + random.nextInt(10, 12) : recent(persons, 6))
        .number("category", random.nextInt(10, 15))
        .text("extra", word(20))
        .end();
  }

  private String bid(Arrivals auctions, Arrivals persons) {
    int partner = random.nextInt(8);
    return new JsonLine()
        .number("auction", recent(auctions, 12))
        .number("bidder", recent(persons, 30))
        .number("price", price())
        .text(
            "channel",
            random.nextBoolean() ? oneOf("Web", "phone", "Tablet", "MAIL") : "partner-" + partner)
        .text("url", url("channel_id=1" + partner))
        .text("placed_at", TIME.format(now))
        .text("extra", word(20))
        .end();
  }

  private String url(String channel) {
    String page = "https://example.com/" + word(3) + "/" + word(3) + "/" + word(3) + "/item?";
    return page + oneOf("page=1", channel + "&page=1", "page=1&" + channel);
  }

  private void send(Arrivals arrivals, String json) throws IOException {
    arrivals.add(now, now.plus(Duration.ofMillis(random.nextInt(MOST_DELAY_MILLIS))), json);
  }

  /**
   * The id of one of the last events, the newer the likelier, or of the one that is yet to come.
   */
  private long recent(Arrivals events, int reach) {
    int back = Math.min(random.nextInt(reach), random.nextInt(reach));
    return FIRST_ID + Math.max(0, events.count() - back);
  }

  /** From 100 to 90 million, evenly over the orders of magnitude. */
  private long price() {
    return random.nextInt(1, 10) * (long) Math.pow(10, random.nextInt(2, 8));
  }

  private String word(int length) {
    char[] letters = new char[length];
    for (int index = 0; index < length; index++) {
      letters[index] = (char) random.nextInt('a', 'z' + 1);
    }
    return new String(letters);
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** An object whose texts need no escapes. */
  private static final class JsonLine {
    private final StringBuilder line = new StringBuilder(256);

    JsonLine number(String name, long value) {
      field(name).append(value);
      return this;
    }

    JsonLine text(String name, String value) {
      field(name).append('"').append(value).append('"');
      return this;
    }

    String end() {
      return line.append('}').toString();
    }

    private StringBuilder field(String name) {
      return line.append(line.isEmpty() ? "{\"" : ", \"").append(name).append("\": ");
    }
  }
}

package dev.millrace.servers;

/** The account that the broker and the database know. */
public final class Login {
  public static final String USER = "shop";

  /** No quoting or encoding changes this end of the password, so it shows any spelling. */
  public static final String TELLTALE = "q7Zx41kW";

  public static final String PASSWORD = "a--b'c;d\"e" + TELLTALE;

  private Login() {}
}

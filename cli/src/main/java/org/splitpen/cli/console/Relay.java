package org.splitpen.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.Connection;

/**
 * Passes a browser's requests to the party's {@code /console/}. No header crosses in either
 * direction, so the party cannot give its pages scripts, cookies or another site's content.
 */
final class Relay implements HttpHandler {
  /** The party's answer to a form: the page to see next. */
  record Sequel(String see) {}

  private static final String PAGES = "/console/";
  private static final String STYLE_SHEET = "style.css";

  /** With no slash, dot or escape in a page's name, none leads out of {@link #PAGES}. */
  private static final Pattern PAGE = Pattern.compile("[a-z]*|style\\.css");

  private static final Pattern SEQUEL = Pattern.compile("[a-z]*(\\?[\\w=&-]*)?");
  private static final int LONGEST_QUERY = 4 << 10;
  private static final int LARGEST_FORM = 16 << 10;
  private static final Duration DEADLINE = Duration.ofSeconds(10);

  private static final Map<String, String> GUARDS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; style-src 'self' %s; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
                  .formatted(Notice.STYLE_SOURCE),
          "X-Frame-Options", "DENY",
          "X-Content-Type-Options", "nosniff",
          "Cross-Origin-Opener-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          // Under no-referrer, our own forms would come with the origin "null".
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final Door door;
  private final Connection party;
  private final Consumer<String> note;

  Relay(Door door, Connection party, Consumer<String> note) {
    this.door = door;
    this.party = party;
    this.note = note;
  }

  /** Tells of trouble in the terminal, and opens the connection before a browser comes. */
  void tryParty() {
    try {
      party.json("GET", PAGES, null, Call.within(DEADLINE));
    } catch (Problem problem) {
      note.accept("For now, %s; %s.".formatted(problem.detail(), problem.next()));
    }
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      GUARDS.forEach(exchange.getResponseHeaders()::set);
      String path = requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
      String query = requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
      String back = null;
      try {
        door.requireOwnOrigin(exchange.getRequestMethod(), exchange.getRequestHeaders());
        if (path.equals("/") && exchange.getRequestMethod().equals("GET")) {
          open(exchange, Form.decode(query).getOrDefault("token", ""));
        } else {
          String page = door.admit(path, exchange.getRequestHeaders());
          back = door.folder() + pageBefore(exchange);
          relay(exchange, page, query);
        }
      } catch (Notice notice) {
        send(exchange, notice.status(), "text/html", notice.page(back));
      } catch (Problem problem) {
        send(exchange, problem.type().status(), "text/html", Notice.of(problem).page(back));
      }
    }
  }

  /** The page whose link or form this was, or else the first. */
  private static String pageBefore(HttpExchange exchange) {
    String referer = requireNonNullElse(exchange.getRequestHeaders().getFirst("Referer"), "");
    String path = referer.split("\\?", 2)[0];
    String page = path.substring(path.lastIndexOf('/') + 1);
    return PAGE.matcher(page).matches() ? page : "";
  }

  private void open(HttpExchange exchange, String token) throws IOException {
    exchange.getResponseHeaders().set("Set-Cookie", door.open(token));
    note.accept("A browser has opened the console. If it was not yours, press Ctrl-C.");
    redirect(exchange, "");
  }

  private void relay(HttpExchange exchange, String page, String query) throws IOException {
    if (!PAGE.matcher(page).matches()) {
      throw noSuchPage();
    }
    try {
      switch (exchange.getRequestMethod()) {
        case "GET" -> show(exchange, page, query);
        case "POST" -> submit(exchange, page);
        default ->
            throw new Problem(
                ProblemType.WRONG_METHOD, "the console takes GET and POST only", "use a browser");
      }
    } catch (Problem problem) {
      throw problem.type() == ProblemType.UNKNOWN_ROUTE ? noSuchPage() : problem;
    }
  }

  private void show(HttpExchange exchange, String page, String query) throws IOException {
    if (query.length() > LONGEST_QUERY) {
      throw tooLarge("the search is longer than the limit of 4 KiB");
    }
    String target = PAGES + page + (query.isEmpty() ? "" : "?" + query);
    byte[] body = party.json("GET", target, null, Call.within(DEADLINE));
    send(exchange, 200, page.equals(STYLE_SHEET) ? "text/css" : "text/html", body);
  }

  // The party takes JSON only, which no other site's form can send it.
  private void submit(HttpExchange exchange, String page) throws IOException {
    byte[] form = exchange.getRequestBody().readNBytes(LARGEST_FORM + 1);
    if (form.length > LARGEST_FORM) {
      throw tooLarge("the form is larger than the limit of 16 KiB");
    }
    var fields = Form.decode(new String(form, UTF_8));
    String see = party.json("POST", PAGES + page, fields, Sequel.class, Call.within(DEADLINE)).see;
    redirect(exchange, SEQUEL.matcher(see).matches() ? see : "");
  }

  private void redirect(HttpExchange exchange, String page) throws IOException {
    exchange.getResponseHeaders().set("Location", door.folder() + page);
    exchange.sendResponseHeaders(303, -1);
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static Problem noSuchPage() {
    return new Problem(
        ProblemType.UNKNOWN_ROUTE, "the console has no such page", "go back to its first page");
  }

  private static Problem tooLarge(String detail) {
    return new Problem(ProblemType.TOO_LARGE, detail, "go back, and write less");
  }
}

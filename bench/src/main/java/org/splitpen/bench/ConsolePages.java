package org.splitpen.bench;

import static org.splitpen.bench.Report.line;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.splitpen.api.PartyRole;

/** How long each page takes through {@code splitpen console}, from request to last byte. */
final class ConsolePages {
  private static final int VISITS = 11;
  private static final int TARGET_MILLIS = 300;

  /** A party that has just started keeps a core busy, compiling the protocol. */
  private static final Duration SETTLING = Duration.ofSeconds(20);

  /** {@code shows} is what the page must have, to count as opened. */
  private record Page(String title, String address, String shows) {}

  private ConsolePages() {}

  private static List<Page> pages() {
    String key = LongLog.keyName(3);
    String oldest = LogFiller.hash(LogFiller.message(0));
    return List.of(
        new Page("overview", "", "</html>"),
        new Page("keys", "keys", key),
        new Page("one key", "key?name=" + key, key),
        new Page("parties", "parties", "cosigner"),
        new Page("requests", "requests", "</html>"),
        new Page("committees", "committees", "</html>"),
        new Page("log", "log", "build-19"),
        new Page("log, one key", "log?key=" + key, "build-13"),
        new Page("log, the oldest digest", "log?digest=" + oldest, "build-0"),
        new Page("log, one action", "log?action=key.create", key),
        new Page("log, text that is absent", "log?text=absent", "</html>"));
  }

  static void report(DevPair pair, Targets targets) throws IOException, InterruptedException {
    Process console = pair.command(PartyRole.COORDINATOR, "console").start();
    try (var browser =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build()) {
      String address = console.inputReader().readLine();
      if (address == null) {
        pair.await(console);
      }
      URI door = URI.create(address);
      URI home = door.resolve(get(browser, door).headers().firstValue("Location").orElseThrow());
      Thread.sleep(SETTLING);
      line(
          "%nThe console, with %d signatures in the log of a party started %d s ago.%n",
          LogFiller.RECORDS, SETTLING.toSeconds());
      line("| page                     | first, ms | median, ms | slowest, ms |");
      line("|--------------------------|----------:|-----------:|------------:|");
      double slowest = 0;
      for (Page page : pages()) {
        slowest = Math.max(slowest, visit(browser, home, page));
      }
      targets.atMost("the slowest visit to a console page", slowest, TARGET_MILLIS, "ms");
    } finally {
      console.destroy();
    }
  }

  private static double visit(HttpClient browser, URI home, Page page)
      throws IOException, InterruptedException {
    double[] millis = new double[VISITS];
    for (int i = 0; i < VISITS; i++) {
      long start = System.nanoTime();
      HttpResponse<String> response = get(browser, home.resolve(page.address));
      millis[i] = (System.nanoTime() - start) / 1e6;
      if (response.statusCode() != 200 || !response.body().contains(page.shows)) {
        throw new IOException(
            "the page \"%s\" is wrong:\n%s".formatted(page.title, response.body()));
      }
    }
    double first = millis[0];
    Arrays.sort(millis);
    double slowest = millis[VISITS - 1];
    line("| %-24s | %9.0f | %10.0f | %11.0f |", page.title, first, millis[VISITS / 2], slowest);
    return slowest;
  }

  private static HttpResponse<String> get(HttpClient browser, URI address)
      throws IOException, InterruptedException {
    return browser.send(
        HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
  }
}

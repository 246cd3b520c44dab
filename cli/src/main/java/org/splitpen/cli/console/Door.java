package org.splitpen.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Lets in one browser, and in it only the console's own pages.
 *
 * <p>A session has two secrets, and each request needs both. A cookie would not do alone, because
 * browsers send it to every port of the host, where another user may listen. A secret in the path
 * would not do alone, because addresses get copied and screens shared.
 */
final class Door {
  private static final String COOKIE = "splitpen-console=";
  private static final int HTTP_PORT = 80;
  private static final String START_AGAIN =
      "run splitpen console again, and open the address that it prints";

  private final String token = secret();
  private final String folder = "/" + secret() + "/";
  private final String cookie = COOKIE + secret();
  private final AtomicBoolean spent = new AtomicBoolean();
  private final String host;

  Door(String address, int port) {
    host = port == HTTP_PORT ? address : address + ":" + port;
  }

  /** What a person is given to open. */
  String address() {
    return origin() + "/?token=" + token;
  }

  /** Where the session's pages are. Only a browser that has been let in may be told. */
  String folder() {
    return folder;
  }

  void requireOwnOrigin(String method, Headers request) {
    // A site that points its own name at 127.0.0.1 passes the browser's checks, but not this one.
    if (!List.of(host).equals(request.get("Host"))) {
      throw refusal(
          "the request is for another host name",
          "use the address exactly as splitpen console printed it");
    }
    // Another port of this host is "same-site", and is refused like any other site.
    if (!isAbsentOr(request, "Sec-Fetch-Site", "same-origin", "none")
        || !isAbsentOr(request, "Origin", origin())
        || (!method.equals("GET") && !request.containsKey("Origin"))) {
      throw refusal(
          "the request does not come from the console's own pages",
          "paste the console's address into the address bar");
    }
    if (!isAbsentOr(request, "Sec-Fetch-Dest", "document", "style")) {
      throw refusal("the console cannot be part of another page", "open it in a tab of its own");
    }
    // A browser that loads ahead, while the address is being pasted, would spend the token.
    if (request.containsKey("Sec-Purpose")) {
      throw refusal("the console is not loaded ahead", "reload the page");
    }
  }

  /** Spends the token, and returns the {@code Set-Cookie} header of the session. */
  String open(String given) {
    if (!same(token, given)) {
      throw refusal("the address has no token, or not this console's", START_AGAIN);
    }
    if (spent.getAndSet(true)) {
      throw refusal(
          "this address has been opened before, and works only once",
          "go on in the tab that opened it, or " + START_AGAIN);
    }
    return cookie + "; Path=" + folder + "; HttpOnly; SameSite=Strict";
  }

  /** The rest of {@code path}, if the request belongs to the session. */
  String admit(String path, Headers request) {
    int cut = Math.min(path.length(), folder.length());
    boolean hasCookie =
        request.getOrDefault("Cookie", List.of()).stream()
            .flatMap(header -> Stream.of(header.split(";", -1)))
            .anyMatch(given -> same(cookie, given.strip()));
    if (!same(folder, path.substring(0, cut)) || !hasCookie) {
      throw refusal("this browser has no session at this address", START_AGAIN);
    }
    return path.substring(cut);
  }

  private String origin() {
    return "http://" + host;
  }

  private static boolean isAbsentOr(Headers request, String name, String... allowed) {
    return Set.of(allowed).containsAll(request.getOrDefault(name, List.of()));
  }

  private static boolean same(String secret, String given) {
    return MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  private static Notice refusal(String detail, String next) {
    return new Notice(403, "The console is closed to this request", detail, next);
  }

  private static String secret() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}

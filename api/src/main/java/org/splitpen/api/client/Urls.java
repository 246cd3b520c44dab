package org.splitpen.api.client;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;

/** The form of a party's address. */
public final class Urls {
  private static final int LONGEST = 255;

  private Urls() {}

  /** {@code text} as {@code https://HOST:PORT}, with nothing after it. */
  public static URI checked(String text) {
    try {
      var url = new URI(text.strip());
      if ("https".equalsIgnoreCase(url.getScheme())
          && url.getHost() != null
          && url.getUserInfo() == null
          && url.getPort() != 0
          && url.getPort() <= 0xffff
          && url.getRawPath().matches("/?")
          && url.getQuery() == null
          && url.getFragment() == null
          && text.length() <= LONGEST) {
        return new URI("https", null, url.getHost(), url.getPort(), null, null, null);
      }
      throw notAUrl();
    } catch (URISyntaxException e) {
      throw notAUrl();
    }
  }

  /** The addresses of a party's replicas, each checked and once. */
  public static List<String> distinct(List<String> texts) {
    List<String> urls = texts.stream().map(it -> checked(it).toString()).distinct().toList();
    if (urls.size() > Limits.REPLICAS) {
      throw Problem.badRequest(
          "a party has at most %d replicas".formatted(Limits.REPLICAS), "give fewer URLs");
    }
    return urls;
  }

  // The text is not repeated: a mistaken URL may hold a password.
  private static Problem notAUrl() {
    return Problem.badRequest(
        "the URL is not of the form https://HOST:PORT",
        "give one such as https://splitpen.example.com:7443");
  }
}

package org.splitpen.store.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;

/** Where announcements go. Any part of it may be a credential, so no message repeats it. */
public final class WebhookUrl {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);

  private final URI url;

  private WebhookUrl(URI url) {
    this.url = url;
  }

  public static WebhookUrl read(Path file) {
    return decode(SafeFiles.readPrivate(file), file);
  }

  static WebhookUrl decode(byte[] content, Path file) {
    String text = new String(content, UTF_8).replace("\uFEFF", "");
    if (text.chars().anyMatch(c -> c == 0 || c == 0xFFFD)) {
      throw bad(file, "is not UTF-8 text", "save it as UTF-8");
    }
    List<String> lines =
        text.lines().map(String::strip).filter(it -> !it.isEmpty() && !it.startsWith("#")).toList();
    if (lines.size() != 1) {
      throw bad(
          file,
          lines.isEmpty() ? "holds no URL" : "has more than one line that is not a comment",
          "put the webhook's URL in it, alone on one line");
    }
    URI url = parse(lines.getFirst(), file);
    if (url.getScheme().equalsIgnoreCase("http") && !LOOPBACK.matcher(url.getHost()).matches()) {
      throw bad(
          file,
          "holds an http URL of another machine, which would be sent in the clear",
          "use https, or a relay on localhost");
    }
    return new WebhookUrl(url);
  }

  /** A request to it. A name and password before the host become Basic authentication. */
  public HttpRequest.Builder request() {
    var request = HttpRequest.newBuilder(url);
    String login = url.getUserInfo();
    if (login != null) {
      byte[] pair = (login.contains(":") ? login : login + ":").getBytes(UTF_8);
      request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
    }
    return request;
  }

  @Override
  public String toString() {
    return "WebhookUrl[hidden]";
  }

  private static URI parse(String line, Path file) {
    try {
      var url = new URI(line);
      if (line.matches("(?i)https?://.*")
          && url.getHost() != null
          && url.getPort() != 0
          && url.getPort() <= 0xffff) {
        return url;
      }
      throw notAUrl(file);
    } catch (URISyntaxException _) {
      throw notAUrl(file);
    }
  }

  private static Problem notAUrl(Path file) {
    return bad(
        file,
        "does not hold a URL of the form https://HOST/PATH",
        "correct it, leaving out quotes and spaces");
  }

  private static Problem bad(Path file, String fault, String next) {
    return new Problem(ProblemType.BAD_FILE, file + " " + fault, next);
  }
}

package org.splitpen.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Fingerprint;

/** Why the browser does not get its page. It is shown without the party, which may be down. */
final class Notice extends RuntimeException {
  private static final String STYLE =
      """
      :root{color-scheme:light dark;background:light-dark(#fafaf7,#16181b);color:light-dark(#1d2125,#e4e6e8)}
      body{font:1rem/1.55 system-ui,sans-serif;max-width:36rem;margin:12vh auto;padding:0 1rem;overflow-wrap:anywhere}
      h1{font-size:1.5rem;line-height:1.25}a{color:light-dark(#1a5a96,#8dbdf0);margin-right:1rem}
      """;

  /** Lets this page's style, and no other that is inline, past the content security policy. */
  static final String STYLE_SOURCE =
      "'sha256-%s'"
          .formatted(
              Base64.getEncoder()
                  .encodeToString(Fingerprint.sha256().digest(STYLE.getBytes(UTF_8))));

  private final int status;
  private final String title;
  private final String detail;
  private final String next;

  Notice(int status, String title, String detail, String next) {
    this.status = status;
    this.title = title;
    this.detail = detail;
    this.next = next;
  }

  static Notice of(Problem problem) {
    return new Notice(
        problem.type().status(), problem.type().title(), problem.detail(), problem.next());
  }

  int status() {
    return status;
  }

  /** {@code back} is absent for a browser that has not been let in. */
  byte[] page(@Nullable String back) {
    return """
    <!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>%1$s · Splitpen</title>
    <style>%2$s</style>
    <main>
    <p>Splitpen</p>
    <h1>%1$s</h1>
    <p><b>Cause:</b> %3$s</p>
    <p><b>Next:</b> %4$s</p>
    %5$s
    </main>
    """
        .formatted(
            text(title),
            STYLE,
            text(detail),
            text(next),
            back == null ? "" : "<p><a href=\"" + back + "\">Go back</a></p>")
        .getBytes(UTF_8);
  }

  // Enough between tags, which is the only place where the page has anybody's words.
  private static String text(String words) {
    return words.replace("&", "&amp;").replace("<", "&lt;");
  }
}

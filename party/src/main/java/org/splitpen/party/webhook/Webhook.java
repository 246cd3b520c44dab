package org.splitpen.party.webhook;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.splitpen.api.Problem;
import org.splitpen.api.Version;
import org.splitpen.store.webhook.WebhookUrl;

/** The receiver of announcements. Its URL is read for each, so a new one needs no restart. */
final class Webhook implements AutoCloseable {
  private static final Duration DEADLINE = Duration.ofSeconds(10);

  private final Path urlFile;
  // It follows no redirect, which would take an announcement where no administrator sent it.
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  Webhook(Path urlFile) {
    this.urlFile = urlFile;
  }

  /** What is wrong with the URL's file, if anything. */
  Optional<String> trouble() {
    try {
      var _ = WebhookUrl.read(urlFile);
      return Optional.empty();
    } catch (Problem problem) {
      return Optional.of(describe(problem));
    }
  }

  /** Returns why it was not taken, if it was not. */
  Optional<String> post(byte[] json) throws InterruptedException {
    try {
      HttpRequest request =
          WebhookUrl.read(urlFile)
              .request()
              .timeout(DEADLINE)
              .header("Content-Type", "application/json")
              .header("User-Agent", "splitpen/" + Version.CURRENT)
              .POST(HttpRequest.BodyPublishers.ofByteArray(json))
              .build();
      var answer = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
      // Unread, since it may be endless or quote the URL.
      answer.body().close();
      return answer.statusCode() / 100 == 2
          ? Optional.empty()
          : Optional.of(withNextStep("it answers with status " + answer.statusCode()));
    } catch (Problem problem) {
      return Optional.of(describe(problem));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.of(withNextStep(describe(e)));
    }
  }

  private static String describe(Problem problem) {
    return problem.detail() + "; " + problem.next();
  }

  // In our own words, because the exception's may quote the URL.
  private static String describe(Exception failure) {
    return switch (failure) {
      case HttpTimeoutException _ -> "it does not answer within " + DEADLINE.toSeconds() + " s";
      case ConnectException _ -> "its host is unknown, or takes no connection";
      case SSLException _ -> "TLS fails, or its certificate is not trusted for its host";
      default -> "it hangs up, or does not answer in HTTP";
    };
  }

  private String withNextStep(String fault) {
    return "%s; check the receiver, and the URL in %s".formatted(fault, urlFile);
  }

  @Override
  public void close() {
    http.shutdownNow();
  }
}

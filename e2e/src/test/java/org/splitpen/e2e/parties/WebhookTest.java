package org.splitpen.e2e.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.keys.KeyView;
import org.splitpen.e2e.parties.Receiver.Post;

/** The cosigner has a webhook. */
class WebhookTest extends WithPair {
  private static final String SECRET = "s3cret";

  private final ListAppender<ILoggingEvent> log = new ListAppender<>();
  private Receiver receiver;
  private Path urlFile;
  private Post greeting;

  @BeforeAll
  void setWebhook() throws Exception {
    receiver = new Receiver();
    urlFile = cosigner.folder.root().resolve("webhook.url");
    pointAtReceiver();
    cosigner.edit("# webhook-url-file: .*", "webhook-url-file: webhook.url");
    restart();
    greeting = receiver.next().answer(200);
    awaitEmptyOutbox();
  }

  @AfterEach
  void allWasTakenAndTheUrlIsNowhere() {
    awaitEmptyOutbox();
    assertThat(List.of(logged(), cosigner.records(), cosigner.admin.status()).toString())
        .doesNotContain(SECRET, receiver.address());
  }

  @AfterAll
  void stopReceiver() {
    rootLogger().detachAppender(log);
    receiver.close();
  }

  @Test
  void aNewWebhookIsGreetedAtItsUrlWithItsPassword() {
    assertThat(greeting.field("event")).isEqualTo("webhook.set");
    assertThat(greeting.exchange().getRequestMethod()).isEqualTo("POST");
    assertThat(greeting.exchange().getRequestURI()).hasToString("/hooks/s3cret?token=s3cret");
    assertThat(greeting.headers().getFirst("Content-Type")).isEqualTo("application/json");
    assertThat(greeting.headers().getFirst("Authorization")).isEqualTo("Basic YW5hOnMzY3JldEA=");
  }

  @Test
  void anAlarmIsAnnouncedOnceAndItsNamesStayText() throws Exception {
    String name = "\"},\r\n<!channel> `[klíč](https://a.example)` @all";
    raise(name);
    raise(name);
    raise("another");
    Post post = receiver.next().answer(204);
    assertThat(post.body().propertyNames())
        .containsExactly(
            "version", "id", "time", "event", "party", "fingerprint", "message", "text", "alarm");
    assertThat(List.of("version", "event", "party", "fingerprint", "message", "text"))
        .map(post::field)
        .containsExactly(
            "1",
            "alarm",
            "cosigner",
            cosigner.fingerprint(),
            "\"},??<!channel> `[klíč](https://a.example)` @all",
            "`cosigner: \"},??‹!channel› '[klíč](https://a.example)' @all`");
    assertThat(receiver.next().answer(200).field("alarm")).isEqualTo("another");
  }

  @Test
  void aFailureIsTriedAgainWithTheSameBodyAndARedirectIsNotFollowed() throws Exception {
    raise("look");
    Post first = receiver.next();
    first.exchange().getResponseHeaders().add("Location", "/elsewhere");
    first.answer(307);
    Post second = receiver.next().answer(200);
    assertThat(second.body()).isEqualTo(first.body());
    assertThat(second.exchange().getRequestURI()).isEqualTo(first.exchange().getRequestURI());
    assertThat(logged()).anyMatch(it -> it.contains("status 307"));
    assertThat(cosigner.alarms()).containsExactly("look");
  }

  @Test
  void aSilentReceiverHoldsUpNoSignatureAndARestartLosesNothing() throws Exception {
    KeyView key = pair.createKey("web");
    raise("look");
    Post unanswered = receiver.next();
    pair.assertSigns(key);
    cosigner.sql("update announcement set due = ?", Instant.now().plus(Duration.ofHours(1)));
    restart();
    assertThat(receiver.next().answer(200).body()).isEqualTo(unanswered.body());
  }

  @Test
  @Tag("slow")
  void silenceEndsAtTheDeadlineAndAnEndlessAnswerIsNotRead() throws Exception {
    raise("look");
    Post unanswered = receiver.next();
    Post again = receiver.next();
    assertThat(again.body()).isEqualTo(unanswered.body());
    assertThat(logged()).anyMatch(it -> it.contains("does not answer within 10 s"));
    again.exchange().sendResponseHeaders(200, 0);
    again.exchange().getResponseBody().flush();
  }

  @Test
  @Tag("slow")
  void pausesDoubleUpToFiveMinutesAndASuccessCutsThemShort() throws Exception {
    raise("old");
    Post failing = receiver.next();
    cosigner.sql("update announcement set failures = 70");
    failing.answer(500);
    Post last = receiver.next();
    Instant before = Instant.now();
    last.answer(500);
    await().until(() -> !isDueAt(before.plusSeconds(299)));
    assertThat(isDueAt(Instant.now().plusSeconds(300))).isTrue();
    raise("new");
    assertThat(receiver.next().answer(200).field("alarm")).isEqualTo("new");
    assertThat(receiver.next().answer(200).field("alarm")).isEqualTo("old");
  }

  @Test
  @Tag("slow")
  void aMinuteOfFailureIsAnAlarmThatIsNotAnnouncedAndADayDropsTheAnnouncement() throws Exception {
    raise("look");
    Post first = receiver.next();
    cosigner.sql("update announcement set time = ?", Instant.now().minusSeconds(61));
    first.answer(503);
    receiver.next().answer(503);
    Post third = receiver.next();
    assertThat(cosigner.alarms()).hasSize(2).anyMatch(it -> it.contains("status 503"));
    cosigner.sql("update announcement set time = ?", Instant.now().minus(Duration.ofHours(25)));
    third.answer(503);
    assertThat(receiver.next().answer(503).field("id")).isEqualTo(first.field("id"));
    awaitEmptyOutbox();
    assertThat(cosigner.alarms()).hasSize(3).anyMatch(it -> it.contains("were dropped"));
  }

  @Test
  @Tag("slow")
  void eachFaultIsNamedAndAMendedUrlNeedsNoRestart() throws Exception {
    pointAt(LocalParty.freeUrl() + "/" + SECRET);
    raise("look");
    awaitLine("takes no connection");
    // No public authority vouches for a party.
    pointAt(coordinator.store.config().address() + "/" + SECRET);
    awaitLine("its certificate is not trusted");
    pointAtReceiver();
    assertThat(receiver.next().answer(200).field("alarm")).isEqualTo("look");
  }

  @Test
  @Tag("slow")
  void aFileThatOthersCanReadIsAnAlarmAndThePartyStillStartsAndSigns() throws Exception {
    Files.setPosixFilePermissions(urlFile, PosixFilePermissions.fromString("rw-r--r--"));
    restart();
    assertThat(cosigner.alarms()).singleElement().asString().contains("webhook.url", "chmod 600");
    pair.assertSigns(pair.createKey("mail"));
    raise("look");
    awaitLine("will be sent to the webhook again: " + urlFile);
    pointAtReceiver();
    assertThat(receiver.next().answer(200).field("alarm")).isEqualTo("look");
  }

  @Test
  void aPartyWithoutAWebhookKeepsNoAnnouncements() {
    coordinator.store.change(tables -> tables.alarms().raise("look"));
    assertThat(
            coordinator.store.<Boolean>read(
                it -> it.alarms().outbox().next(Instant.now()).isEmpty()))
        .isTrue();
  }

  private void restart() {
    cosigner.restart();
    // A start may set the loggers up anew.
    log.start();
    rootLogger().addAppender(log);
  }

  private static Logger rootLogger() {
    return (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  }

  private List<String> logged() {
    synchronized (log) {
      return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }
  }

  private void awaitLine(String part) {
    await().until(() -> logged().stream().anyMatch(it -> it.contains(part)));
  }

  private void pointAtReceiver() {
    pointAt("http://ana:s3cret%40@" + receiver.address() + "/hooks/s3cret?token=s3cret");
  }

  private void pointAt(String url) {
    SafeFiles.writePrivate(urlFile, url.getBytes(UTF_8));
  }

  private void raise(String alarm) {
    cosigner.store.change(tables -> tables.alarms().raise(alarm));
  }

  private boolean isDueAt(Instant time) {
    return cosigner.store.read(tables -> tables.alarms().outbox().next(time)).isPresent();
  }

  private void awaitEmptyOutbox() {
    await().until(() -> !isDueAt(Instant.now().plus(Duration.ofDays(1))));
  }
}

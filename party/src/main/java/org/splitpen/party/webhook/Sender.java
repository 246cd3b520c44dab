package org.splitpen.party.webhook;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Alarms;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.webhook.Announcement;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Empties the outbox into the webhook. It has a thread of its own and holds no transaction while it
 * sends, so nothing else waits for a slow receiver.
 */
@Component
final class Sender implements SmartLifecycle {
  private static final Logger log = LoggerFactory.getLogger(Sender.class);
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
  private static final Duration ALARM_AFTER = Duration.ofMinutes(1);
  private static final Duration DROP_AFTER = Duration.ofDays(1);
  private static final String FAILS = "the webhook gets no announcements: ";

  private final Store store;
  private final PartyFolder folder;
  private volatile @Nullable Thread thread;
  private @Nullable String lastFault;

  Sender(Store store, PartyFolder folder) {
    this.store = store;
    this.folder = folder;
  }

  /** Before the port opens, so that no request finds the outbox shut. */
  @Override
  public int getPhase() {
    return 0;
  }

  @Override
  public void start() {
    String urlFile = store.config().webhookUrlFile();
    if (urlFile == null) {
      store.change(tables -> tables.alarms().outbox().shut());
      return;
    }
    var webhook = new Webhook(folder.root().resolve(urlFile));
    Optional<String> trouble = webhook.trouble();
    store.change(tables -> open(tables.alarms(), trouble));
    Thread sending = Thread.ofPlatform().daemon().name("webhook").unstarted(() -> run(webhook));
    thread = sending;
    sending.start();
  }

  // A bad file is an alarm and no more: the party must still start, and sign.
  private static void open(Alarms alarms, Optional<String> trouble) {
    if (alarms.outbox().open()) {
      alarms.announce("webhook.set", "waiting requests and alarms will come here", Map.of());
    }
    alarms.outbox().hasten(Instant.now());
    trouble.ifPresent(fault -> alarms.raiseUnannounced(FAILS + fault));
  }

  private void run(Webhook webhook) {
    try (webhook) {
      while (isRunning()) {
        sendAll(webhook);
        Thread.sleep(TICK);
      }
    } catch (InterruptedException _) {
      // The party is stopping. What was under way is sent again at its next start.
    }
  }

  private void sendAll(Webhook webhook) {
    try {
      store.exclusively(
          "webhook",
          () -> {
            boolean taken = true;
            while (taken && isRunning()) {
              taken = sendNext(webhook);
            }
          });
    } catch (Problem problem) {
      logOnce(problem.detail());
    }
  }

  /** Whether one was taken. */
  private boolean sendNext(Webhook webhook) {
    try {
      var next = store.read(tables -> tables.alarms().outbox().next(Instant.now()));
      if (next.isEmpty()) {
        return false;
      }
      Announcement announcement = next.get();
      Optional<String> fault = webhook.post(Body.of(announcement, store.identity()));
      fault.ifPresentOrElse(it -> failed(announcement, it), () -> taken(announcement));
      return fault.isEmpty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void taken(Announcement announcement) {
    boolean mended = lastFault != null;
    store.change(tables -> {
      tables.alarms().outbox().remove(announcement);
      if (mended) {
        tables.alarms().outbox().hasten(Instant.now());
      }
    });
    if (mended) {
      log.info("the webhook takes announcements again");
      lastFault = null;
    }
  }

  private void failed(Announcement announcement, String fault) {
    logOnce(fault);
    Instant now = Instant.now();
    store.change(tables -> {
      Alarms alarms = tables.alarms();
      alarms.outbox().postpone(announcement, now.plus(pauseAfter(announcement.failures())));
      if (now.isAfter(announcement.time().plus(ALARM_AFTER))) {
        alarms.raiseUnannounced(FAILS + fault);
      }
      if (now.isAfter(announcement.time().plus(DROP_AFTER))) {
        alarms.outbox().remove(announcement);
        alarms.raiseUnannounced(
            "announcements that the webhook did not take in a day were dropped;"
                + " splitpen audit list has what they were about");
      }
    });
  }

  private static Duration pauseAfter(int earlierFailures) {
    Duration doubled = TICK.multipliedBy(1L << Math.min(earlierFailures, 30));
    return doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
  }

  private void logOnce(String fault) {
    if (!fault.equals(lastFault) && isRunning()) {
      log.warn("an announcement will be sent to the webhook again: {}", fault);
    }
    lastFault = fault;
  }

  @Override
  public boolean isRunning() {
    return thread != null;
  }

  @Override
  public void stop() {
    Thread sending = thread;
    thread = null;
    if (sending == null) {
      return;
    }
    sending.interrupt();
    try {
      sending.join(TICK);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}

package org.splitpen.party.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.Archived;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.NewArchive;
import org.splitpen.api.audit.Stub;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Archives;
import org.splitpen.store.audit.Event;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Moves old records to signed files. A file is durable before the database hears of it, and rows go
 * only after that; so a crash leaves at worst a file that the next one overlaps.
 */
@Component
public final class Archiver {
  private static final Logger log = LoggerFactory.getLogger(Archiver.class);
  private static final int RECORDS_IN_A_FILE = 100_000;
  private static final Duration DELETING = Duration.ofSeconds(2);

  private final Store store;
  private final ArchiveFolder folder;

  Archiver(Store store, ArchiveFolder folder) {
    this.store = store;
    this.folder = folder;
  }

  @Scheduled(initialDelay = 1, fixedDelay = 10, timeUnit = TimeUnit.MINUTES)
  void byAge() {
    byAge(Instant.now());
  }

  /** Archives whole days, so that a day is not spread over many files. */
  public void byAge(Instant now) {
    Integer days = store.config().auditDays();
    Instant before =
        days == null
            ? Instant.EPOCH
            : now.minus(Duration.ofDays(days)).truncatedTo(ChronoUnit.DAYS);
    try {
      Archived step;
      do {
        step = step(before, Event.of(Event.PARTY, "audit.archive"));
      } while (!step.done());
    } catch (Problem e) {
      if (e.type() != ProblemType.OUT_OF_STEP) {
        log.error("cannot archive the audit log: {}", e.detail());
      }
      if (e.type() == ProblemType.BAD_FILE) {
        store.change(
            tables -> tables.alarms().raise("the audit log cannot be archived: " + e.detail()));
      }
    }
  }

  /** The time up to which an administrator's order reaches. */
  Instant reachOf(NewArchive order) {
    Integer days = store.config().auditDays();
    Instant now = Instant.now();
    Instant asked =
        requireNonNullElse(order.before(), now.minus(Duration.ofDays(days == null ? 0 : days)));
    if (asked.isBefore(now)) {
      return asked;
    }
    return store.notary().checkpoint().time();
  }

  /** Deletes for a moment, or else writes one file. */
  synchronized Archived step(Instant before, Event cause) {
    var done = new AtomicReference<Archived>();
    if (!store.exclusively("archive", () -> done.set(stepAlone(before, cause)))) {
      throw new Problem(
          ProblemType.OUT_OF_STEP, "another replica is archiving the log", "try again later");
    }
    return requireNonNull(done.get());
  }

  private Archived stepAlone(Instant before, Event cause) {
    long deadline = System.nanoTime() + DELETING.toNanos();
    while (store.read(tables -> tables.archives().hasLeftovers())) {
      if (System.nanoTime() > deadline) {
        return new Archived(null, 0, before, false);
      }
      store.change(tables -> tables.archives().deleteSome());
    }
    long after = store.read(tables -> tables.archives().through());
    Archives.Batch batch =
        store.read(tables -> tables.archives().next(after, before, RECORDS_IN_A_FILE));
    if (batch.last() == after) {
      return new Archived(null, 0, before, true);
    }
    Stub last = store.read(tables -> tables.checkpoints().find(batch.last())).orElseThrow();
    Path file = folder.write(store.notary().header(LogHeader.ARCHIVE, after, last));
    Event event = cause.detail("%d records, to %s".formatted(batch.records(), file.getFileName()));
    store.change(tables -> {
      tables.archives().add(batch.last());
      tables.audit().append(event);
    });
    return new Archived(file.toString(), batch.records(), before, false);
  }
}

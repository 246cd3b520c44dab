package org.splitpen.cli.audit;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.audit.AuditClient;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditSearch;
import org.splitpen.api.auditfiles.Log;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.cli.keys.Keys;
import org.splitpen.cli.shell.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code splitpen audit list}. */
@Command(
    name = "list",
    description = {
      "List the records that meet every condition given, oldest first.",
      "WHEN is a date in UTC, a time with its zone, or an age such as 24h."
    },
    footer = {
      "  splitpen audit list --key web --last 20",
      "  splitpen audit list --outcome refused --since 24h"
    })
final class ListCommand implements Runnable {
  @Option(names = "--key", paramLabel = "KEY", description = "A key's name or id.")
  @Nullable String key;

  @Option(names = "--client", paramLabel = "NAME", description = "Whom a signature was for.")
  @Nullable String client;

  @Option(names = "--actor", paramLabel = "NAME", description = "Who made the request.")
  @Nullable String actor;

  @Option(
      names = "--action",
      paramLabel = "ACTION",
      description = "Such as sign or key.disable; key is all of key.*.")
  @Nullable String action;

  @Option(
      names = "--outcome",
      paramLabel = "WORD",
      description = "done, allowed, refused or failed.")
  @Nullable String outcome;

  @Option(names = "--digest", paramLabel = "HEX", description = "A digest, or its start.")
  @Nullable String digest;

  @Option(names = "--since", paramLabel = "WHEN", description = "From then on.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "WHEN", description = "Up to then; a date is included.")
  @Nullable String until;

  @Option(names = "--request", paramLabel = "ID", description = "The request id in an error.")
  @Nullable String request;

  @Option(names = "--text", paramLabel = "TEXT", description = "In any name, detail or id.")
  @Nullable String text;

  @Option(names = "--last", paramLabel = "N", description = "Only the newest N.")
  @Nullable Integer last;

  @Mixin final LogFiles.Offline offline = new LogFiles.Offline();

  private final Invocation call;

  ListCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    if (last != null && last < 1) {
      throw Problem.badRequest("--last is not a positive number", "give 1 or more");
    }
    Instant from = since == null ? null : Moments.start(since);
    Instant to = until == null ? null : Moments.end(until);
    if (from != null && to != null && !from.isBefore(to)) {
      throw Problem.badRequest("--since is not before --until", "swap them");
    }
    var filter =
        new AuditFilter(null, client, actor, action, outcome, digest, from, to, request, text);
    Listing listing = call.wantsJson() ? new Listing.AsJson() : new Listing.AsTable();
    if (offline.isWanted()) {
      fromFiles(filter, listing);
    } else {
      try (var party = call.connect()) {
        fromParty(
            new AuditClient(party), filter.withKey(key == null ? null : idOf(party, key)), listing);
      }
    }
    call.output().print(listing.end());
  }

  private void fromParty(AuditClient audit, AuditFilter filter, Listing listing) {
    long left = last == null ? Long.MAX_VALUE : last;
    Long next = last == null ? 0 : startOfLast(audit, filter, last);
    while (next != null && left > 0 && !call.output().readerLeft()) {
      AuditPage page = audit.page(filter, next);
      List<AuditRecord> records = page.records().stream().limit(left).toList();
      call.output().print(listing.page(records));
      left -= records.size();
      next = page.next();
    }
    Instant archived = left > 0 ? audit.state().archivedUntil() : null;
    if (archived != null && !requireNonNullElse(filter.since(), archived).isAfter(archived)) {
      call.note("The records up to %s are in archives, which --in reads.".formatted(archived));
    }
  }

  /** Walks back without keeping anything, since {@code count} may be millions. */
  private static long startOfLast(AuditClient audit, AuditFilter filter, int count) {
    long before = Long.MAX_VALUE;
    for (int left = count; left > 0; ) {
      AuditSearch found = audit.search(filter, before, Math.min(left, Limits.AUDIT_PAGE));
      if (found.older() == null) {
        return 0;
      }
      before = found.older();
      left -= found.records().size();
    }
    return before - 1;
  }

  /** A key that has been destroyed is known only to the log. */
  private static String idOf(PartyClient party, String name) {
    KeyView live = party.keyNamed(name).orElse(null);
    if (live != null || name.matches("[0-9a-f]{32}")) {
      return live == null ? name : live.id();
    }
    var destroyed =
        new AuditFilter(null, null, null, "key.destroy", null, null, null, null, null, name);
    for (Long before = Long.MAX_VALUE; before != null; ) {
      AuditSearch found = new AuditClient(party).search(destroyed, before, Limits.AUDIT_PAGE);
      for (AuditRecord record : found.records()) {
        if (name.equals(record.keyName()) && record.key() != null) {
          return record.key();
        }
      }
      before = found.older();
    }
    return Keys.named(party, name).id();
  }

  private void fromFiles(AuditFilter filter, Listing listing) {
    List<Log> logs = offline.open(call);
    if (logs.size() > 1) {
      throw Problem.badRequest(
          "the files are of more than one party", "list one party's at a time");
    }
    Predicate<AuditRecord> wanted =
        it ->
            filter.matches(it) && (key == null || key.equals(it.keyName()) || key.equals(it.key()));
    // Nothing is printed until all of it has been verified.
    var toCome = new AtomicLong();
    logs.getFirst().read(record -> toCome.addAndGet(wanted.test(record) ? 1 : 0));
    var page = new ArrayList<AuditRecord>();
    logs.getFirst()
        .read(record -> {
          if (wanted.test(record) && (last == null || toCome.decrementAndGet() < last)) {
            page.add(record);
          }
          if (page.size() == Limits.AUDIT_PAGE) {
            call.output().print(listing.page(page));
            page.clear();
          }
        });
    call.output().print(listing.page(page));
  }
}

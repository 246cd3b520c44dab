package org.splitpen.party.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.audit.ArchivePage;
import org.splitpen.api.audit.Archived;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.api.audit.AuditSearch;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.LogLines;
import org.splitpen.api.audit.NewArchive;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.audit.AuditLog;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Reading, exporting and archiving the log. */
@RestController
final class AuditRoutes {
  private final Store store;
  private final Archiver archiver;
  private final ArchiveFolder archives;

  AuditRoutes(Store store, Archiver archiver, ArchiveFolder archives) {
    this.archives = archives;
    this.store = store;
    this.archiver = archiver;
  }

  @GetMapping("/v1/audit")
  @Route(
      action = "audit.list",
      roles = {Role.ADMIN, Role.AUDITOR})
  AuditPage list(
      @ParameterObject Conditions conditions,
      @RequestParam(defaultValue = "0") long after,
      @RequestParam(required = false) @Nullable Integer last) {
    if (after < 0 || (last != null && last < 0)) {
      throw Problem.badRequest("after and last cannot be negative", "give 0 or more");
    }
    AuditFilter filter = conditions.filter();
    if (last != null && !filter.equals(AuditFilter.ofKey(filter.key()))) {
      throw Problem.badRequest("last goes with no filter but key", "use /v1/audit/search");
    }
    return store.read(tables -> {
      AuditLog log = tables.audit();
      return log.page(
          filter, last == null ? after : Math.max(after, log.beforeLast(filter.key(), last)));
    });
  }

  @GetMapping("/v1/audit/search")
  @Route(
      action = "audit.search",
      roles = {Role.ADMIN, Role.AUDITOR})
  AuditSearch search(
      @ParameterObject Conditions conditions,
      @RequestParam(required = false) @Nullable Long before,
      @RequestParam(defaultValue = "100") int limit) {
    if (limit < 1 || limit > Limits.AUDIT_PAGE || (before != null && before < 1)) {
      throw Problem.badRequest(
          "limit is 1 to %d, and before is positive".formatted(Limits.AUDIT_PAGE), "correct it");
    }
    AuditFilter filter = conditions.filter();
    return store.read(tables -> tables.audit().search(filter, before, limit));
  }

  @GetMapping("/v1/audit/archived")
  @Route(
      action = "audit.archived",
      roles = {Role.ADMIN, Role.AUDITOR})
  ArchivePage archived(
      @RequestParam(defaultValue = "") List<String> digests,
      @RequestParam(defaultValue = "0") long after) {
    if (digests.isEmpty()
        || digests.size() > ArchivePage.MOST_DIGESTS
        || !digests.stream().allMatch(it -> it.matches("[0-9a-f]{1,256}"))) {
      throw Problem.badRequest(
          "digests are 1 to %d, in lower-case hex".formatted(ArchivePage.MOST_DIGESTS),
          "give them with commas between");
    }
    return archives.search(digests, after);
  }

  @GetMapping("/v1/audit/state")
  @Route(
      action = "audit.state",
      roles = {Role.ADMIN, Role.AUDITOR})
  AuditState state() {
    return store.read(Tables::auditState);
  }

  @PostMapping("/v1/audit/exports")
  @Route(
      action = "audit.export",
      roles = {Role.ADMIN, Role.AUDITOR})
  LogHeader export(Act act) {
    long after =
        act.write(tables -> {
          tables.audit().append(act.event());
          return tables.archives().through();
        });
    return store.notary().header(LogHeader.EXPORT, after, store.notary().checkpoint());
  }

  @GetMapping("/v1/audit/lines")
  @Route(
      action = "audit.lines",
      roles = {Role.ADMIN, Role.AUDITOR})
  LogLines lines(
      @RequestParam(defaultValue = "0") long checkpoint,
      @RequestParam(defaultValue = "0") int skip,
      @RequestParam(defaultValue = "0") long last) {
    if (checkpoint < 1 || last < checkpoint || skip < 0) {
      throw Problem.badRequest(
          "checkpoint, skip and last name no part of the log",
          "take them from POST /v1/audit/exports, and from the page before");
    }
    return store.read(tables -> tables.archives().lines(checkpoint, skip, last));
  }

  @PostMapping("/v1/audit/archives")
  @Route(action = "audit.archive", roles = Role.ADMIN)
  Archived archive(Act act, @RequestBody NewArchive order) {
    store.read(act::stillEnrolled);
    return archiver.step(archiver.reachOf(order), act.event());
  }
}

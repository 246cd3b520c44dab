package org.splitpen.party.audit;

import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.Role;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditPage;
import org.splitpen.party.access.Route;
import org.splitpen.store.Store;
import org.splitpen.store.audit.AuditLog;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** {@code audit list}. */
@RestController
final class AuditRoutes {
  private final Store store;

  AuditRoutes(Store store) {
    this.store = store;
  }

  @GetMapping("/v1/audit")
  @Route(
      action = "audit.list",
      roles = {Role.ADMIN, Role.AUDITOR})
  AuditPage list(
      @RequestParam(required = false) @Nullable String key,
      @RequestParam(defaultValue = "0") long after,
      @RequestParam(required = false) @Nullable Integer last) {
    if (after < 0 || (last != null && last < 0)) {
      throw Problem.badRequest("after and last cannot be negative", "give 0 or more");
    }
    return store.read(tables -> {
      AuditLog log = tables.audit();
      return log.page(
          AuditFilter.ofKey(key),
          last == null ? after : Math.max(after, log.beforeLast(key, last)));
    });
  }
}

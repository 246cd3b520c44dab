package org.splitpen.party.console;

import static org.splitpen.api.Role.ADMIN;
import static org.splitpen.api.Role.AUDITOR;
import static org.splitpen.api.Role.SIGNER;
import static org.splitpen.party.console.Wording.link;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.status.Status;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.console.Verdict.Finding;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.party.keys.KeyViews;
import org.splitpen.party.policy.Policies;
import org.splitpen.party.status.Statuses;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The list of keys, and each key's own page. */
@RestController
final class KeyPages {
  private static final int A_PAGE = 50;

  record Row(Key key, String href, Mark health, Mark backup, Mark certificate) {}

  record Keys(
      String search,
      boolean searchable,
      List<Row> rows,
      String range,
      String previous,
      String next) {}

  record OneKey(
      KeyView key,
      Mark health,
      List<Finding> hindrance,
      Mark backup,
      List<Finding> risk,
      Mark validity,
      @Nullable CertificateView certificate,
      List<String> policy,
      String log) {}

  private final Store store;
  private final Pages pages;
  private final Statuses statuses;
  private final Checkup checkup;
  private final Policies policies;

  KeyPages(Store store, Pages pages, Statuses statuses, Checkup checkup, Policies policies) {
    this.store = store;
    this.pages = pages;
    this.statuses = statuses;
    this.checkup = checkup;
    this.policies = policies;
  }

  @GetMapping(path = "/console/keys", produces = Pages.HTML)
  @Route(
      action = "console.keys",
      roles = {ADMIN, SIGNER, AUDITOR})
  String list(
      Act act,
      @RequestParam(defaultValue = "") String search,
      @RequestParam(defaultValue = "1") int page) {
    List<Key> all = store.read(tables -> KeyAccess.visibleTo(tables, act.caller()));
    String part = search.strip().toLowerCase(Locale.ROOT);
    List<Key> found =
        all.stream()
            .filter(
                key -> key.name().toLowerCase(Locale.ROOT).contains(part) || key.id().equals(part))
            .toList();
    int last = Math.max(1, Math.ceilDiv(found.size(), A_PAGE));
    int at = Math.clamp(page, 1, last);
    int from = (at - 1) * A_PAGE;
    List<Key> shown = found.subList(from, Math.min(from + A_PAGE, found.size()));
    var keys =
        new Keys(
            search,
            !all.isEmpty(),
            rows(act, shown),
            last == 1
                ? ""
                : "%d to %d of %d".formatted(from + 1, from + shown.size(), found.size()),
            at == 1 ? "" : pageLink(search, at - 1),
            at == last ? "" : pageLink(search, at + 1));
    return pages.render(act, Section.KEYS, "keys", "Keys", keys);
  }

  private static String pageLink(String search, int page) {
    return link("keys", Map.of("search", search, "page", String.valueOf(page)));
  }

  private List<Row> rows(Act act, List<Key> keys) {
    Status status = statuses.of(act.caller());
    var health = checkup.of(act, status, keys);
    Map<String, Instant> ends = store.read(tables -> tables.chains().ends());
    return keys.stream()
        .map(key ->
            new Row(
                key,
                link("key", Map.of("name", key.name())),
                health.apply(key).mark(),
                backup(key, status),
                validity(ends.get(key.id()), status.time())))
        .toList();
  }

  @GetMapping(path = "/console/key", produces = Pages.HTML)
  @Route(
      action = "console.key",
      roles = {ADMIN, SIGNER, AUDITOR})
  String show(Act act, @RequestParam(defaultValue = "") String name) {
    Key key =
        store.read(tables ->
            KeyAccess.visible(tables, act, tables.keys().named(name).map(Key::id).orElse("")));
    KeyView view = store.read(tables -> new KeyViews(store, tables).of(key));
    Status status = statuses.of(act.caller());
    Health health = checkup.of(act, status, List.of(key)).apply(key);
    CertificateView certificate =
        Optional.ofNullable(view.certificate()).filter(it -> !it.placeholder()).orElse(null);
    var page =
        new OneKey(
            view,
            health.mark(),
            health.equals(Health.READY)
                ? List.of()
                : List.of(Finding.of(List.of(), health.reason(), health.next())),
            backup(key, status),
            riskOf(key, status).map(it -> Finding.of(List.of(), it.reason(), it.next())).stream()
                .toList(),
            validity(certificate == null ? null : certificate.notAfter(), status.time()),
            certificate,
            store.read(tables -> policies.view(tables, key.id())).lines(),
            Section.LOG.isFor(act.caller().role()) ? link("log", Map.of("key", name)) : "");
    return pages.render(act, Section.KEYS, "key", key.name(), page);
  }

  private static Optional<Status.Risk> riskOf(Key key, Status status) {
    return status.unrecoverable().stream().filter(it -> it.keys().contains(key.name())).findAny();
  }

  private static Mark backup(Key key, Status status) {
    if (!key.isBackedUp()) {
      return Mark.bad("No backup");
    }
    if (key.deleteAt() != null) {
      // The status no longer weighs its risks.
      return Mark.plain("Backed up");
    }
    return riskOf(key, status).isPresent() ? Mark.warn("At risk") : Mark.good("Backed up");
  }

  private static Mark validity(@Nullable Instant end, Instant now) {
    if (end == null) {
      return Mark.plain("None");
    }
    if (end.isBefore(now)) {
      return Mark.bad("Expired " + Wording.relative(end, now));
    }
    return CertificateView.endsSoon(end, now)
        ? Mark.warn("Expires " + Wording.relative(end, now))
        : Mark.good("Until " + Wording.day(end));
  }
}

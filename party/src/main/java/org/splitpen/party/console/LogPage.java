package org.splitpen.party.console;

import static org.splitpen.api.Role.ADMIN;
import static org.splitpen.api.Role.AUDITOR;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.AuditSearch;
import org.splitpen.api.audit.AuditState;
import org.splitpen.api.client.Call;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The audit log, newest first. */
@RestController
final class LogPage {
  private static final int A_PAGE = 50;

  /** How long a search goes on for somebody who has asked it to. */
  private static final Duration FURTHER = Duration.ofSeconds(4);

  private static final AuditSearch NOTHING = new AuditSearch(List.of(), null, null);

  record Choice(String outcome, boolean chosen) {}

  record Field(String name, String value) {}

  record Line(AuditRecord record, Mark outcome, String about, List<Field> fields) {}

  record Log(
      LogSearch search,
      List<Choice> outcomes,
      String mistake,
      List<Line> lines,
      @Nullable Instant lookedBackTo,
      String newest,
      String older,
      AuditState state) {}

  private final Store store;
  private final Pages pages;

  LogPage(Store store, Pages pages) {
    this.store = store;
    this.pages = pages;
  }

  @GetMapping(path = "/console/log", produces = Pages.HTML)
  @Route(
      action = "console.log",
      roles = {ADMIN, AUDITOR})
  String show(
      Act act,
      @RequestParam Map<String, String> query,
      @RequestParam(required = false) @Nullable Long before,
      @RequestParam(defaultValue = "false") boolean further) {
    var search = LogSearch.of(query);
    AuditSearch found = NOTHING;
    String mistake = "";
    try {
      found = find(store.read(search::filter), before, act.call(further ? FURTHER : Duration.ZERO));
    } catch (Problem problem) {
      if (problem.type() != ProblemType.BAD_REQUEST) {
        throw problem;
      }
      // On the page itself, so that what was typed is not lost.
      mistake = "%s; %s.".formatted(Wording.capital(problem.detail()), problem.next());
    }
    var log =
        new Log(
            search,
            Stream.of("done", "allowed", "refused", "failed")
                .map(it -> new Choice(it, it.equals(search.outcome())))
                .toList(),
            mistake,
            found.records().stream().map(LogPage::line).toList(),
            found.lookedBackTo(),
            before == null ? "" : search.link(null),
            found.older() == null ? "" : search.link(found.older()),
            store.read(Tables::auditState));
    return pages.render(act, Section.LOG, "log", "Log", log);
  }

  /** In short reads, between which signatures get the connection. */
  private AuditSearch find(AuditFilter filter, @Nullable Long before, Call patience) {
    var records = new ArrayList<AuditRecord>();
    var step = new AuditSearch(List.of(), before, null);
    do {
      Long from = step.older();
      step = store.read(tables -> tables.audit().search(filter, from, A_PAGE - records.size()));
      records.addAll(step.records());
    } while (step.lookedBackTo() != null && !patience.isOver());
    return new AuditSearch(records, step.older(), step.lookedBackTo());
  }

  private static Line line(AuditRecord record) {
    Mark.Tone tone =
        switch (record.outcome()) {
          case "refused" -> Mark.Tone.WARN;
          case "failed" -> Mark.Tone.BAD;
          default -> Mark.Tone.PLAIN;
        };
    return new Line(
        record,
        new Mark(tone, record.outcome()),
        about(record),
        Json.MAPPER.valueToTree(record).properties().stream()
            .map(it -> new Field(it.getKey(), it.getValue().asString()))
            .toList());
  }

  private static String about(AuditRecord record) {
    if (record.detail() != null) {
      return record.detail();
    }
    String digest = record.digest();
    return digest == null
        ? "record " + record.number()
        : "digest %s%s"
            .formatted(
                digest.length() > 16 ? digest.substring(0, 16) + "…" : digest,
                record.actor().equals(record.client()) ? "" : " for " + record.client());
  }
}

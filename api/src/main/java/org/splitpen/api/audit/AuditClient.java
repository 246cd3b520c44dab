package org.splitpen.api.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;

/** A party's audit routes. */
public final class AuditClient {
  private static final Duration ARCHIVE_PATIENCE = Duration.ofSeconds(60);

  private final PartyClient party;

  public AuditClient(PartyClient party) {
    this.party = party;
  }

  /** Oldest first, from a page's {@code next} or from 0. */
  public AuditPage page(AuditFilter filter, long after) {
    return party.call("GET", "/v1/audit?after=" + after + query(filter), null, AuditPage.class);
  }

  /** Newest first. */
  public AuditSearch search(AuditFilter filter, long before, int limit) {
    String path = "/v1/audit/search?before=" + before + "&limit=" + limit + query(filter);
    return party.call("GET", path, null, AuditSearch.class);
  }

  public AuditState state() {
    return party.call("GET", "/v1/audit/state", null, AuditState.class);
  }

  /** Has the party sign a checkpoint, and gives the export's text piece by piece. */
  public LogHeader export(Predicate<String> wantsMore) {
    LogHeader header = party.call("POST", "/v1/audit/exports", null, LogHeader.class);
    long last = header.last().number();
    var page = new LogLines(Json.MAPPER.writeValueAsString(header) + "\n", header.first(), 0);
    while (wantsMore.test(page.text()) && page.checkpoint() <= last) {
      String path =
          "/v1/audit/lines?checkpoint=%d&skip=%d&last=%d"
              .formatted(page.checkpoint(), page.skip(), last);
      page = party.call("GET", path, null, LogLines.class);
    }
    return header;
  }

  public Archived archive(@Nullable Instant before) {
    return party
        .connection()
        .json(
            "POST",
            "/v1/audit/archives",
            new NewArchive(before),
            Archived.class,
            Call.within(ARCHIVE_PATIENCE));
  }

  private static String query(AuditFilter filter) {
    return Json.MAPPER.valueToTree(filter).properties().stream()
        .map(it -> "&" + it.getKey() + "=" + URLEncoder.encode(it.getValue().asString(), UTF_8))
        .collect(Collectors.joining());
  }
}
